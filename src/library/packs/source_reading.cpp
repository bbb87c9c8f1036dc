#include "library/packs/source_reading.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "decode/byte_stream.hpp"

namespace earshot {

std::unique_ptr<std::istream> openBytes(const SoundSource& source) {
  try {
    if (auto bytes = source.open ? source.open() : nullptr) return bytes;
  } catch (const Error&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw Error("needs more memory than there is");
  } catch (const std::exception& error) {
    throw Error(std::string("cannot be opened: ") + error.what());
  } catch (...) {
    throw Error("cannot be opened");
  }
  throw NotFound("cannot be found");
}

std::string readText(const SoundSource& source, std::size_t max_bytes) {
  return ByteStream(openBytes(source)).peek(0, max_bytes + 1);
}

std::shared_ptr<const Recording> readRecording(const SoundSource& source) {
  const std::unique_ptr<Decoder> decoder = openDecoder(openBytes(source));
  const auto channels = static_cast<std::size_t>(decoder->format().channels);
  Recording recording{{}, decoder->format().rate_hz};
  std::vector<float> block(4096 * channels);
  while (const std::size_t frames = decoder->read(block)) {
    if (recording.samples.size() + frames > kMaxRecordingFrames) {
      const double seconds = static_cast<double>(kMaxRecordingFrames) / recording.rate_hz;
      throw Error("is longer than the limit of " + numberText(seconds) + " s for a graph to play");
    }
    for (std::size_t i = 0; i < frames; ++i) {
      recording.samples.push_back(channels == 1 ? block[i] : (block[2 * i] + block[2 * i + 1]) / 2);
    }
  }
  return std::make_shared<const Recording>(std::move(recording));
}

}  // namespace earshot
