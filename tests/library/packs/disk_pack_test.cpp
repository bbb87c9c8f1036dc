#include "library/packs/pack_fixture.hpp"
#include "support/catch.hpp"

namespace earshot::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("a file's name gives its group", "[packs]") {
  const auto [file, group] = GENERATE(table<std::string, std::string>({
      {"step.ogg", "step"},
      {"deep/er/Step.012345678901234567890.OGA", "step"},
      {"dr.who.opus", "dr.who"},
      {"v1.2.3.wav", "v1.2"},
      {"step1.flac", "step1"},
      {"42.mp3", "42"},
      {"step..ogg", "step."},
      {"wind.2.Graph.TOML", "wind"},
      {"söhne.ogg/Grüße_音.ogg", "grüße_音"},
  }));
  const TempFolder folder;
  folder.write(file, "");
  const auto pack = loadPack(folder.path());
  REQUIRE(pack->groups().size() == 1);
  CHECK(pack->groups().begin()->first == group);
}

TEST_CASE("clutter is ignored", "[packs]") {
  const TempFolder folder;
  for (const char* file : {"._a.ogg", "__MACOSX/a.ogg", ".git/a.ogg", "a.txt", "a.png", "a.conf",
                           "a.ogg.part", ".ogg", "ogg"}) {
    folder.write(file, "");
  }
  CHECK(loadPack(folder.path())->groups().empty());
  CHECK(loadPack(folder.path())->warnings().empty());
}

TEST_CASE("the odd files make a pack", "[packs]") {
  const auto pack = loadPack(oddFile(""));
  CHECK(membersOf(*pack, "step") == Names{"step.0.ogg", "step.1.ogg", "step.9.ogg", "step.ogg"});
  CHECK(membersOf(*pack, "mono") == Names{"mono.ogg"});
  CHECK_FALSE(pack->find("._mono"));
  CHECK_FALSE(pack->find("credits"));
  for (const char* group : {"upper", "name with spaces", "grüße_音", "dr.who_theme"}) {
    CHECK(play(*pack, group).size() == 44100);
  }
}

#ifndef _WIN32  // Making a link takes a privilege there.
TEST_CASE("links stay within the pack, and cycles end", "[packs]") {
  const TempFolder folder;
  const fs::path root = folder.write("pack/sub/real.ogg", someSound()).parent_path().parent_path();
  fs::create_symlink("sub/real.ogg", root / "alias.ogg");
  fs::create_directory_symlink("..", root / "sub" / "cycle");
  fs::create_symlink("self.ogg", root / "self.ogg");
  fs::create_symlink(folder.write("pack2/secret.ogg", someSound()), root / "out.ogg");
  fs::create_directory_symlink(folder.path() / "pack2", root / "away");
  fs::create_directory_symlink(root, folder.path() / "link");

  const auto pack = loadPack(folder.path() / "link");
  CHECK(pack->groups().size() == 2);
  CHECK(membersOf(*pack, "real").size() == 1);
  CHECK(play(*pack, "alias").size() == 44100);
  CHECK(pack->warnings().size() == 3);
}

TEST_CASE("a device is refused without being read", "[packs]") {
  CHECK(mentions(errorFrom([] { return openSound(fileSource("/dev/null")); }), "ordinary file"));
}
#endif

TEST_CASE("a missing file is told from one that cannot be played", "[packs]") {
  const TempFolder folder;
  CHECK_THROWS_AS(openSound(fileSource(folder.path() / "none.ogg")), NotFound);
  CHECK_THROWS_AS(openSound({"null", [] { return nullptr; }}), NotFound);
  CHECK(mentions(errorFrom([&] { return openSound(fileSource(folder.path())); }), "folder"));
  const SoundSource throwing{"x", []() -> std::unique_ptr<std::istream> { throw 5; }};
  CHECK_THROWS_AS(openSound(throwing), Error);
}

}  // namespace
}  // namespace earshot::test
