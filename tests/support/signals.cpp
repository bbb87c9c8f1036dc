#include "support/signals.hpp"

#include <vorbis/vorbisenc.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "base/random.hpp"

namespace earshot::test {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kChirpStartHz = 100;
constexpr double kChirpHzPerSecond = 100;

template <class SampleAt>
Signal sampled(double seconds, int rate_hz, SampleAt sample_at) {
  Signal signal{std::vector<float>(framesIn(seconds, rate_hz)), 1, rate_hz};
  for (std::size_t frame = 0; frame < signal.samples.size(); ++frame) {
    signal.samples[frame] = static_cast<float>(sample_at(static_cast<double>(frame) / rate_hz));
  }
  return signal;
}

void appendLittleEndian(std::string& bytes, std::size_t value, int count) {
  for (int byte = 0; byte < count; ++byte) bytes += static_cast<char>(value >> (8 * byte));
}

class VorbisEncoder {
 public:
  VorbisEncoder(const Signal& signal, const std::vector<std::string>& comments) {
    vorbis_info_init(&info_);
    if (vorbis_encode_init_vbr(&info_, signal.channels, signal.rate_hz, 1) != 0) {
      throw std::runtime_error("libvorbisenc refuses this format");
    }
    vorbis_comment_init(&comments_);
    for (const std::string& comment : comments) vorbis_comment_add(&comments_, comment.c_str());
    vorbis_analysis_init(&state_, &info_);
    vorbis_block_init(&state_, &block_);
    ogg_stream_init(&stream_, 1);
    ogg_packet headers[3];
    vorbis_analysis_headerout(&state_, &comments_, &headers[0], &headers[1], &headers[2]);
    for (ogg_packet& header : headers) ogg_stream_packetin(&stream_, &header);
    takePages(ogg_stream_flush);
  }
  VorbisEncoder(const VorbisEncoder&) = delete;
  VorbisEncoder& operator=(const VorbisEncoder&) = delete;
  ~VorbisEncoder() {
    ogg_stream_clear(&stream_);
    vorbis_block_clear(&block_);
    vorbis_dsp_clear(&state_);
    vorbis_comment_clear(&comments_);
    vorbis_info_clear(&info_);
  }

  /// No frames at all end the stream.
  void encode(const float* interleaved, int frames) {
    float** planes = vorbis_analysis_buffer(&state_, frames);
    for (int i = 0; i < frames * info_.channels; ++i) {
      planes[i % info_.channels][i / info_.channels] = interleaved[i];
    }
    vorbis_analysis_wrote(&state_, frames);
    while (vorbis_analysis_blockout(&state_, &block_) == 1) {
      vorbis_analysis(&block_, nullptr);
      vorbis_bitrate_addblock(&block_);
      for (ogg_packet packet; vorbis_bitrate_flushpacket(&state_, &packet) != 0;) {
        ogg_stream_packetin(&stream_, &packet);
      }
      takePages(ogg_stream_pageout);
    }
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  void takePages(int (*next_page)(ogg_stream_state*, ogg_page*)) {
    for (ogg_page page; next_page(&stream_, &page) != 0;) {
      bytes_.append(page.header, page.header + page.header_len);
      bytes_.append(page.body, page.body + page.body_len);
    }
  }

  vorbis_info info_{};
  vorbis_comment comments_{};
  vorbis_dsp_state state_{};
  vorbis_block block_{};
  ogg_stream_state stream_{};
  std::string bytes_;
};

}  // namespace

std::size_t framesIn(double seconds, int rate_hz) {
  return static_cast<std::size_t>(std::llround(seconds * rate_hz));
}

Signal tone(double hz, double seconds, double amplitude, int rate_hz) {
  return sampled(seconds, rate_hz, [&](double t) { return amplitude * std::sin(kTurn * hz * t); });
}

Signal chirp(double seconds) {
  return sampled(seconds, kRateHz, [](double t) {
    return 0.5 * std::sin(kTurn * (kChirpStartHz + kChirpHzPerSecond * t / 2) * t);
  });
}

double chirpSecondsAt(double hz) { return (hz - kChirpStartHz) / kChirpHzPerSecond; }

Signal noise(double seconds, double amplitude, std::uint64_t seed) {
  Random random(seed);
  return sampled(seconds, kRateHz, [&](double) { return random.between(-amplitude, amplitude); });
}

Signal stereoOf(const Signal& left, const Signal& right) {
  Signal both{{}, 2, left.rate_hz};
  for (std::size_t frame = 0; frame < left.samples.size(); ++frame) {
    both.samples.push_back(left.samples[frame]);
    both.samples.push_back(right.samples.at(frame));
  }
  return both;
}

std::string asWav(const Signal& signal) {
  constexpr std::size_t kFloatFormat = 3;
  const auto channels = static_cast<std::size_t>(signal.channels);
  const auto rate_hz = static_cast<std::size_t>(signal.rate_hz);
  const std::size_t data_bytes = 4 * signal.samples.size();
  std::string bytes = "RIFF";
  appendLittleEndian(bytes, 36 + data_bytes, 4);
  bytes += "WAVEfmt ";
  appendLittleEndian(bytes, 16, 4);
  appendLittleEndian(bytes, kFloatFormat, 2);
  appendLittleEndian(bytes, channels, 2);
  appendLittleEndian(bytes, rate_hz, 4);
  appendLittleEndian(bytes, 4 * channels * rate_hz, 4);
  appendLittleEndian(bytes, 4 * channels, 2);
  appendLittleEndian(bytes, 32, 2);
  bytes += "data";
  appendLittleEndian(bytes, data_bytes, 4);
  for (const float sample : signal.samples) {
    appendLittleEndian(bytes, std::bit_cast<std::uint32_t>(sample), 4);
  }
  return bytes;
}

std::string asVorbis(const Signal& signal, const std::vector<std::string>& comments) {
  VorbisEncoder encoder(signal, comments);
  const auto channels = static_cast<std::size_t>(signal.channels);
  for (std::size_t done = 0; done < signal.samples.size();) {
    const std::size_t count = std::min(signal.samples.size() - done, 4096 * channels);
    encoder.encode(&signal.samples[done], static_cast<int>(count / channels));
    done += count;
  }
  encoder.encode(nullptr, 0);
  return encoder.bytes();
}

std::string asFile(const Signal& signal) {
  if (EARSHOT_WITH_SNDFILE != 0) return asWav(signal);
  // libvorbisenc makes a steady tone this much louder.
  constexpr float kEncoderGain = 1.013F;
  Signal quieter = signal;
  for (float& sample : quieter.samples) sample /= kEncoderGain;
  return asVorbis(quieter);
}

}  // namespace earshot::test
