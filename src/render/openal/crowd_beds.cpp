#include "render/openal/crowd_beds.hpp"

#include <cstring>

namespace earshot {
namespace {

using BufferCallback = ALsizei(AL_APIENTRY*)(void* user, void* samples, ALsizei bytes);
using SetBufferCallback = void(AL_APIENTRY*)(ALuint buffer, ALenum format, ALsizei rate_hz,
                                             BufferCallback callback, void* user);

/// So that the notes of a rhythm fall on one run of the beds.
constexpr double kLingerSeconds = 2;
constexpr std::size_t kBedCapacityFrames = 8 * kMaxMixFrames;

/// Makes room for more samples without allocating.
float* extend(std::vector<float>& samples, std::size_t count) {
  if (samples.size() + count > samples.capacity()) samples.clear();  // OpenAL has stopped asking.
  samples.resize(samples.size() + count);
  return samples.data() + samples.size() - count;
}

}  // namespace

CrowdBeds::Bed::Bed(CrowdBeds& beds, std::size_t channel_count)
    : owner(beds), channels(channel_count), stream(beds.device_) {
  mixed.reserve(kBedCapacityFrames * channels);
  if (!alIsExtensionPresent("AL_SOFT_callback_buffer")) return;
  alGenBuffers(1, &callback_buffer);
  alFunction<SetBufferCallback>("alBufferCallbackSOFT")(
      callback_buffer, AlStream::formatFor(channels), beds.device_.rateHz(), pull, this);
}

CrowdBeds::CrowdBeds(const AlDevice& device, const Efx& efx, Mixer& mixer,
                     std::int64_t block_frames)
    : device_(device),
      mixer_(mixer),
      block_frames_(block_frames),
      beds_{Bed(*this, 8), Bed(*this, 2), Bed(*this, 1)} {
  device.setDirectChannels(beds_[1].stream.source(), true);
  efx.connectToReverbOnly(beds_[2].stream.source());
  if (block_frames == 0 && !hasCallbacks()) lead_frames_ = device.safeQueueFrames();
}

CrowdBeds::~CrowdBeds() {
  rest();
  if (!hasCallbacks()) return;
  for (const Bed& bed : beds_) alDeleteBuffers(1, &bed.callback_buffer);
}

void CrowdBeds::beginTick(std::int64_t clock) {
  clock_ = clock;
  if (!is_playing_) mixer_.skipTo(clock + lead_frames_);
}

void CrowdBeds::serve() {
  if (!mixer_.isEmpty()) last_busy_frame_ = clock_;
  if (!is_playing_) {
    if (mixer_.isEmpty()) return;
    play();
  } else if (clock_ - last_busy_frame_ > toFrames(kLingerSeconds, device_.rateHz())) {
    return rest();
  } else if (!beds_[0].stream.isPlaying()) {
    // This machine needs a longer queue.
    ++underruns_;
    if (!hasCallbacks()) lead_frames_ = device_.safeQueueFrames() * 3 / 2;
    rest();
    play();
  }
  if (!hasCallbacks()) fillQueues();
}

void CrowdBeds::play() {
  std::array<ALuint, kSources> sources{};
  for (std::size_t i = 0; i < beds_.size(); ++i) {
    Bed& bed = beds_[i];
    sources[i] = bed.stream.source();
    if (hasCallbacks()) {
      bed.mixed.assign(static_cast<std::size_t>(lead_frames_) * bed.channels, 0);
      alSourcei(sources[i], AL_BUFFER, static_cast<ALint>(bed.callback_buffer));
    } else {
      bed.stream.appendSilence(lead_frames_, bed.channels);
    }
  }
  mixer_.skipTo(device_.clock() + lead_frames_);
  ++handovers_;
  alSourcePlayv(kSources, sources.data());
  is_playing_ = true;
}

// OpenAL makes no callback for a source once it has been stopped.
void CrowdBeds::rest() {
  for (Bed& bed : beds_) bed.stream.clear();
  ++handovers_;
  is_playing_ = false;
}

void CrowdBeds::fillQueues() {
  for (Bed& bed : beds_) bed.stream.reclaim();
  const std::int64_t end = clock_ + block_frames_ + lead_frames_;
  while (mixer_.earliestFrame() < end) {
    mix(std::min(kMaxMixFrames, static_cast<std::size_t>(end - mixer_.earliestFrame())));
    for (Bed& bed : beds_) {
      bed.stream.append(bed.mixed, bed.channels);
      bed.mixed.clear();
    }
  }
}

// The first bed to be asked runs the mixer for all three.
ALsizei AL_APIENTRY CrowdBeds::pull(void* user, void* samples, ALsizei bytes) noexcept {
  Bed& bed = *static_cast<Bed*>(user);
  ++bed.owner.handovers_;
  std::span out(static_cast<float*>(samples), static_cast<std::size_t>(bytes) / sizeof(float));
  while (out.size() >= bed.channels) {
    if (bed.mixed.empty()) bed.owner.mix(std::min(kMaxMixFrames, out.size() / bed.channels));
    const std::size_t count = std::min(out.size(), bed.mixed.size());
    std::memcpy(out.data(), bed.mixed.data(), count * sizeof(float));
    bed.mixed.erase(bed.mixed.begin(), bed.mixed.begin() + static_cast<std::ptrdiff_t>(count));
    out = out.subspan(count);
  }
  ++bed.owner.handovers_;
  return bytes;
}

void CrowdBeds::mix(std::size_t frames) {
  mixer_.mix(frames);
  const auto interleave = [&](Bed& bed, auto... planes) {
    float* out = extend(bed.mixed, frames * sizeof...(planes));
    for (std::size_t i = 0; i < frames; ++i) ((*out++ = planes[i]), ...);
  };
  static constexpr std::array<float, kMaxMixFrames> kNoBass{};
  interleave(beds_[0], mixer_.plane(kFrontLeft), mixer_.plane(kFrontRight),
             mixer_.plane(kFrontCentre), kNoBass.data(), mixer_.plane(kBackLeft),
             mixer_.plane(kBackRight), mixer_.plane(kSideLeft), mixer_.plane(kSideRight));
  interleave(beds_[1], mixer_.plane(kLeft), mixer_.plane(kRight));
  interleave(beds_[2], mixer_.plane(kReverbSend));
}

}  // namespace earshot
