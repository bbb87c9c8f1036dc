#include "base/speaker_layout.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace earshot {
namespace {

constexpr std::array<std::string_view, 5> kNames{"auto", "stereo", "quad", "5.1", "7.1"};

}  // namespace

std::vector<Speaker> speakersOf(SpeakerLayout layout) {
  std::vector<Speaker> speakers{kFrontLeft, kFrontRight};
  if (channelCount(layout) >= 6) speakers.insert(speakers.end(), {kCentre, kBassEffects});
  while (std::ssize(speakers) < channelCount(layout))
    speakers.insert(speakers.end(), {kSurroundLeft, kSurroundRight});
  return speakers;
}

void mixDown(std::span<const Speaker> speakers, std::span<const float> frames,
             std::span<float> stereo) {
  const float* sample = frames.data();
  for (std::size_t frame = 0; frame < frames.size() / speakers.size(); ++frame) {
    float left = 0;
    float right = 0;
    for (const Speaker& speaker : speakers) {
      left += *sample * speaker.left;
      right += *sample * speaker.right;
      ++sample;
    }
    stereo[2 * frame] = left;
    stereo[2 * frame + 1] = right;
  }
}

std::string_view nameOf(SpeakerLayout layout) { return kNames[static_cast<std::size_t>(layout)]; }

std::optional<SpeakerLayout> layoutNamed(std::string_view name) {
  const auto found = std::ranges::find(kNames, foldCase(name));
  if (found == kNames.end()) return std::nullopt;
  return static_cast<SpeakerLayout>(found - kNames.begin());
}

}  // namespace earshot
