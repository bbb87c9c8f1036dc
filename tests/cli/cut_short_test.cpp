#include <csignal>

#include "cli/command_runner.hpp"

#if !defined(_WIN32)
#include <sys/resource.h>
#endif

using namespace earshot;
using namespace earshot::test;

namespace {

/// A render over an existing file. Half-way through it prints a message, about a missing sound.
struct Overwrite {
  const TempFolder folder;
  const std::string wav = toUtf8(folder.write("out.wav", "old"));
  const std::string scene = toUtf8(folder.write(
      "scene.toml", "seconds = 2\nevent = [{at = 1, do = 'play', sound = 'half_way'}]"));

  [[nodiscard]] std::ptrdiff_t fileCount() const {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
  }

  /// Calls `mishap` while the draft is being written, and checks that the render left no trace.
  CommandResult failBy(const std::function<void()>& mishap) const {
    std::ptrdiff_t files_half_way = 0;
    CommandResult result = runEarshot({"render", scene, "-o", wav, "--renderer", "mixer"}, [&] {
      files_half_way = fileCount();
      mishap();
    });
    CHECK(files_half_way == 3);
    CHECK(fileCount() == 2);
    CHECK(bytesOf(wav).substr(0, 4) == "old");
    CHECK(result.status == 1);
    CHECK(result.out.empty());
    return result;
  }
};

}  // namespace

TEST_CASE("Ctrl-C ends a render, and leaves the old output and no draft", "[cli]") {
  const int signal = GENERATE(SIGINT, SIGTERM);
  const CommandResult result = Overwrite().failBy([&] { std::raise(signal); });
  CHECK(result.says("earshot: interrupted; nothing was written\n"));
  CHECK(Studio().render(0.1, "").status == 0);
}

#if !defined(_WIN32)
TEST_CASE("Running out of room ends a render, and leaves the old output and no draft", "[cli]") {
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  // A second takes 384,000 bytes.
  const rlimit tight{.rlim_cur = 500000, .rlim_max = usual.rlim_max};
  const CommandResult result = Overwrite().failBy([&] { setrlimit(RLIMIT_FSIZE, &tight); });
  setrlimit(RLIMIT_FSIZE, &usual);
  CHECK(result.says("earshot: cannot write"));
  CHECK(result.says(std::generic_category().message(EFBIG)));
}
#endif
