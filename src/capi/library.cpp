#include "base/text.hpp"
#include "capi/boundary.hpp"
#include "capi/stream.hpp"

using namespace earshot;
using namespace earshot::capi;

namespace {

PackRole toRole(bool fallback) { return fallback ? PackRole::fallback : PackRole::normal; }

earshot_status packStatus(bool done, const char* path, const char* problem) {
  return done ? EARSHOT_OK : fail(EARSHOT_FAILED, inQuotes(path), problem);
}

constexpr const char* kUnreadable = " cannot be read as a pack; the log says why";

}  // namespace

earshot_status earshot_load_sound_file(earshot_manager* manager, const char* name,
                                       const char* path) {
  return guarded([&] { soundOf(manager).loadSoundFile(text(name, "name"), toPath(path)); });
}

earshot_status earshot_load_sound_data(earshot_manager* manager, const char* name,
                                       const void* bytes, size_t count) {
  return guarded([&] {
    const char* first = count > 0 ? &need(static_cast<const char*>(bytes), "bytes") : "";
    soundOf(manager).loadSoundData(text(name, "name"), std::string(first, count));
  });
}

earshot_status earshot_load_sound_stream(earshot_manager* manager, const char* name,
                                         const earshot_stream* stream) {
  return guarded([&] {
    SoundManager& sound = soundOf(manager);
    const std::string_view checked_name = text(name, "name");
    need(need(stream, "stream").read, "stream->read");
    const std::shared_ptr<const earshot_stream> source(new earshot_stream(*stream),
                                                       [](const earshot_stream* unused) {
                                                         if (unused->release != nullptr)
                                                           unused->release(unused->user);
                                                         delete unused;
                                                       });
    sound.loadSoundStream(checked_name,
                          [source] { return std::make_unique<CallbackStream>(source); });
  });
}

earshot_status earshot_add_sound_pack(earshot_manager* manager, const char* path, bool fallback) {
  return guarded([&] {
    const bool added = soundOf(manager).addSoundPack(toPath(path), toRole(fallback));
    return packStatus(added, path, kUnreadable);
  });
}

earshot_status earshot_add_sound_pack_folder(earshot_manager* manager, const char* path,
                                             bool fallback) {
  return guarded([&] {
    const bool added = soundOf(manager).addSoundPackFolder(toPath(path), toRole(fallback));
    return packStatus(added, path, kUnreadable);
  });
}

earshot_status earshot_remove_sound_pack(earshot_manager* manager, const char* path) {
  return guarded([&] {
    return packStatus(soundOf(manager).removeSoundPack(toPath(path)), path, " was not added");
  });
}

earshot_status earshot_reload_sound_packs(earshot_manager* manager) {
  return guarded([&] { soundOf(manager).reloadSoundPacks(); });
}
