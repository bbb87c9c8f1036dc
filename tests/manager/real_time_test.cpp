// The real thread, on OpenAL's null device.

#include <map>

#include "base/random.hpp"
#include "earshot/openal_sound_manager.hpp"
#include "manager/patience.hpp"
#include "manager/recording.hpp"
#include "render/openal/al_device.hpp"

namespace earshot::test {
namespace {

Config quiet(Config config = {}) {
  config.log = [](std::string_view) {};
  return config;
}

TEST_CASE("a sound plays and ends on the audio clock, with a device or without", "[threads]") {
  const std::string device = GENERATE("", "off", "no such device");
  const int sources = GENERATE(32, 0);
  CAPTURE(device, sources);
  OpenALSoundManager sound(quiet({.sources = sources, .device = device}));
  CHECK(sound.device().name.empty() == (device == "off"));
  sound.loadSoundData("tone", asFile(tone(500, 0.2)));
  const SoundHandle handle = sound.playSoundAt("tone", {1, 0, 0});
  sound.step();
  const Event end = awaitEvent(sound, Event::Kind::sound_ended);
  CHECK(end.handle == handle);
  CHECK(end.reason == EndReason::finished);
  CHECK(end.seconds - end.started_seconds.value_or(-1) == Approx(0.2).margin(0.001));
}

TEST_CASE("a capture holds what was played, and keeps to its size", "[threads]") {
  const TempFolder folder;
  const auto path = folder.path() / "capture.wav";
  OpenALSoundManager sound(quiet({.device = GENERATE("", "off")}));
  sound.loadSoundData("tone", asFile(tone(500, 1)));
  REQUIRE(awaitAudioSeconds(sound, 0.02));
  sound.playSoundAt({.name = "tone", .loop = true}, {-2, 0, 0});
  sound.startCapture(path, 300000);
  REQUIRE(eventually([&] { return std::filesystem::exists(path); }));

  CHECK(std::filesystem::file_size(path) <= 300000);
  const Stereo heard = readRecording(path);
  const int rate_hz = sound.device().rate_hz > 0 ? sound.device().rate_hz : kRateHz;
  CHECK(levelAt(Samples(heard.left).last(4800), 500, rate_hz) == Approx(0.5).epsilon(0.05));
  CHECK(peak(heard.right) == Approx(0.5 * kFarEar).margin(0.01));
}

TEST_CASE("sounds keep their time through changes of device and of HRTF", "[threads]") {
  OpenALSoundManager sound(quiet({.hrtf = Hrtf::off}));
  CHECK(awaitEvent(sound, Event::Kind::device_opened).name ==
        OpenALSoundManager::listDevices().at(0));
  sound.loadSoundData("music", asVorbis(tone(500, 10)));
  const SoundHandle music = sound.playSound({.name = "music", .loop = true});
  REQUIRE(awaitState(sound, music, SoundState::playing));

  sound.setHrtf(Hrtf::on);
  awaitEvent(sound, Event::Kind::device_opened);
  CHECK(sound.device().hrtf);
  sound.setDevice("off");
  REQUIRE(eventually([&] { return sound.device().name.empty(); }));
  CHECK(sound.soundInfo(music).state == SoundState::virtualized);
  REQUIRE(awaitAudioSeconds(sound, 0.1));
  sound.setDevice("");
  REQUIRE(awaitState(sound, music, SoundState::playing));

  const double before = sound.audioTime();
  const SoundInfo info = sound.soundInfo(music);
  const double asked_at = info.started_seconds.value_or(-1);
  CHECK(info.position_seconds <= std::fmod(sound.audioTime() - asked_at, 10) + 1e-6);
  CHECK(info.position_seconds >= std::fmod(before - asked_at, 10) - 1e-6);
  CHECK(info.position_seconds > 0.1);
}

TEST_CASE("two managers leave a host's own OpenAL context alone", "[threads]") {
  const AlDevice host({.is_loopback = true, .limiter = false});
  const AlDevice::Scope scope(host);
  ALuint source = 0;
  ALuint buffer = 0;
  alGenSources(1, &source);
  alGenBuffers(1, &buffer);
  const Signal signal = stereoOf(tone(500, 1), tone(500, 1));
  alBufferData(buffer, AL_FORMAT_STEREO_FLOAT32, signal.samples.data(),
               static_cast<ALsizei>(4 * signal.samples.size()), kRateHz);
  alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer));
  {
    OpenALSoundManager live(quiet());
    Rig offline(Route::sources);
    live.loadSoundData("tone", asFile(tone(900, 0.05)));
    live.playSound("tone");
    offline.sound.playSound(offline.loopOf(700));
    CHECK(offline.settledLevel(700) == Approx(kToneLevel).epsilon(0.02));
    alSourcePlay(source);
    CHECK(awaitEvent(live, Event::Kind::sound_ended).reason == EndReason::finished);
  }
  std::vector<float> heard(9600);
  host.render(heard);
  CHECK(largestDifference(heard, Samples(signal.samples).first(heard.size())) < 1e-5);
  CHECK(alGetError() == AL_NO_ERROR);
  alDeleteSources(1, &source);
  alDeleteBuffers(1, &buffer);
}

