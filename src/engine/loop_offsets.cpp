#include "engine/loop_offsets.hpp"

#include "engine/cluster_state.hpp"

namespace earshot {
namespace {

/// Further apart than this, two copies are heard as two sounds.
constexpr double kApartSeconds = 0.25;
/// A sine gives 0.5 and a sawtooth 0.2; the deepest rumble stays below this.
constexpr double kTonalFrom = 0.12;
/// Copies this far apart have little in common, however deep the sound.
constexpr double kUnrelatedSeconds = 0.012;

double loopSeconds(const Voice& voice) {
  return toSeconds(voice.clip().loop().end, voice.clip().rateHz());
}

bool haveOneSpeed(const Voice& a, const Voice& b) {
  return std::abs(a.playhead.speed - b.playhead.speed) < 0.002F * a.playhead.speed;
}

/// From -1 to 1. Every few samples are enough to tell.
double correlationOf(const float* a, const float* b, std::size_t frames) {
  constexpr std::size_t kStride = 5;
  float both = 0, first = 0, second = 0;
  for (std::size_t i = 0; i < frames; i += kStride) {
    both += a[i] * b[i];
    first += a[i] * a[i];
    second += b[i] * b[i];
  }
  return both / (std::sqrt(first) * std::sqrt(second) + 1e-20F);
}

/// Whether it resembles itself at long and unrelated offsets.
bool isTonal(const Chunk& chunk, int rate_hz) {
  constexpr int kOffsets = 24;
  const auto half = static_cast<std::size_t>(std::min<std::int64_t>(chunk.frames, rate_hz) / 2);
  const auto frames = static_cast<double>(half);
  Random random(0);
  double sum = 0;
  for (int i = 0; i < kOffsets; ++i) {
    const auto offset = static_cast<std::size_t>(random.between(frames / 8, frames));
    sum += std::pow(correlationOf(chunk.channel(0), chunk.channel(0) + offset, half), 2);
  }
  return sum > kTonalFrom * kOffsets;
}

/// Between two runs of a graph: their noise differs, but their oscillators are in step.
float correlationOfRuns(SoundFile& file) {
  if (!file.run_correlation) {
    std::array<std::array<float, 2048>, 2> runs{};
    GraphPlayer(file.live_graph, 1).render(runs[0]);
    GraphPlayer(file.live_graph, 2).render(runs[1]);
    file.run_correlation = static_cast<float>(
        std::max(0.0, correlationOf(runs[0].data(), runs[1].data(), runs[0].size())));
  }
  return *file.run_correlation;
}

/// How far apart two copies may be and still resemble each other: long for a boom, short for a
/// hiss.
double likenessSeconds(const Voice& voice) {
  constexpr double kUsualSeconds = 0.003;
  SoundFile& file = *voice.file;
  if (const Chunk* chunk =
          file.likeness_seconds || file.live_graph ? nullptr : voice.clip().chunk(0)) {
    const auto frames =
        static_cast<std::size_t>(std::min<std::int64_t>(chunk->frames, file.format.rate_hz) / 2);
    std::size_t offset = 1;
    while (offset < frames &&
           correlationOf(chunk->channel(0), chunk->channel(0) + offset, frames) > 0.5)
      offset += offset / 2 + 1;
    file.likeness_seconds =
        std::min(kUnrelatedSeconds, 2.0 * static_cast<double>(offset) / file.format.rate_hz);
  }
  return file.likeness_seconds.value_or(kUsualSeconds);
}

bool haveSameParameters(const Voice& a, const Voice& b) {
  static const GraphState none;
  return (a.extras ? a.extras->graph : none).parameters ==
         (b.extras ? b.extras->graph : none).parameters;
}

}  // namespace

bool LoopOffsets::place(Voice& voice, std::span<Voice* const> playing) {
  if (!voice.loops || voice.is_exact || voice.isLiveGraph() || voice.clip().loop().start > 0)
    return true;
  const auto twin = std::ranges::find_if(playing, [&](const Voice* other) {
    return other->file == voice.file && haveOneSpeed(voice, *other);
  });
  if (twin != playing.end()) {
    if (!voice.file->is_tonal) measureTonality(**twin);
    if (!voice.file->is_tonal) return false;
    if (*voice.file->is_tonal) {
      const Playhead& other = (*twin)->playhead;
      if ((*twin)->state() != VoiceState::playing && !(*twin)->was_heard) return false;
      // Its anchor may lie a little ahead.
      moveTo(voice, loopSeconds(voice) + other.seconds +
                        (timeline_.now(voice) - other.anchor) * other.speed);
      voice.playhead.is_untouched = false;
      return true;
    }
  }
  moveApart(voice, playing);
  return true;
}

void LoopOffsets::measureTonality(const Voice& voice) const {
  const Clip& clip = voice.clip();
  const std::int64_t frame = toFrames(timeline_.secondsInFile(voice), clip.rateHz());
  if (const Chunk* chunk = clip.chunk(std::min(frame, clip.frames() - 1) / clip.chunkFrames()))
    voice.file->is_tonal = isTonal(*chunk, clip.rateHz());
}

// One that is too near another goes to somewhere in the middle of the widest gap.
void LoopOffsets::moveApart(Voice& voice, std::span<Voice* const> playing) {
  const double length = loopSeconds(voice);
  const double own = timeline_.secondsInFile(voice);
  distances_.clear();
  for (const Voice* other : playing) {
    if (other->file == voice.file)
      distances_.push_back(std::fmod(timeline_.secondsInFile(*other) - own + length, length));
  }
  if (distances_.empty()) return;
  std::ranges::sort(distances_);
  const double enough = std::min(kApartSeconds, length / (2 * kClusterVoices));
  if (distances_.front() > enough && distances_.back() < length - enough) return;

  distances_.push_back(distances_.front() + length);
  const auto gapAfter = [&](std::size_t i) { return distances_[i + 1] - distances_[i]; };
  std::size_t widest = 0;
  for (std::size_t i = 1; i + 1 < distances_.size(); ++i) {
    if (gapAfter(i) > gapAfter(widest)) widest = i;
  }
  // On a whole frame, a sound at the output's rate needs no resampling.
  const int rate_hz = voice.clip().rateHz();
  const double seconds = own + distances_[widest] + random_.between(0.35, 0.65) * gapAfter(widest);
  moveTo(voice, toSeconds(toFrames(seconds, rate_hz), rate_hz));
}

void LoopOffsets::moveTo(Voice& voice, double seconds) {
  timeline_.change(voice, [&](Playhead& playhead) {
    playhead.seconds = std::fmod(seconds, loopSeconds(voice));
  });
}

float correlationOf(const Voice& a, double a_seconds, const Voice& b, double b_seconds) {
  const double apart = std::abs(a_seconds - b_seconds);
  if (apart >= kUnrelatedSeconds || a.file != b.file) return 0;
  const auto by_offset = static_cast<float>(std::max(0.0, 1 - apart / likenessSeconds(a)));
  if (!a.isLiveGraph()) return by_offset;
  return haveSameParameters(a, b) ? by_offset * correlationOfRuns(*a.file) : 0;
}

}  // namespace earshot
