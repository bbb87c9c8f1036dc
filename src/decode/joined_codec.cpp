#include "decode/joined_codec.hpp"

#include <algorithm>

#include "decode/unplayable.hpp"

namespace earshot {
namespace {

class JoinedCodec final : public Codec {
 public:
  JoinedCodec(std::vector<ByteStream> parts, OpenPart open_part) : open_part_(open_part) {
    for (ByteStream& part : parts) add(std::move(part));
    const auto has_length = [](const Part& part) { return part.frames > 0; };
    if (!std::all_of(parts_.begin(), parts_.end(), has_length)) info_.frames = 0;
    enter(0);
  }

  CodecInfo info() override { return info_; }

  std::size_t read(std::span<float> samples) override {
    for (;;) {
      const std::size_t frames = codec_->read(samples);
      if (frames > 0 || current_ + 1 == parts_.size()) return frames;
      enter(current_ + 1);
    }
  }

  void rewind() override { enter(0); }

  bool canJump() override {
    return info_.frames > 0 && std::all_of(parts_.begin(), parts_.end(), [&](const Part& part) {
             return open_part_(part.bytes)->canJump();
           });
  }

  bool jump(std::int64_t frame) override {
    std::size_t number = 0;
    while (number + 1 < parts_.size() && frame >= parts_[number].frames)
      frame -= parts_[number++].frames;
    enter(number);
    return frame == 0 || codec_->jump(frame);
  }

  std::string warning() const override { return warning_.empty() ? codec_->warning() : warning_; }

 private:
  struct Part {
    ByteStream bytes;
    std::int64_t frames = 0;
  };

  void add(ByteStream bytes) {
    CodecInfo info;
    try {
      info = open_part_(bytes)->info();
    } catch (const Unplayable&) {
      if (parts_.empty()) throw;
      warning_ = "is a chain with a part that is damaged, and is left out";
      return;
    }
    const std::int64_t frames = std::clamp<std::int64_t>(info.frames, 0, kMaxSoundFrames + 1);
    if (parts_.empty()) info_ = {info.rate_hz, info.speakers, 0, info.loop};
    checkFormat(info);
    info_.frames += frames;
    parts_.push_back({std::move(bytes), frames});
  }

  void enter(std::size_t number) {
    std::unique_ptr<Codec> codec = open_part_(parts_[number].bytes);
    checkFormat(codec->info());  // The file may have been overwritten since.
    if (codec_) warning_ = warning();
    codec_ = std::move(codec);
    current_ = number;
  }

  void checkFormat(const CodecInfo& info) const {
    if (info.rate_hz != info_.rate_hz) refuseChain("sample rate");
    if (info.speakers.size() != info_.speakers.size()) refuseChain("number of channels");
  }

  OpenPart open_part_;
  std::vector<Part> parts_;
  CodecInfo info_;
  std::unique_ptr<Codec> codec_;
  std::size_t current_ = 0;
  std::string warning_;
};

}  // namespace

std::unique_ptr<Codec> openJoined(std::vector<ByteStream> parts, OpenPart open_part) {
  return std::make_unique<JoinedCodec>(std::move(parts), open_part);
}

}  // namespace earshot
