#pragma once

#include <cstddef>
#include <span>

#include "support/signals.hpp"

namespace earshot::test {

/// One channel. A NaN in it makes `rms`, `peak`, `largestStep` and `largestDifference` NaN.
using Samples = std::span<const float>;

[[nodiscard]] Samples between(Samples samples, double from_seconds, double to_seconds);
[[nodiscard]] Samples after(Samples samples, double seconds);

[[nodiscard]] double decibels(double gain);
[[nodiscard]] double rms(Samples samples);
[[nodiscard]] double peak(Samples samples);
/// The amplitude of the sine at one frequency.
[[nodiscard]] double levelAt(Samples samples, double hz, int rate_hz = kRateHz);
/// The amplitude of a sine as strong as all else that is there, once the one at `hz` is taken out.
[[nodiscard]] double levelBesides(Samples samples, double hz, int rate_hz = kRateHz);
/// The frequency of a lone sine, from its zero crossings; 0 if there are too few.
[[nodiscard]] double frequencyOf(Samples samples, int rate_hz = kRateHz);
/// Where in a `chirp` the middle of this excerpt lies.
[[nodiscard]] double chirpPosition(Samples excerpt, double pitch = 1);

/// From -1 to 1, for signals of one length.
[[nodiscard]] double correlation(Samples a, Samples b);

/// The largest difference between neighbouring samples.
[[nodiscard]] double largestStep(Samples samples);
/// Twice the largest step of a steady sine. Anything above this is a click.
[[nodiscard]] double clickLimit(double hz, double amplitude);
/// The lowest peak of any stretch this long, which shows a gap.
[[nodiscard]] double lowestPeak(Samples samples, double stretch_seconds);
/// Infinite if the lengths differ.
[[nodiscard]] double largestDifference(Samples a, Samples b);

/// The first frame above the threshold, or the length if there is none.
[[nodiscard]] std::size_t firstFrameAbove(Samples samples, double threshold);
/// The time just after the last frame above the threshold.
[[nodiscard]] double secondsUntilSilent(Samples samples, double threshold = 1e-4);
/// The time to fall by 60 dB, from the fall of the remaining energy between -5 and -25 dB.
[[nodiscard]] double decaySeconds(Samples tail, int rate_hz = kRateHz);

}  // namespace earshot::test
