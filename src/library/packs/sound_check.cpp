#include "library/packs/sound_check.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "decode/unplayable.hpp"
#include "library/packs/graph_codec.hpp"

namespace earshot {
namespace {

constexpr float kSilentPeak = 1e-4F;    // -80 dB
constexpr float kAudibleLevel = 1e-3F;  // -60 dB
constexpr double kLongSilenceSeconds = 0.2;
/// The top step of 8-bit audio, the coarsest there is.
constexpr float kFullScale = 127.0F / 128;
/// Lossy encoding adds a little to any peak.
constexpr float kOverFullScale = 1.05F;
/// A low tone at full scale rests on one value for fewer frames than this.
constexpr int kFlatTopFrames = 6;
constexpr std::int64_t kLiveGraphTrialFrames = 2 * kGraphRateHz;

struct Levels {
  float peak = 0;
  std::int64_t first_audible_frame = -1;
  bool has_flat_tops = false;
};

Levels measure(Decoder& decoder) {
  const auto channels = static_cast<std::size_t>(decoder.format().channels);
  Levels levels;
  std::vector<float> block(4096 * channels);
  std::vector<float> last(channels);
  std::vector<int> repeats(channels);
  std::int64_t frame = 0;
  while (const std::size_t frames = decoder.read(block)) {
    for (std::size_t i = 0; i < frames; ++i, ++frame) {
      for (std::size_t channel = 0; channel < channels; ++channel) {
        const float sample = block[i * channels + channel];
        const float level = std::abs(sample);
        levels.peak = std::max(levels.peak, level);
        if (levels.first_audible_frame < 0 && level > kAudibleLevel)
          levels.first_audible_frame = frame;
        repeats[channel] =
            level >= kFullScale && sample == last[channel] ? repeats[channel] + 1 : 1;
        levels.has_flat_tops |= repeats[channel] >= kFlatTopFrames;
        last[channel] = sample;
      }
    }
  }
  return levels;
}

std::string roundedText(double number) { return numberText(std::round(number * 100) / 100); }

void judgeLevels(const Levels& levels, CheckedFile& file) {
  if (levels.peak < kSilentPeak) {
    warn(file, "is silent", "export it again, unless it is meant to mute this group");
  } else if (levels.peak > kOverFullScale) {
    const std::string excess = roundedText(20 * std::log10(levels.peak)) + " dB";
    warn(file, "risks clipping: it peaks " + excess + " above full scale", "lower it by " + excess);
  } else if (levels.has_flat_tops) {
    warn(file, "has clipping: its peaks are cut flat",
         "record or export it again at a lower level");
  }
  const double silence_seconds = static_cast<double>(levels.first_audible_frame) / file.rate_hz;
  if (silence_seconds > kLongSilenceSeconds) {
    warn(file, "has " + roundedText(silence_seconds) + " s of leading silence, so it sounds late",
         "trim its start");
  }
}

void judgeLoop(const GroupSettings& settings, CheckedFile& file) {
  const double seconds = static_cast<double>(file.frames) / file.rate_hz;
  if (settings.loop_start_seconds.value_or(0) < seconds) return;
  warn(file, "ends at " + roundedText(seconds) + " s, before its loop_start",
       "give loop_start in pack.toml in seconds, within the sound");
}

void examine(const SoundSource& source, const GroupSettings& settings, CheckedFile& file) {
  const OpenedSound sound = openSound(source);
  if (sound.live_graph) {
    // The game drives a live graph, so a trial shows only whether it runs.
    file.peak = measure(*openGraph(sound.live_graph, kLiveGraphTrialFrames)).peak;
    file.rate_hz = kGraphRateHz;
    file.channels = 1;
    return;
  }
  Decoder& decoder = *sound.decoder;
  file.rate_hz = decoder.format().rate_hz;
  file.channels = decoder.format().file_channels;
  const Levels levels = measure(decoder);
  file.frames = decoder.position();
  file.peak = levels.peak;
  if (!decoder.warning().empty()) warn(file, decoder.warning(), kCureByCopying);
  judgeLevels(levels, file);
  judgeLoop(settings, file);
}

void fail(CheckedFile& file, std::string cause, std::string cure) {
  file.status = CheckedFile::Status::error;
  file.problems.push_back({std::move(cause), std::move(cure)});
}

}  // namespace

void checkSound(const SoundSource& source, const GroupSettings& settings, CheckedFile& file) {
  try {
    examine(source, settings, file);
  } catch (const Unplayable& error) {
    fail(file, error.what(), error.cure());
  } catch (const std::bad_alloc&) {
    fail(file, "needs more memory than there is", "make it smaller");
  } catch (const std::exception& error) {
    fail(file, error.what(), source.is_graph ? "correct the graph" : kCureByCopying);
  }
}

void warn(CheckedFile& file, std::string cause, std::string cure) {
  file.status = std::max(file.status, CheckedFile::Status::warning);
  file.problems.push_back({std::move(cause), std::move(cure)});
}

}  // namespace earshot
