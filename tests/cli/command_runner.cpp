#include "cli/command_runner.hpp"

#include <array>
#include <cstring>
#include <iostream>
#include <sstream>
#include <utility>

#include "cli/commands.hpp"

namespace earshot::test {
namespace {

/// Takes what a stream is given for as long as it lives.
class Diversion : public std::stringbuf {
 public:
  explicit Diversion(std::ostream& stream, std::function<void()> on_text = {})
      : on_text_(std::move(on_text)), stream_(stream), usual_(stream.rdbuf(this)) {}
  ~Diversion() override { stream_.rdbuf(usual_); }

 private:
  std::streamsize xsputn(const char* text, std::streamsize count) override {
    if (const auto once = std::exchange(on_text_, {})) once();
    return std::stringbuf::xsputn(text, count);
  }

  std::function<void()> on_text_;
  std::ostream& stream_;
  std::streambuf* usual_;
};

}  // namespace

CommandResult runEarshot(const std::vector<std::string>& arguments,
                         const std::function<void()>& on_first_message) {
  Diversion out(std::cout);
  Diversion messages(std::cerr, on_first_message);
  const int status = cli::runCommandLine(arguments);
  return {status, out.str(), messages.str()};
}

Stereo readStereo(const std::filesystem::path& wav) {
  const std::string bytes = bytesOf(wav);
  Stereo stereo;
  std::array<float, 2> frame{};
  for (auto at = bytes.find("data") + 8; at + sizeof frame <= bytes.size(); at += sizeof frame) {
    std::memcpy(frame.data(), &bytes[at], sizeof frame);
    stereo.left.push_back(frame[0]);
    stereo.right.push_back(frame[1]);
  }
  return stereo;
}

Studio::Studio(std::string renderer) : renderer_(std::move(renderer)) {
  // A file's format is told by its content, so one extension serves every build.
  folder.write("pack/low.ogg", asFile(tone(200, 1)));
  folder.write("pack/mid.ogg", asFile(tone(1000, 1)));
  folder.write("pack/high.ogg", asFile(tone(4000, 1)));
  folder.write("pack/chirp.ogg", asFile(chirp(2)));
}

CommandResult Studio::render(double seconds, std::string_view events, std::string_view config) {
  std::ostringstream toml;
  toml << "event = [" << events << "]\nseconds = " << seconds << "\npacks = ['pack']\n"
       << "[config]\nlimiter = false\n"
       << config;
  const std::string scene = toUtf8(folder.write("scene.toml", toml.str()));
  return runEarshot({"render", scene, "-o", toUtf8(wav), "--json", "--renderer", renderer_});
}

Stereo Studio::record(double seconds, std::string_view events, std::string_view config) {
  const CommandResult result = render(seconds, events, config);
  INFO(result.messages);
  REQUIRE(result.messages.empty());
  REQUIRE(result.status == 0);
  return readStereo(wav);
}

}  // namespace earshot::test
