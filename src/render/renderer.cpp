#include "render/renderer.hpp"

#include "base/wall_clock.hpp"

namespace earshot {

Renderer::Renderer(const Config& config, const RenderFormat& format, Pace pace,
                   std::unique_ptr<Panner> panner)
    : format_(format),
      channels_(static_cast<std::size_t>(channelCount(format.speakers))),
      panner_(std::move(panner)),
      link_(format.mix_rate_hz, static_cast<std::size_t>(config.sources + config.crowd)),
      control_(link_, panner_.get()),
      mixer_(link_, kFirstPannerPlane + (panner_ ? panner_->bedPlanes() + panner_->objects() : 0)),
      reverbs_(kReverbs, RoomReverb(format.mix_rate_hz)),
      block_(channels_ * kMaxMixFrames) {
  if (format.mix_rate_hz != format.rate_hz) converter_.emplace(format.mix_rate_hz, format.rate_hz);
  if (config.limiter) limiter_.emplace(format.rate_hz, channels_);
  if (pace == Pace::real_time) link_.affordable_load = load_meter_.emplace().affordableLoad();
  if (channels_ > 2) rear_.fill(std::vector<float>(kMaxMixFrames));
}

void Renderer::render(std::span<float> out) {
  while (out.size() >= channels_) {
    const std::size_t frames = out.size() / channels_;
    if (unread_.empty())
      unread_ = mixBlock(format_.block_frames > 0 ? format_.block_frames
                                                  : std::min(frames, kMaxMixFrames));
    const std::size_t count = std::min(unread_.size(), frames * channels_);
    std::copy_n(unread_.begin(), count, out.begin());
    unread_ = unread_.subspan(count);
    out = out.subspan(count);
  }
  std::fill(out.begin(), out.end(), 0.0F);
}

std::span<const float> Renderer::mixBlock(std::size_t frames) {
  const WallClock::time_point began = load_meter_ ? WallClock::now() : WallClock::time_point();
  const float expected_load = link_.expected_load.load();

  Planes& planes = mixer_.mix(frames);
  std::span block = std::span(block_).first(frames * channels_);
  panner_ ? panner_->render(planes, block) : std::fill(block.begin(), block.end(), 0.0F);
  addReverbAndDirect(planes, block);
  if (converter_) block = converter_->convert(block);
  if (limiter_) limiter_->process(block);
  is_silent_.store(mixer_.isEmpty() && std::ranges::all_of(reverbs_, &RoomReverb::isSilent),
                   std::memory_order_relaxed);

  if (load_meter_) {
    load_meter_->add(toSeconds(static_cast<std::int64_t>(frames), format_.mix_rate_hz),
                     secondsSince(began), expected_load);
    link_.affordable_load.store(load_meter_->affordableLoad());
  }
  return block;
}

// In every layout the front pair comes first, and a pair of surround speakers last.
void Renderer::addReverbAndDirect(Planes& planes, std::span<float> block) {
  const std::size_t frames = planes.frames();
  const RoomReverb::Pair front{planes.use(kLeftPlane), planes.use(kRightPlane)};
  link_.reverbs.drain([&](const Reverbs& params) {
    for (std::size_t i = 0; i < kReverbs; ++i)
      reverbs_[i].set(params[i].reverb, params[i].direction);
  });
  const auto ring = [&](const RoomReverb::Pair& rear) {
    for (std::size_t i = 0; i < kReverbs; ++i) {
      const auto plane = static_cast<Plane>(kFirstReverbPlane + i);
      if (planes.find(plane) || !reverbs_[i].isSilent())
        reverbs_[i].process({planes.use(plane), frames}, front, rear);
    }
  };
  const auto add = [&](const RoomReverb::Pair& pair, std::size_t first, std::size_t stride) {
    for (std::size_t i = 0; i < frames; ++i) {
      block[first + i * stride] += pair[0][i];
      block[first + i * stride + 1] += pair[1][i];
    }
  };
  if (channels_ == 2) {
    ring({});
    return add(front, 0, 2);
  }
  const RoomReverb::Pair rear{rear_[0].data(), rear_[1].data()};
  for (float* side : rear) std::fill_n(side, frames, 0.0F);
  ring(rear);
  add(front, 0, channels_);
  add(rear, channels_ - 2, channels_);
}

}  // namespace earshot
