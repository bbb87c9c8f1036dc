// Real OpenAL backends. OpenAL picks one for each process, so each test runs this program again.

#include <sched.h>

#include <set>

#include "earshot/openal_sound_manager.hpp"
#include "manager/child_process.hpp"
#include "manager/patience.hpp"
#include "manager/recording.hpp"
#include "render/openal/al_device.hpp"

namespace earshot::test {
namespace {

namespace fs = std::filesystem;

/// A PulseAudio server on a private socket, with a recording of its one output.
class PulseServer {
 public:
  explicit PulseServer(int rate_hz) : rate_hz_(rate_hz) {
    fs::remove(recording_);
    const std::string rate = std::to_string(rate_hz);
    const std::string start =
        "pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes "
        "-L \"module-null-sink sink_name=out channels=2 format=float32le norewinds=1 rate=" +
        rate +
        "\" "
        "-L \"module-native-protocol-unix socket=$HOME/socket auth-anonymous=1\" >/dev/null 2>&1 & "
        "echo $! >\"$HOME/pid\"";
    REQUIRE(std::system(start.c_str()) == 0);
    REQUIRE(eventually([] { return std::system("pactl info >/dev/null 2>&1") == 0; }));
    const std::string record =
        "parec -d out.monitor --format=float32le --channels=2 --latency-msec=20 --rate=" + rate +
        " >\"$HOME/heard\" 2>/dev/null &";
    REQUIRE(std::system(record.c_str()) == 0);
  }
  PulseServer(const PulseServer&) = delete;
  PulseServer& operator=(const PulseServer&) = delete;
  ~PulseServer() {
    CHECK(std::system("kill -9 $(cat \"$HOME/pid\"); rm -f \"$HOME/socket\"") == 0);
  }

  /// Waits for a tenth of a second of unbroken sound in the left ear.
  [[nodiscard]] Stereo latest() const {
    Stereo heard;
    REQUIRE(eventually([&] {
      heard = readRecording(recording_);
      return heard.left.size() > 9600 && lowestPeak(Samples(heard.left).last(9600), 0.005) > 0.3;
    }));
    return heard;
  }

  [[nodiscard]] double chirpSeconds() const {
    return chirpSecondsAt(frequencyOf(Samples(latest().left).last(4800), rate_hz_));
  }

