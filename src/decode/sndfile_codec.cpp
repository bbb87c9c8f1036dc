#include "decode/sndfile_codec.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>

#include "decode/loop_tags.hpp"
#include "decode/mp3_header.hpp"
#include "decode/ogg_pages.hpp"
#include "decode/sndfile_input.hpp"
#include "decode/unplayable.hpp"

#include <sndfile.h>

namespace earshot {
namespace {

constexpr int kOpusRateHz = 48000;
/// More bytes than a header and its tags usually take.
constexpr std::int64_t kTagBytes = 4096;

Speaker speakerAt(int place) {
  switch (place) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
      return kFrontLeft;
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
      return kFrontRight;
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT:
      return kSurroundLeft;
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT:
      return kSurroundRight;
    case SF_CHANNEL_MAP_REAR_CENTER:
      return kRearCentre;
    case SF_CHANNEL_MAP_LFE:
      return kBassEffects;
    default:
      return kCentre;
  }
}

class SndfileCodec final : public Codec {
 public:
  SndfileCodec(ByteStream bytes, FileKind kind)
      : bytes_(std::move(bytes)),
        kind_(kind),
        is_bare_mp3_(kind == FileKind::mp3 && !statesMp3Length(bytes_)) {
    open();
  }

  CodecInfo info() override {
    if (kind_ == FileKind::wave) checkWaveSizes();
    return {header_.samplerate, speakers(), statesLength() ? header_.frames : 0, loopPoints()};
  }

  std::size_t read(std::span<float> samples) override {
    const sf_count_t got = std::max<sf_count_t>(
        0, sf_readf_float(file_.get(), samples.data(), std::ssize(samples) / header_.channels));
    bytes_.throwIfFailed();
    position_ += got;
    if (got == 0 && !seen_end_ && warning_.empty()) warning_ = damageAtEnd();
    seen_end_ |= got == 0;
    return static_cast<std::size_t>(got);
  }

  /// Opens anew, since a decoder that met damage or failed to seek stays broken.
  void rewind() override {
    position_ = 0;
    open();
  }

  bool canJump() override {
    // After a seek, MP3 lacks the bits that it keeps in earlier frames.
    if (kind_ == FileKind::mp3 || header_.seekable == 0) return false;
    return kind_ != FileKind::opus || (!survey().has_hole && survey().later_starts.empty());
  }

  bool jump(std::int64_t frame) override {
    position_ = frame;
    return sf_seek(file_.get(), frame, SEEK_SET) == frame;
  }

  std::string warning() const override { return warning_; }

 private:
  struct Closer {
    void operator()(SNDFILE* file) const { sf_close(file); }
  };

  void open() {
    // libsndfile reads no further than its guess of a bare MP3's length, made as if every frame
    // were as large as the first. No frame is this many times smaller than another.
    constexpr int kWidestBitRateRatio = 20;
    file_.reset();
    // It would skip a damaged first page and decode any Vorbis after it, without our guards.
    if (kind_ != FileKind::opus || startsWithLonePacket(bytes_))
      file_.reset(input_.open(is_bare_mp3_ ? kWidestBitRateRatio : 1, header_));
    bytes_.throwIfFailed();
    if (file_) return;
    // libsndfile keeps its own reason in a global, which another thread may have replaced.
    throw Unplayable(std::string("is ") + nameOf(kind_) +
                         ", but cut off, damaged or in an encoding that is not supported",
                     kCureByCopying);
  }

  bool statesLength() const { return header_.frames != SF_COUNT_MAX && !is_bare_mp3_; }

  template <class Value>
  bool ask(int command, std::span<Value> answer) {
    const auto size = static_cast<int>(answer.size_bytes());
    return sf_command(file_.get(), command, answer.data(), size) == SF_TRUE;
  }

  std::vector<Speaker> speakers() {
    if (kind_ == FileKind::opus) return vorbisSpeakers(header_.channels);
    std::vector<Speaker> speakers = waveSpeakers(header_.channels);
    std::vector<int> places(speakers.size());
    if (ask<int>(SFC_GET_CHANNEL_MAP_INFO, places)) {
      std::transform(places.begin(), places.end(), speakers.begin(), speakerAt);
    }
    return speakers;
  }

  LoopPoints loopPoints() {
    if (kind_ == FileKind::flac) return loopOfFlac(bytes_);
    if (kind_ == FileKind::opus) {
      const LoopPoints loop = loopOfOpus(bytes_);
      if (loop.start < 0) return loop;
      return {loop.start * header_.samplerate / kOpusRateHz,
              loop.end * header_.samplerate / kOpusRateHz};
    }
    SF_INSTRUMENT sampler{};
    if (!ask<SF_INSTRUMENT>(SFC_GET_INSTRUMENT, {&sampler, 1}) || sampler.loop_count < 1) return {};
    return {sampler.loops[0].start, sampler.loops[0].end};
  }

  /// libsndfile silently makes do with the bytes that are there.
  void checkWaveSizes() {
    if (header_.frames == 0 && bytes_.size() > kTagBytes) {
      throw Unplayable("is a WAV whose header was never finished: it states a size of 0",
                       "import it into a sound editor as raw data, and export it again");
    }
    constexpr std::int64_t kUnknownSize = 0x7FFF0000;  // Or more, from a writer to a pipe.
    const auto stated = static_cast<std::int64_t>(littleEndian(bytes_.peek(4, 4)));
    const bool is_riff = bytes_.peek(0, 4) == "RIFF";
    if (is_riff && stated < kUnknownSize && stated > bytes_.size()) warning_ = kCutOffWarning;
  }

  std::string damageAtEnd() {
    if (stopsEarly()) return "is damaged, and stops early";
    if (kind_ == FileKind::opus) {
      return survey().has_hole ? kHoleWarning : survey().is_cut_off ? kCutOffWarning : "";
    }
    return statesLength() && position_ < header_.frames ? kCutOffWarning : "";
  }

  bool stopsEarly() {
    if (kind_ == FileKind::opus) return !survey().later_starts.empty();
    return kind_ == FileKind::mp3 &&
           bytes_.size() - bytes_.position() > kTagBytes + trailingApeTagBytes(bytes_);
  }

  const OggSurvey& survey() {
    if (!survey_) survey_ = surveyOgg(bytes_);
    return *survey_;
  }

  ByteStream bytes_;
  SndfileInput input_{bytes_};
  FileKind kind_;
  bool is_bare_mp3_;  ///< It has no header that states its length.
  SF_INFO header_{};
  std::unique_ptr<SNDFILE, Closer> file_;
  std::int64_t position_ = 0;
  std::optional<OggSurvey> survey_;
  bool seen_end_ = false;
  std::string warning_;
};

}  // namespace

std::unique_ptr<Codec> openSndfile(ByteStream bytes, FileKind kind) {
  return std::make_unique<SndfileCodec>(std::move(bytes), kind);
}

}  // namespace earshot
