#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <sstream>
#include <thread>

#include "earshot/sound_manager.hpp"
#include "support/catch.hpp"

namespace earshot::test {

/// Waits for another thread to make something true. The limit only keeps a failure from hanging.
template <class Condition>
[[nodiscard]] bool eventually(Condition&& condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

/// The next event of a kind; others are passed over. The test fails if none comes.
inline Event awaitEvent(SoundManager& sound, Event::Kind kind) {
  Event found;
  const bool has_come = eventually([&] {
    for (const Event& event : sound.pollEvents()) {
      if (event.kind != kind) continue;
      found = event;
      return true;
    }
    return false;
  });
  REQUIRE(has_come);
  return found;
}

[[nodiscard]] inline bool awaitState(SoundManager& sound, SoundHandle handle, SoundState state) {
  return eventually([&] { return sound.soundInfo(handle).state == state; });
}

[[nodiscard]] inline bool awaitAudioSeconds(SoundManager& sound, double seconds) {
  const double end = sound.audioTime() + seconds;
  return eventually([&] { return sound.audioTime() >= end; });
}

/// A reader that blocks while its gate is shut.
class GatedStream : private std::stringbuf, public std::istream {
 public:
  using Gate = std::shared_ptr<std::atomic<bool>>;

  GatedStream(const std::string& bytes, Gate is_open)
      : std::stringbuf(bytes), std::istream(this), is_open_(std::move(is_open)) {}

 private:
  std::streamsize xsgetn(char* out, std::streamsize count) override {
    while (!*is_open_) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return std::stringbuf::xsgetn(out, count);
  }

  Gate is_open_;
};

}  // namespace earshot::test
