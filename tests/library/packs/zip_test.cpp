#include "library/packs/pack_fixture.hpp"
#include "support/catch.hpp"

#if EARSHOT_WITH_ZIP
#include <zip.h>
#endif

namespace earshot::test {

#if EARSHOT_WITH_ZIP

std::string zipOf(const std::map<std::string, std::string>& files) {
  const TempFolder folder;
  const std::filesystem::path path = folder.path() / "made.zip";
  zip_t* zip = zip_open(toUtf8(path).c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : files) {
    zip_source_t* source = zip_source_buffer(zip, bytes.data(), bytes.size(), 0);
    REQUIRE(zip_file_add(zip, name.c_str(), source, ZIP_FL_ENC_GUESS) >= 0);
  }
  REQUIRE(zip_close(zip) == 0);
  return bytesOf(path);
}

TEST_CASE("a zip plays like a folder, whatever made it", "[packs]") {
  const TempFolder folder;
  const auto pack = loadPack(folder.write("größe.zip", zipOf({{"./a/Step.1.OGG", someSound()},
                                                              {"b\\step.2.ogg", someSound()},
                                                              {"音.ogg", someSound()},
                                                              {"__MACOSX/a/step.3.ogg", "x"},
                                                              {"a/._step.4.ogg", "x"},
                                                              {"../step.5.ogg", "x"},
                                                              {"readme.txt", "x"}})));
  CHECK(pack->groups().size() == 2);
  CHECK(membersOf(*pack, "step") == Names{"Step.1.OGG", "step.2.ogg"});
  CHECK(play(*pack, "step") == readToEnd(*decoderOf(someSound())));
  CHECK(play(*pack, "音").size() == 44100);
}

TEST_CASE("a zip that wraps everything in one folder keeps its settings", "[packs]") {
  const TempFolder folder;
  const auto pack = loadPack(folder.write("p.zip", zipOf({{"Mine/sounds/step.ogg", ""},
                                                          {"Mine/PACK.toml", "[step]\ngain = 0.5"},
                                                          {"__MACOSX/Mine/._PACK.toml", "x"}})));
  CHECK(groupOf(*pack, "step").settings.gain == 0.5F);
  CHECK(pack->warnings().empty());
}

TEST_CASE("a zip's file that is damaged, too large or not of its stated size is refused",
          "[packs]") {
  const TempFolder folder;
  std::string zip = zipOf({{"step.ogg", someSound()}});
  const std::size_t index = zip.rfind("PK\1\2");
  const auto refusal = [&] {
    return errorFrom([&] { return play(*loadPack(folder.write("p.zip", zip)), "step"); });
  };

  SECTION("a wrong checksum") {
    zip[index + 16] ^= 1;
    CHECK(mentions(refusal(), "cannot be unpacked"));
  }
  SECTION("too large") {
    zip[index + 27] = 0x10;
    CHECK(mentions(refusal(), "limit of 64 MB"));
  }
  SECTION("larger than stated") {
    zip[index + 25] = 0;
    CHECK(mentions(refusal(), "cannot be unpacked"));
  }
  SECTION("half copied") {
    zip.resize(zip.size() / 2);
    CHECK(mentions(refusal(), "complete zip"));
  }
  SECTION("a huge list of files") {
    zip[zip.rfind("PK\5\6") + 15] = 0x10;
    CHECK(mentions(refusal(), "limit of 32 MB"));
  }
}

TEST_CASE("a sound from a zip plays on when the zip is overwritten", "[packs]") {
  const TempFolder folder;
  const auto pack =
      loadPack(folder.write("p.zip", zipOf({{"a.ogg", someSound()}, {"b.ogg", someSound()}})));
  const OpenedSound playing = openSound(groupOf(*pack, "a").members.at(0).source);
  folder.write("p.zip", zipOf({{"b.ogg", bytesOf(oddFile("rate_8000.ogg"))}}));
  CHECK(readToEnd(*playing.decoder).size() == 44100);
  CHECK(play(*pack, "b").size() == 8000);
}

#else

TEST_CASE("without libzip, a refusal says so", "[packs]") {
  const TempFolder folder;
  CHECK(mentions(errorFrom([&] { return loadPack(folder.write("p.zip", "PK")); }), "libzip"));
}

#endif

}  // namespace earshot::test
