#include "decode/codec.hpp"

#include <algorithm>
#include <cmath>

#include "decode/unplayable.hpp"

namespace earshot {
namespace {

constexpr int kMinSoundRateHz = 1000;
constexpr std::size_t kBlockFrames = 2048;
/// A move this short is decoded, since a jump costs about as much.
constexpr std::int64_t kShortMoveFrames = 4096;

void makeHarmless(std::span<float> samples) {
  // Nearly all audio passes, and a test without branches is the cheaper loop.
  unsigned harmful = 0;
  for (const float sample : samples) harmful |= std::abs(sample) <= kMaxSampleMagnitude ? 0U : 1U;
  if (harmful == 0) return;
  for (float& sample : samples) {
    sample =
        std::isfinite(sample) ? std::clamp(sample, -kMaxSampleMagnitude, kMaxSampleMagnitude) : 0;
  }
}

[[noreturn]] void refuseAsEmpty() {
  throw Unplayable("holds no audio, only a header", kCureByCopying);
}

class CodecDecoder final : public Decoder {
 public:
  CodecDecoder(std::unique_ptr<Codec> codec, std::int64_t known_frames) : codec_(std::move(codec)) {
    CodecInfo info = codec_->info();
    if (info.rate_hz < kMinSoundRateHz || info.rate_hz > kMaxSoundRateHz) {
      throw Unplayable("has a sample rate of " + std::to_string(info.rate_hz) +
                           " Hz; the limits are " + std::to_string(kMinSoundRateHz) + " and " +
                           std::to_string(kMaxSoundRateHz),
                       "export it at 48000 Hz");
    }
    speakers_ = std::move(info.speakers);
    format_.rate_hz = info.rate_hz;
    format_.file_channels = static_cast<int>(speakers_.size());
    format_.channels = std::min(format_.file_channels, 2);
    max_frames_ = std::min(kMaxSoundFrames, kMaxSoundSeconds * info.rate_hz);
    if (info.frames <= 0) info.frames = known_frames;
    checkLength(info.frames);
    format_.frames = info.frames > 0 ? info.frames : countFrames();
    adoptLoop(info.loop);
  }

  const SoundFormat& format() const override { return format_; }
  std::int64_t position() const override { return position_; }

  bool trustsJumps() const override { return can_jump_.value_or(false); }
  void trustJumps() override { can_jump_ = true; }

  std::string warning() const override {
    const std::string damage = codec_->warning();
    return damage.empty() ? loop_warning_ : damage;
  }

  std::size_t read(std::span<float> samples) override {
    const auto channels = static_cast<std::size_t>(format_.channels);
    const std::size_t wanted = samples.size() / channels;
    std::size_t done = 0;
    while (done < wanted) {
      const std::size_t frames = std::min(wanted - done, kBlockFrames);
      const std::size_t got = readBlock(samples.subspan(done * channels, frames * channels));
      if (got == 0) break;
      done += got;
    }
    return done;
  }

  void seek(std::int64_t frame) override {
    frame = std::max<std::int64_t>(frame, 0);
    // The stated end may be false, so the last stretch is always decoded.
    const std::int64_t landing = std::min(frame, format_.frames - kShortMoveFrames);
    const std::int64_t decode_from = frame >= position_ ? position_ : 0;
    if (landing - decode_from > kShortMoveFrames && canJump()) {
      position_ = landing;
      if (!codec_->jump(landing)) rewind();
    } else if (frame < position_) {
      rewind();
    }
    skipTo(frame);
  }

 private:
  bool canJump() {
    if (!can_jump_) can_jump_ = codec_->canJump();
    return *can_jump_;
  }

  std::size_t readBlock(std::span<float> samples) {
    const bool is_surround = speakers_.size() > 2;
    const std::span<float> block = is_surround ? scratch(samples.size() / 2) : samples;
    const std::size_t frames = advance(block);
    const std::span<float> decoded = block.first(frames * speakers_.size());
    makeHarmless(decoded);
    if (is_surround) {
      mixDown(speakers_, decoded, samples);
      makeHarmless(samples.first(frames * 2));
    }
    return frames;
  }

  std::size_t advance(std::span<float> block) {
    const std::size_t frames = codec_->read(block);
    position_ += static_cast<std::int64_t>(frames);
    if (position_ == 0) refuseAsEmpty();
    checkLength(position_);
    return frames;
  }

  std::span<float> scratch(std::size_t frames) {
    scratch_.resize(kBlockFrames * speakers_.size());
    return std::span(scratch_).first(frames * speakers_.size());
  }

  void skipTo(std::int64_t frame) {
    while (position_ < frame) {
      const auto frames = std::min<std::int64_t>(frame - position_, kBlockFrames);
      if (advance(scratch(static_cast<std::size_t>(frames))) == 0) return;
    }
  }

  void rewind() {
    codec_->rewind();
    position_ = 0;
  }

  std::int64_t countFrames() {
    skipTo(max_frames_ + 1);
    const std::int64_t frames = position_;
    rewind();
    return frames;
  }

  void checkLength(std::int64_t frames) const {
    if (frames <= max_frames_) return;
    throw Unplayable("is longer than the limit of " +
                         std::to_string(max_frames_ / format_.rate_hz / 60) + " minutes",
                     "split it into shorter files");
  }

  void adoptLoop(LoopPoints loop) {
    if (loop.start < 0 || loop.start >= format_.frames ||
        (loop.end != 0 && loop.end <= loop.start)) {
      loop_warning_ = "has loop points that do not fit it, so it loops as a whole";
      return;
    }
    format_.loop = {loop.start, loop.end < format_.frames ? loop.end : 0};
  }

  std::unique_ptr<Codec> codec_;
  std::vector<Speaker> speakers_;
  SoundFormat format_;
  std::int64_t max_frames_ = 0;
  std::int64_t position_ = 0;
  std::vector<float> scratch_;
  std::optional<bool> can_jump_;
  std::string loop_warning_;
};

}  // namespace

std::unique_ptr<Decoder> makeDecoder(std::unique_ptr<Codec> codec, std::int64_t known_frames) {
  return std::make_unique<CodecDecoder>(std::move(codec), known_frames);
}

}  // namespace earshot
