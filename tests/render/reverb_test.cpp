#include <algorithm>
#include <vector>

#include "render/mixer/room_reverb.hpp"
#include "support/catch.hpp"
#include "support/measures.hpp"

namespace earshot::test {
namespace {

std::vector<float> echoOf(RoomReverb& reverb, Samples send) {
  std::vector<float> left(send.size());
  std::vector<float> right(send.size());
  for (std::size_t from = 0; from < send.size(); from += 256) {
    const std::size_t frames = std::min<std::size_t>(256, send.size() - from);
    reverb.process(send.subspan(from, frames), {&left[from], &right[from]});
  }
  return left;
}

TEST_CASE("The reverb decays as it is told, at any rate", "[acoustics]") {
  const int rate_hz = GENERATE(8000, 48000, 192000);
  const float seconds = GENERATE(0.3F, 2.0F);
  RoomReverb reverb(rate_hz);
  reverb.set({.level = 1, .decay_seconds = seconds, .treble_decay = 1, .delay_seconds = 0.05F});
  std::vector<float> impulse(framesIn(seconds + 0.1, rate_hz));
  impulse[0] = 1;
  const std::vector<float> echo = echoOf(reverb, impulse);
  CHECK(decaySeconds(echo, rate_hz) == Approx(seconds).epsilon(0.1));
  CHECK(firstFrameAbove(echo, 1e-6) > framesIn(0.05, rate_hz));
}

TEST_CASE("The reverb loses treble sooner", "[acoustics]") {
  const auto decay_at = [](double hz) {
    RoomReverb reverb(kRateHz);
    reverb.set({.level = 1, .decay_seconds = 2, .treble_decay = 0.4F});
    Signal burst = tone(hz, 0.01);
    burst.samples.resize(framesIn(2));
    return decaySeconds(echoOf(reverb, burst.samples));
  };
  CHECK(decay_at(300) == Approx(2).epsilon(0.15));
  CHECK(decay_at(5000) == Approx(0.8).epsilon(0.25));
}

TEST_CASE("The reverb changes without a click", "[acoustics]") {
  const Signal send = tone(150, 2);
  RoomReverb reverb(kRateHz);
  std::vector<float> echo;
  for (const Reverb& next : {reverbs::kNone, reverbs::kCave, reverbs::kRoom, Reverb{1, 20, 1, 0.1F},
                             reverbs::kNone, reverbs::kHall}) {
    reverb.set(next);
    const auto part = echoOf(reverb, Samples(send.samples).subspan(echo.size(), 12'345));
    echo.insert(echo.end(), part.begin(), part.end());
  }
  CHECK(peak(echo) > 0.02);
  CHECK(largestStep(echo) < clickLimit(150, peak(echo)));
}

TEST_CASE("The reverb ends in exact silence", "[acoustics]") {
  RoomReverb reverb(kRateHz);
  reverb.set(reverbs::kRoom);
  Signal burst = noise(0.1);
  burst.samples.resize(framesIn(2.5));
  const std::vector<float> echo = echoOf(reverb, burst.samples);
  CHECK(peak(between(echo, 0.1, 0.2)) > 0.01);
  CHECK(peak(after(echo, 2)) == 0);
}

}  // namespace
}  // namespace earshot::test
