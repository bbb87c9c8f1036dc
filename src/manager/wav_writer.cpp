#include "earshot/wav_writer.hpp"

#include <bit>
#include <cerrno>
#include <random>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace earshot {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "samples are written as they lie");

[[noreturn]] void failToWrite(const fs::path& path, const std::string& cause) {
  throw Error("cannot write " + inQuotes(toUtf8(path)) + ": " + cause);
}

/// Where the bytes belong: renaming onto a link would replace the link, not its file.
fs::path followLinks(fs::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code error;
  for (int links = 0; fs::is_symlink(path, error); ++links) {
    if (links == kMaxLinks) failToWrite(path, "its links go in a circle");
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

void appendNumber(std::string& bytes, std::uint64_t number, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
}

/// A bit for each speaker of quad, 5.1 or 7.1; none for any other number of channels.
std::uint64_t speakerMaskOf(std::uint32_t channels) {
  return channels == 4 ? 0x33 : channels == 6 ? 0x60F : channels == 8 ? 0x63F : 0;
}

}  // namespace

WavWriter::WavWriter(const fs::path& path, int rate_hz, int channels)
    : path_(path),
      rate_hz_(static_cast<std::uint32_t>(rate_hz)),
      channels_(static_cast<std::uint32_t>(channels)) {
  if (rate_hz < 1 || rate_hz > 768000 || channels < 1 || channels > 64) {
    failToWrite(path_, "the rate or the number of channels is out of range");
  }
  if (path.empty()) failToWrite(path_, "the name is empty");
  // A device or a pipe is written directly, and has no draft.
  std::error_code ignored;
  if (!fs::exists(path, ignored) || fs::is_regular_file(path, ignored)) {
    path_ = followLinks(path);
    draft_path_ = path_;
    draft_path_.replace_filename(".earshot-" + std::to_string(std::random_device()()) + ".part");
  }
  errno = 0;
  file_.open(draft_path_.empty() ? path_ : draft_path_, std::ios::binary);
  check();
  if (file_.tellp() < 0) failToWrite(path_, "a WAV needs a file that can seek, not a pipe");
  writeHeader();
}

WavWriter::~WavWriter() {
  file_.close();
  std::error_code ignored;
  if (!draft_path_.empty()) fs::remove(draft_path_, ignored);
}

void WavWriter::write(std::span<const float> samples) {
  if (samples.size_bytes() > kMaxBytes - bytes_) failToWrite(path_, "a WAV holds at most 4 GB");
  errno = 0;
  file_.write(reinterpret_cast<const char*>(samples.data()),
              static_cast<std::streamsize>(samples.size_bytes()));
  check();
  bytes_ += samples.size_bytes();
}

void WavWriter::finish() {
  errno = 0;
  file_.seekp(0);
  writeHeader();
  file_.close();
  check();
  if (draft_path_.empty()) return;

  std::error_code error;
  if (const fs::file_status old = fs::status(path_, error); fs::exists(old)) {
    fs::permissions(draft_path_, old.permissions(), error);
  }
  fs::rename(draft_path_, path_, error);
  if (error) failToWrite(path_, error.message());
  draft_path_.clear();
}

void WavWriter::writeHeader() {
  constexpr int kPlainHeaderBytes = 58;
  constexpr int kFloatFormat = 3;
  constexpr int kExtensibleFormat = 0xFFFE;
  const std::uint64_t speaker_mask = speakerMaskOf(channels_);
  const std::uint64_t extension_bytes = speaker_mask != 0 ? 22 : 0;
  const std::uint64_t frame_bytes = channels_ * sizeof(float);
  std::string header = "RIFF";
  appendNumber(header, kPlainHeaderBytes + extension_bytes - 8 + bytes_, 4);
  header += "WAVEfmt ";
  appendNumber(header, 18 + extension_bytes, 4);
  appendNumber(header, speaker_mask != 0 ? kExtensibleFormat : kFloatFormat, 2);
  appendNumber(header, channels_, 2);
  appendNumber(header, rate_hz_, 4);
  appendNumber(header, rate_hz_ * frame_bytes, 4);
  appendNumber(header, frame_bytes, 2);
  appendNumber(header, 8 * sizeof(float), 2);
  appendNumber(header, extension_bytes, 2);
  if (speaker_mask != 0) {
    appendNumber(header, 8 * sizeof(float), 2);
    appendNumber(header, speaker_mask, 4);
    // The format again, as the start of a GUID.
    appendNumber(header, 0x00100000'00000000 | kFloatFormat, 8);
    appendNumber(header, 0x719B3800'AA000080, 8);
  }
  header += "fact";
  appendNumber(header, 4, 4);
  appendNumber(header, bytes_ / frame_bytes, 4);
  header += "data";
  appendNumber(header, bytes_, 4);
  file_ << header;
}

void WavWriter::check() const {
  // Streams keep no cause of their own, but leave the system's in errno.
  if (!file_) failToWrite(path_, std::generic_category().message(errno != 0 ? errno : EIO));
}

}  // namespace earshot
