#include "library/sound_source.hpp"

#include <cerrno>
#include <fstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "library/packs/graph_codec.hpp"
#include "library/packs/pack_names.hpp"
#include "library/packs/source_reading.hpp"

namespace earshot {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<std::istream> openFile(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) throw NotFound("does not exist");
  if (error) throw Error("cannot be opened: " + error.message());
  if (fs::is_directory(status)) throw Error("is a folder, not a file");
  // Opening a pipe or a device could wait for ever.
  if (!fs::is_regular_file(status)) throw Error("is not an ordinary file");
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*file) throw Error("cannot be opened: " + std::generic_category().message(errno));
  return file;
}

[[noreturn]] std::shared_ptr<const Recording> findNoRecording(const std::string& /*name*/) {
  throw Error("only a graph in a pack can play recordings");
}

}  // namespace

SoundSource fileSource(const fs::path& path) {
  std::string label = toUtf8(path);
  const bool is_graph = parseSoundName(label).value_or(SoundName{}).is_graph;
  return {std::move(label), [path] { return openFile(path); }, is_graph};
}

SoundSource memorySource(std::string label, std::string bytes, bool is_graph) {
  const auto shared = std::make_shared<const std::string>(std::move(bytes));
  return {std::move(label), [shared] { return openMemory(shared); }, is_graph};
}

OpenedSound openSound(const SoundSource& source, std::int64_t known_frames) {
  if (!source.is_graph) return {openDecoder(openBytes(source), known_frames), nullptr};
  auto graph = Graph::parse(readText(source, kMaxGraphBytes),
                            source.find_recording ? source.find_recording : findNoRecording);
  if (graph->isLive()) return {nullptr, std::move(graph)};
  return {openGraph(graph, graph->frames().value_or(0)), nullptr};
}

}  // namespace earshot
