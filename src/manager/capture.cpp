#include "manager/capture.hpp"

#include <algorithm>

#include "base/platform.hpp"
#include "base/text.hpp"
#include "earshot/wav_writer.hpp"

namespace earshot {
namespace {

/// Five seconds at 48 kHz, for a disk that stalls.
constexpr std::size_t kRingFrames = std::size_t{1} << 18;
constexpr double kWriteSeconds = 0.05;

}  // namespace

void CaptureTap::write(std::span<const float> samples, std::span<const Speaker> speakers) {
  if (!is_on_.load(std::memory_order_acquire)) return;
  for (std::size_t i = 0; i < samples.size(); i += speakers.size()) {
    Frame* frame = ring_->claim();
    if (!frame) {
      has_overflowed_ = true;
      break;
    }
    mixDown(speakers, samples.subspan(i, speakers.size()), *frame);
  }
  ring_->publish();
}

Capture::Capture(CaptureTap& tap, std::filesystem::path path, std::uint64_t max_bytes, int rate_hz,
                 MessageLog& log)
    : tap_(tap), rate_hz_(rate_hz), log_(log) {
  if (!tap.ring_) tap.ring_ = std::make_unique<SpscRing<CaptureTap::Frame>>(kRingFrames);
  tap.ring_->drain([](const CaptureTap::Frame&) {});  // What an earlier capture left.
  tap.has_overflowed_ = false;
  tap.is_on_ = true;
  thread_ = std::thread([this, path = std::move(path), max_bytes] {
    nameThread("earshot-capture");
    try {
      record(path, max_bytes);
    } catch (const std::exception& error) {
      log_.error(std::string("the capture failed: ") + error.what());
    }
    tap_.is_on_ = false;
    has_ended_ = true;
  });
}

Capture::~Capture() {
  is_stopping_ = true;
  timer_.wake();
  thread_.join();
}

void Capture::record(const std::filesystem::path& path, std::uint64_t max_bytes) {
  constexpr std::uint64_t kHeaderBytes = 64;
  std::uint64_t frames_left =
      (std::clamp(max_bytes, kHeaderBytes, WavWriter::kMaxBytes) - kHeaderBytes) /
      sizeof(CaptureTap::Frame);
  WavWriter writer(path, rate_hz_, 2);
  std::vector<float> stereo;
  for (bool is_last = false; !is_last && frames_left > 0; stereo.clear()) {
    timer_.sleep(kWriteSeconds);
    is_last = is_stopping_;
    tap_.ring_->drain([&](const CaptureTap::Frame& frame) {
      if (frames_left == 0) return;
      --frames_left;
      stereo.insert(stereo.end(), frame.begin(), frame.end());
    });
    writer.write(stereo);
  }
  if (tap_.has_overflowed_)
    log_.warn(toUtf8(path) + ": the capture has gaps, as the disk was too slow");
  if (frames_left == 0) log_.info(toUtf8(path) + ": the capture has reached its size limit");
  writer.finish();
}

}  // namespace earshot
