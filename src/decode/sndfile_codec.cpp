#include "decode/sndfile_codec.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>

#include "decode/loop_tags.hpp"
#include "decode/ogg_pages.hpp"
#include "decode/unplayable.hpp"

#include <sndfile.h>

namespace earshot {
namespace {

constexpr int kOpusRateHz = 48000;
/// More bytes than a header and its tags usually take.
constexpr std::int64_t kTagBytes = 4096;

ByteStream& streamOf(void* source) { return *static_cast<ByteStream*>(source); }

constexpr SF_VIRTUAL_IO kCallbacks{
    .get_filelen = [](void* source) -> sf_count_t { return streamOf(source).size(); },
    .seek = [](sf_count_t offset, int whence, void* source) -> sf_count_t {
      return streamOf(source).seek(offset, whence) ? streamOf(source).position() : -1;
    },
    .read =
        [](void* out, sf_count_t count, void* source) {
          const std::span bytes(static_cast<char*>(out), static_cast<std::size_t>(count));
          return static_cast<sf_count_t>(streamOf(source).read(bytes));
        },
    .write = nullptr,
    .tell = [](void* source) -> sf_count_t { return streamOf(source).position(); },
};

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
  SndfileCodec(ByteStream bytes, FileKind kind) : bytes_(std::move(bytes)), kind_(kind) { open(); }

  CodecInfo info() override {
    if (kind_ == FileKind::wave) checkWaveSizes();
    return {header_.samplerate, speakers(), statesLength() ? header_.frames : 0, loopPoints()};
  }

  std::size_t read(std::span<float> samples) override {
    const auto wanted = static_cast<sf_count_t>(samples.size()) / header_.channels;
    const auto got = std::max<sf_count_t>(sf_readf_float(file_.get(), samples.data(), wanted), 0);
    bytes_.throwIfFailed();
    position_ += got;
    if (got == 0 && !seen_end_ && warning_.empty()) warning_ = damageAtEnd();
    seen_end_ |= got == 0;
    return static_cast<std::size_t>(got);
  }

  /// Opens anew, since a decoder that met damage or failed to seek stays broken.
  void rewind() override { open(); }

  bool canJump() override {
    // After a seek, MP3 lacks the bits that it keeps in earlier frames.
    if (kind_ == FileKind::mp3 || header_.seekable == 0) return false;
    return kind_ != FileKind::opus || (!survey().has_hole && !survey().is_chained);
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
    file_.reset();
    bytes_.seek(0, SEEK_SET);
    header_ = {};
    position_ = 0;
    SF_VIRTUAL_IO callbacks = kCallbacks;
    file_.reset(sf_open_virtual(&callbacks, SFM_READ, &header_, &bytes_));
    bytes_.throwIfFailed();
    if (file_) return;
    // libsndfile keeps its own reason in a global, which another thread may have replaced.
    throw Unplayable(std::string("is ") + nameOf(kind_) +
                         ", but cut off, damaged or in an encoding that is not supported",
                     kCureByCopying);
  }

  bool statesLength() const { return header_.frames != SF_COUNT_MAX; }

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

  const OggSurvey& survey() {
    if (!survey_) survey_ = surveyOgg(bytes_);
    return *survey_;
  }

  std::string damageAtEnd() {
    if (kind_ == FileKind::opus) {
      if (survey().is_chained) return "is a chain of Opus streams, of which only the first plays";
      return survey().has_hole ? kHoleWarning : survey().has_end ? "" : kCutOffWarning;
    }
    if (kind_ == FileKind::mp3 && !hasMp3LengthHeader()) {
      // Its length is a guess from the first frame, and libsndfile reads no further than that.
      const bool stopped_early = bytes_.size() - bytes_.position() > kTagBytes;
      return stopped_early ? "is an MP3 that does not state its length, and stops early" : "";
    }
    return statesLength() && position_ < header_.frames ? kCutOffWarning : "";
  }

  bool hasMp3LengthHeader() {
    const std::string frame = bytes_.peek(0, 48);
    return frame.find("Xing") != std::string::npos || frame.find("Info") != std::string::npos;
  }

  ByteStream bytes_;
  FileKind kind_;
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