 private:
  int rate_hz_;
  fs::path recording_ = home() / "heard";
};

TEST_CASE("through PulseAudio", "[.][pulse-child]") {
  auto server = std::make_unique<PulseServer>(48000);
  const int sources = GENERATE(32, 0);
  OpenALSoundManager sound({.sources = sources});
  sound.loadSoundData("music", asFile(chirp(40)));
  if (sources == 0) sound.startCapture(home() / "capture.wav");
  sound.loadSoundData("shot", asFile(tone(300, 0.1)));
  const SoundHandle music = sound.playSoundAt("music", {-2, 0, 0});
  // The recording is behind by the server's buffers.
  const auto isInTime = [&] {
    return eventually([&] {
      return std::abs(server->chirpSeconds() - sound.soundInfo(music).position_seconds) < 0.3;
    });
  };
  CHECK(isInTime());

  server.reset();
  REQUIRE(awaitEvent(sound, Event::Kind::device_lost).kind == Event::Kind::device_lost);
  OpenALSoundManager late;
  CHECK(late.device().name.empty());
  const SoundHandle shot = sound.playSoundAt("shot", {2, 0, 0});
  CHECK(awaitEvent(sound, Event::Kind::sound_ended).handle == shot);
  REQUIRE(awaitAudioSeconds(sound, 1.2));

  server = std::make_unique<PulseServer>(44100);
  const double returned_at = sound.audioTime();
  const Event opened = awaitEvent(sound, Event::Kind::device_opened);
  REQUIRE(opened.kind == Event::Kind::device_opened);
  WARN("reopened after " << opened.seconds - returned_at << " s");
  CHECK(isInTime());
  CHECK(sound.soundInfo(music).position_seconds > 1.2);
  const Stereo heard = server->latest();
  CHECK(peak(heard.right) / peak(heard.left) == Approx(kFarEar).margin(0.01));
  CHECK(awaitEvent(late, Event::Kind::device_opened).kind == Event::Kind::device_opened);
  if (sources > 0) return;

  // The capture went on through the loss, and kept its rate.
  const double position = sound.soundInfo(music).position_seconds;
  sound.stopCapture();
  REQUIRE(eventually([] { return fs::exists(home() / "capture.wav"); }));
  const Stereo captured = readRecording(home() / "capture.wav");
  CHECK(chirpPosition(Samples(captured.left).last(4800)) == Approx(position).margin(0.3));
  CHECK(static_cast<double>(captured.left.size()) / kRateHz == Approx(position).margin(0.5));
}

TEST_CASE("sound comes back in time when a PulseAudio server returns", "[backend]") {
  CHECK(runAgain("pulse", "[pulse-child]") == 0);
}

TEST_CASE("on the default of two outputs", "[.][default-child]") {
  const PulseServer server(48000);
  REQUIRE(std::system("pactl load-module module-null-sink sink_name=other norewinds=1 "
                      "sink_properties=device.description=Other >/dev/null") == 0);
  // The text of a list lasts only until anyone asks for the next.
  const char* hosts_list = alcGetString(nullptr, ALC_ALL_DEVICES_SPECIFIER);
  const std::string first_name = hosts_list;
  OpenALSoundManager sound;
  sound.playSoundAt({.name = "motor", .loop = true}, {1, 0, 0});
  REQUIRE(awaitAudioSeconds(sound, 2));
  CHECK(hosts_list == first_name);
  REQUIRE(sound.device().name != "Other");

  if (!alcIsExtensionPresent(nullptr, "ALC_SOFT_system_events")) return;
  REQUIRE(std::system("pactl set-default-sink other") == 0);
  CHECK(eventually([&] { return sound.device().name == "Other"; }));
}

TEST_CASE("PulseAudio's default is followed by its events, and not by listing", "[backend]") {
  CHECK(runAgain("pulse", "[default-child]") == 0);
}

TEST_CASE("leaving with a live manager", "[.][exit-child]") {
  OpenALSoundManager sound;
  sound.playSound({.name = "motor", .loop = true});
  REQUIRE(awaitAudioSeconds(sound, 0.1));
  std::set<std::string> names;
  for (const auto& task : fs::directory_iterator("/proc/self/task")) {
    std::string name;
    std::ifstream(task.path() / "comm") >> name;
    names.insert(name);
  }
  std::exit(names.contains("earshot") && names.contains("earshot-load") ? 0 : 1);
}

TEST_CASE("leaving from the log callback", "[.][log-exit-child]") {
  OpenALSoundManager sound({.log = [](std::string_view) { std::exit(0); }});
  sound.playSound({.name = "motor", .loop = true});
  sound.playSound("no such sound");
  CHECK(eventually([] { return false; }));
}

TEST_CASE("a game may exit with a live manager, even from its log callback", "[backend]") {
  // The loaders have ended by then, but only the manager's destructor would join them.
  setenv("TSAN_OPTIONS", "report_thread_leaks=0", 1);
  CHECK(runAgain("null", "[exit-child]") == 0);
  CHECK(runAgain("null", "[log-exit-child]") == 0);
}

TEST_CASE("through ALSA", "[.][alsa-child]") {
  // OpenAL blocks on the pipe with its lock held, and takes the lock again at once. Only on one
  // processor does a thread that waits for it get a turn.
  cpu_set_t one_processor{};
  CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one_processor);
  REQUIRE(sched_setaffinity(0, sizeof one_processor, &one_processor) == 0);
  // The file PCM takes samples as fast as they come. Reading them through a pipe sets the pace.
  const fs::path pipe = home() / "pipe";
  REQUIRE(std::system("mkfifo \"$HOME/pipe\"") == 0);
  std::ofstream(home() / "alsa.conf")
      << "pcm.default { type file; format raw; slave.pcm { type null }\n file " << pipe << " }\n";
  std::thread reader([&, path = home() / "heard"] {
    std::ifstream in(pipe, std::ios::binary);
    std::ofstream out(path, std::ios::binary);
    for (std::array<char, 3840> block{}; in.read(block.data(), block.size());) {
      out.write(block.data(), block.size());
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  });
  const Signal signal = stereoOf(noise(0.15), noise(0.15, 0.5, 2));
  {
    OpenALSoundManager sound({.limiter = false});
    CHECK(sound.device().rate_hz == kRateHz);
    sound.loadSoundData("noise", asWav(signal));
    sound.playSound("noise");
    CHECK(awaitEvent(sound, Event::Kind::sound_ended).reason == EndReason::finished);
    CHECK(awaitAudioSeconds(sound, 0.5));
  }
  reader.join();

  const Stereo heard = readRecording(home() / "heard");
  const std::size_t start = firstFrameAbove(heard.left, 1e-6);
  REQUIRE(start + framesIn(0.15) <= heard.left.size());
  CHECK(largestDifference(Samples(heard.left).subspan(start, framesIn(0.15)), noise(0.15).samples) <
        1e-6);
  CHECK(largestDifference(Samples(heard.right).subspan(start, framesIn(0.15)),
                          noise(0.15, 0.5, 2).samples) < 1e-6);
}

#if EARSHOT_WITH_SNDFILE
TEST_CASE("ALSA's file PCM receives the samples of the sound", "[backend]") {
  CHECK(runAgain("alsa", "[alsa-child]") == 0);
}
#endif

}  // namespace
}  // namespace earshot::test
