#include "decode/vorbis_codec.hpp"

#include <algorithm>
#include <optional>

#include "decode/loop_tags.hpp"
#include "decode/ogg_pages.hpp"
#include "decode/unplayable.hpp"
#include "decode/vorbis_granules.hpp"
#include "decode/vorbis_input.hpp"

namespace earshot {
namespace {

/// libvorbis 1.3.7 keeps codebooks that it could only half build, and crashes on a second try.
[[noreturn]] void refuseCodebooks() {
  throw Unplayable("is Ogg Vorbis, but its headers are damaged", kCureByCopying);
}

class VorbisCodec final : public Codec {
 public:
  explicit VorbisCodec(ByteStream bytes) : bytes_(std::move(bytes)) {
    if (input_.open(file_)) return;
    bytes_.throwIfFailed();
    throw Unplayable("is Ogg Vorbis, but its headers are cut off or damaged", kCureByCopying);
  }
  ~VorbisCodec() override { ov_clear(&file_); }

  CodecInfo info() override {
    // Straight after opening, libvorbisfile skips the start of some files, or all of them.
    rewind();
    const vorbis_info& header = *ov_info(&file_, 0);
    channels_ = static_cast<std::size_t>(header.channels);
    return {static_cast<int>(header.rate), vorbisSpeakers(header.channels), ov_pcm_total(&file_, 0),
            loopPoints()};
  }

  std::size_t read(std::span<float> samples) override {
    for (;;) {
      float** planes = nullptr;
      const long result =
          ov_read_float(&file_, &planes, static_cast<int>(samples.size() / channels_), nullptr);
      bytes_.throwIfFailed();
      if (result > 0) return interleave(planes, static_cast<std::size_t>(result), samples);
      if (result == OV_EBADLINK) refuseCodebooks();
      if (result != OV_HOLE) return noteEnd(result);
      noteHole();
    }
  }

  void rewind() override {
    input_.startSearch();
    // Unlike ov_pcm_seek, this also finds audio that shares a page with the headers.
    const int result = ov_raw_seek(&file_, 0);
    bytes_.throwIfFailed();
    if (result != 0) throw Unplayable("is damaged: its start cannot be found", kCureByCopying);
  }

  bool canJump() override { return granulesAreExact(bytes_, file_); }

  bool jump(std::int64_t frame) override {
    input_.startSearch();
    const bool has_landed = ov_pcm_seek(&file_, frame) == 0 && ov_pcm_tell(&file_) == frame;
    if (!has_landed && file_.ready_state == STREAMSET) refuseCodebooks();
    return has_landed;
  }

  std::string warning() const override { return warning_; }

 private:
  LoopPoints loopPoints() {
    const vorbis_comment& tags = *ov_comment(&file_, 0);
    std::vector<std::string_view> comments(static_cast<std::size_t>(tags.comments));
    for (std::size_t i = 0; i < comments.size(); ++i) {
      comments[i] = {tags.user_comments[i], static_cast<std::size_t>(tags.comment_lengths[i])};
    }
    return loopFromComments(comments);
  }

  std::size_t interleave(float** planes, std::size_t frames, std::span<float> samples) const {
    if (channels_ == 1) {
      std::copy_n(planes[0], frames, samples.data());
      return frames;
    }
    for (std::size_t channel = 0; channel < channels_; ++channel) {
      for (std::size_t i = 0; i < frames; ++i)
        samples[i * channels_ + channel] = planes[channel][i];
    }
    return frames;
  }

  /// A seam that `isLongSingleStream` has missed shows as a hole.
  void noteHole() {
    if (!survey_) survey_ = surveyOgg(bytes_);
    if (survey_->changes_header) refuseChain("format");
    const bool is_seam = !survey_->later_starts.empty();
    warning_ =
        is_seam ? "is a chain of files joined end to end, with a flaw at each seam" : kHoleWarning;
  }

  std::size_t noteEnd(long result) {
    if (warning_.empty() && (result < 0 || ogg_stream_eos(&file_.os) == 0)) {
      warning_ = kCutOffWarning;
    }
    return 0;
  }

  ByteStream bytes_;
  VorbisInput input_{bytes_};
  OggVorbis_File file_{};
  std::size_t channels_ = 1;
  std::optional<OggSurvey> survey_;
  std::string warning_;
};

}  // namespace

std::unique_ptr<Codec> openVorbis(ByteStream bytes) {
  return std::make_unique<VorbisCodec>(std::move(bytes));
}

}  // namespace earshot
