#include "render/openal/openal_panner.hpp"

#include <numbers>

#include "base/error.hpp"

namespace earshot {
namespace {

/// A surround bed is a ring of this many sources, and one overhead. Speakers lie in one plane, so
/// that one serves for below too.
constexpr std::size_t kRingSources = 24;
/// The other is for the voice that is ramping out of its place.
constexpr int kObjectsPerVoice = 2;
/// OpenAL's filters have rung out after this many frames.
constexpr std::size_t kRingingFrames = 1024;

AlDevice::Settings settingsFor(const RenderFormat& format, int foreground_voices) {
  const bool has_ring = format.speakers != SpeakerLayout::stereo;
  return {.is_loopback = true,
          .loopback_rate_hz = format.mix_rate_hz,
          .loopback_speakers = format.speakers,
          .hrtf = format.hrtf ? Hrtf::on : Hrtf::off,
          .sources = kObjectsPerVoice * foreground_voices +
                     (has_ring ? static_cast<int>(kRingSources) + 1 : 0)};
}

}  // namespace

OpenALPanner::OpenALPanner(const RenderFormat& format, int foreground_voices)
    : is_stereo_(format.speakers == SpeakerLayout::stereo),
      sources_(settingsFor(format, foreground_voices), format.block_frames) {
  if (format.hrtf && !sources_.device().hasHrtf()) throw Error("OpenAL cannot use HRTF");
  if (format.hrtf) hrtf_bed_.emplace(sources_);
  // With too few sources for a ring, the crowd stays between the front speakers.
  if (is_stereo_ || sources_.size() <= kRingSources) return;
  std::vector<std::optional<Direction>> bed;
  for (std::size_t i = 0; i < kRingSources; ++i) {
    const float azimuth = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / kRingSources;
    bed.emplace_back(Direction{std::sin(azimuth), 0, std::cos(azimuth)});
  }
  bed.emplace_back(Direction{0, 1, 0});
  sources_.place(0, bed);
  bed_sources_ = bed.size();
}

void OpenALPanner::panToBed(const Direction& direction, float gain, Route& route) const {
  if (hrtf_bed_) return hrtf_bed_->pan(direction, gain, route);
  const float radius = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  const float place = (turnsOf(direction.z, direction.x) + 1) * kRingSources;
  const auto before = static_cast<std::size_t>(static_cast<int>(place));
  const float share = place - static_cast<float>(before);
  const auto planeOf = [](std::size_t source) {
    return static_cast<Plane>(kFirstPannerPlane + source);
  };
  route.add(planeOf(before % kRingSources), gain * radius * (1 - share));
  route.add(planeOf((before + 1) % kRingSources), gain * radius * share);
  route.add(planeOf(kRingSources), gain * (1 - radius));
}

void OpenALPanner::render(const Planes& planes, std::span<float> out) {
  const std::size_t first_plane = kFirstPannerPlane + bedPlanes() - bed_sources_;
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    const float* samples = planes.find(first_plane + source);
    sources_.write(source, samples);
    if (samples) silent_frames_ = 0;
  }
  if (silent_frames_ < planes.frames() + kRingingFrames) {
    silent_frames_ += planes.frames();
    sources_.render(out);
  } else {
    std::fill(out.begin(), out.end(), 0.0F);
  }

  if (hrtf_bed_) {
    hrtf_bed_->render(planes, out);
  } else if (is_stereo_) {
    for (std::size_t i = 0; i < out.size(); i += 2) {
      const float left = out[i];
      out[i] += kCrossfeed * out[i + 1];
      out[i + 1] += kCrossfeed * left;
    }
  }
}

RenderFormat formatFor(const OutputRequest& request) {
  const bool hrtf = request.hrtf && channelCount(request.speakers) == 2;
  const int mix_rate_hz = hrtf && request.rate_hz != 44100 ? 48000 : request.rate_hz;
  const auto frames = static_cast<std::size_t>(toFrames(request.block_seconds, mix_rate_hz));
  const std::size_t parts = (frames + kMaxMixFrames - 1) / kMaxMixFrames;
  return {request.rate_hz, mix_rate_hz,
          request.speakers == SpeakerLayout::automatic ? SpeakerLayout::stereo : request.speakers,
          frames / parts, hrtf};
}

std::unique_ptr<Renderer> makeOpenALRenderer(const Config& config, const OutputRequest& request) {
  const RenderFormat format = formatFor(request);
  return std::make_unique<Renderer>(config, format, request.pace,
                                    std::make_unique<OpenALPanner>(format, config.sources));
}

std::unique_ptr<Renderer> makeRendererOrStereo(const Config& config, OutputRequest request,
                                               MessageLog& log) {
  try {
    return makeOpenALRenderer(config, request);
  } catch (const Error& error) {
    log.warn(error.what() + std::string("; sounds are panned in plain stereo"));
  }
  request.hrtf = false;
  return std::make_unique<Renderer>(config, formatFor(request), request.pace);
}

}  // namespace earshot
