#include "render/mixer/rate_converter.hpp"

namespace earshot {

RateConverter::RateConverter(int from_hz, int to_hz)
    : step_(static_cast<std::uint64_t>(from_hz) * kOneFrame / static_cast<std::uint64_t>(to_hz)),
      channel_(static_cast<std::size_t>(kMaxMixFrames * kOneFrame / step_) + kKernelMargin),
      output_(2 * channel_.size()) {
  filters_.prepare(step_);
  const auto reach = static_cast<std::size_t>(filters_.forStep(step_).reach());
  for (std::vector<float>& input : inputs_) {
    input.reserve(kMaxMixFrames + 2 * reach);
    input.resize(reach);
  }
}

std::span<float> RateConverter::convert(std::span<const float> stereo) {
  for (std::size_t i = 0; i < stereo.size(); ++i) inputs_[i % 2].push_back(stereo[i]);
  const SincFilter& filter = filters_.forStep(step_);
  const std::int64_t usable = std::ssize(inputs_[0]) - 2 * filter.reach();
  const std::uint64_t end = static_cast<std::uint64_t>(std::max<std::int64_t>(0, usable)) << 32;
  if (end <= position_) return {};

  const auto frames = static_cast<std::size_t>((end - position_ + step_ - 1) / step_);
  for (std::size_t channel = 0; channel < 2; ++channel) {
    std::vector<float>& input = inputs_[channel];
    kernels_.resample_sinc({input.data() + filter.reach() + (position_ >> 32),
                            static_cast<std::uint32_t>(position_), step_, frames},
                           filter, channel_.data());
    for (std::size_t i = 0; i < frames; ++i) output_[2 * i + channel] = channel_[i];
    input.erase(input.begin(), input.begin() + static_cast<std::ptrdiff_t>(usable));
  }
  position_ += frames * step_ - end;
  return std::span(output_).first(2 * frames);
}

}  // namespace earshot