TEST_CASE("eight threads get each handle once, and each sound ends once", "[threads]") {
  OpenALSoundManager sound(quiet({.sources = 8, .crowd = 32}));
  sound.loadSoundData("tone", asFile(tone(500, 0.05)));
  std::vector<std::vector<SoundHandle>> handles(8);
  std::vector<std::thread> threads;
  threads.reserve(handles.size());
  for (auto& own : handles) {
    threads.emplace_back([&, seed = threads.size()] {
      Random random(seed);
      for (int i = 0; i < 3000; ++i) {
        own.push_back(sound.playSoundAt({.name = "tone", .loop = i % 7 == 0},
                                        {random.between(-90, 90), 0, 0}));
        const SoundHandle other = own[random.bits() % own.size()];
        if (i % 3 == 0) sound.stopSound(other);
        if (i % 5 == 0) sound.setBusGain("sfx", static_cast<float>(random.between(0, 1)));
        if (i % 50 == 0) sound.setBusMuted("master", random.bits() % 2 == 0);
        if (i % 100 == 0 && sound.soundInfo(other).state != SoundState::ended)
          sound.seekSound(other, 0);
        if (i % 30 == 0) sound.step();
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  sound.stopAll();
  CHECK(sound.listSounds().empty());

  std::map<SoundHandle, int> balance;
  for (const auto& own : handles) {
    for (const SoundHandle handle : own) ++balance[handle];
  }
  CHECK(balance.size() == 8 * 3000);
  for (const Event& event : sound.pollEvents()) {
    if (event.kind == Event::Kind::sound_ended) --balance[event.handle];
  }
  CHECK(std::all_of(balance.begin(), balance.end(),
                    [](const auto& entry) { return entry.second == 0; }));
}

TEST_CASE("a pack can be swapped under playing sounds, and the manager destroyed", "[threads]") {
  const char* asked = std::getenv("EARSHOT_TEST_ROUNDS");
  const int rounds = asked ? std::atoi(asked) : 20;
  const TempFolder first;
  const TempFolder second;
  std::ofstream(first.path() / "a.ogg", std::ios::binary) << asVorbis(tone(500, 4));
  std::ofstream(second.path() / "a.ogg", std::ios::binary) << asVorbis(tone(700, 0.1));
  for (int round = 0; round < rounds; ++round) {
    OpenALSoundManager sound(quiet({.sources = round % 2, .crowd = 8}));
    sound.addSoundPack(first.path());
    const SoundHandle old = sound.playSound("a");
    sound.step();
    if (round % 4 < 2) REQUIRE(awaitState(sound, old, SoundState::playing));
    sound.addSoundPack(second.path());
    sound.removeSoundPack(first.path());
    const SoundHandle next = sound.playSound({.name = "a", .loop = true});
    sound.step();
    REQUIRE(sound.soundInfo(old).file != sound.soundInfo(next).file);
  }
}

TEST_CASE("stalled reads hold up neither other sounds nor the destructor", "[threads]") {
  const auto gate = std::make_shared<std::atomic<bool>>(false);
  {
    OpenALSoundManager sound(quiet());
    const std::string bytes = asVorbis(tone(500, 0.05));
    for (const char* name : {"a", "b", "c"}) {
      sound.loadSoundStream(name, [=] { return std::make_unique<GatedStream>(bytes, gate); });
      for (int i = 0; i < 3000; ++i) sound.playSound(name);
    }
    sound.loadSoundData("good", bytes);
    const SoundHandle good = sound.playSound("good");
    CHECK(awaitEvent(sound, Event::Kind::sound_ended).handle == good);
  }
  *gate = true;
  CHECK(eventually([&] { return gate.use_count() == 1; }));
}

TEST_CASE("a log callback may call back in, or throw", "[threads]") {
  std::atomic<SoundManager*> manager = nullptr;
  OpenALSoundManager sound({.log = [&](std::string_view) {
    SoundManager* self = manager.exchange(nullptr);
    if (self && self->listSounds().empty()) self->playSound("tone");
    throw std::runtime_error("from the game");
  }});
  sound.loadSoundData("tone", asFile(tone(500, 0.2)));
  manager = &sound;
  sound.playSound("missing");
  CHECK(awaitEvent(sound, Event::Kind::sound_ended).reason == EndReason::not_found);
  CHECK(awaitEvent(sound, Event::Kind::sound_ended).reason == EndReason::finished);
}

#ifdef __linux__
TEST_CASE("a full disk ends a capture with a message, and the sound plays on", "[threads]") {
  const TempFolder folder;
  std::atomic<int> complaints = 0;
  OpenALSoundManager sound({.log = [&](std::string_view message) {
    if (message.find("capture failed") != std::string_view::npos &&
        message.ends_with("No space left on device"))
      ++complaints;
  }});
  sound.loadSoundData("tone", asFile(tone(500, 1)));
  sound.playSound({.name = "tone", .loop = true});
  sound.startCapture("/dev/full");
  REQUIRE(eventually([&] { return complaints == 1; }));

  const auto path = folder.path() / "next.wav";
  sound.startCapture(path, 200000);
  REQUIRE(eventually([&] { return std::filesystem::exists(path); }));
  const Stereo heard = readRecording(path);
  CHECK(levelAt(Samples(heard.left).last(4800), 500, sound.device().rate_hz) ==
        Approx(kToneLevel).epsilon(0.05));
}
#endif

TEST_CASE("a capture that ends at once still leaves its file", "[threads]") {
  const TempFolder folder;
  const auto path = folder.path() / "capture.wav";
  OpenALSoundManager sound(quiet());
  sound.startCapture(path);
  sound.stopCapture();
  CHECK(eventually([&] { return std::filesystem::exists(path); }));
}

}  // namespace
}  // namespace earshot::test
