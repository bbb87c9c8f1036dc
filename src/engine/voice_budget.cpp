#include "engine/voice_budget.hpp"

#include "base/wall_clock.hpp"

namespace earshot {
namespace {

/// About twice what a current processor takes. The mixer's LoadMeter corrects for the machine.
constexpr float kSecondsPerVoiceFrame = 1e-9F;
/// Recordings cost so little that graphs should never crowd them out.
constexpr float kGraphsShare = 0.85F;

bool isStronger(const Candidate& a, const Candidate& b) { return a.rank > b.rank; }

/// Times a copy of the graph. The best of a few tries leaves out cold caches and preemption.
float measureLoad(const std::shared_ptr<const Graph>& graph) {
  GraphPlayer player(graph, 0);
  std::array<float, 128> block{};
  double best_seconds = 1;
  for (int tries = 0; tries < 4; ++tries) {
    const WallClock::time_point began = WallClock::now();
    if (player.render(block) == 0 && tries > 0) break;
    best_seconds = std::min(best_seconds, secondsSince(began));
  }
  return static_cast<float>(best_seconds * kGraphRateHz / block.size());
}

/// What computing a voice's samples takes; nothing for a recording.
float graphLoadOf(const Voice& voice) {
  SoundFile& file = *voice.file;
  if (!file.live_graph) return 0;
  if (!file.graph_load) file.graph_load = measureLoad(file.live_graph);
  return *file.graph_load * voice.playhead.speed;
}

}  // namespace

std::size_t VoiceBudget::choose(std::span<Candidate> candidates, std::size_t max_voices,
                                float affordable_load, int rate_hz, double now) {
  if (candidates.size() > max_voices) {
    const auto cut = candidates.begin() + static_cast<std::ptrdiff_t>(max_voices);
    std::nth_element(candidates.begin(), cut, candidates.end(), isStronger);
    candidates = candidates.first(max_voices);
  }
  shed_voices_ = 0;
  if (affordable_load == 0) return candidates.size();

  const float voice_load = kSecondsPerVoiceFrame * static_cast<float>(rate_hz);
  float graphs_load = 0;
  std::size_t streams = 0;
  for (const Candidate& candidate : candidates) {
    graphs_load += graphLoadOf(*candidate.voice);
    if (candidate.voice->file->isStreamed()) ++streams;
  }
  if (streams_.isDue(now))
    streams_.update(now, std::min(streams, streams_.limit()), loader_.longestWaitSeconds());
  expected_load_ = graphs_load + voice_load * static_cast<float>(candidates.size());
  if (expected_load_ <= affordable_load && graphs_load <= kGraphsShare * affordable_load &&
      streams <= streams_.limit())
    return candidates.size();
  return shed(candidates, affordable_load, voice_load);
}

// From the strongest down. One that does not fit is passed over, so that cheaper ones still play.
std::size_t VoiceBudget::shed(std::span<Candidate> candidates, float affordable_load,
                              float voice_load) {
  std::sort(candidates.begin(), candidates.end(), isStronger);
  std::size_t kept = 0;
  std::size_t streams = 0;
  float graphs_load = 0;
  expected_load_ = 0;
  for (Candidate& candidate : candidates) {
    const float graph_load = graphLoadOf(*candidate.voice);
    const float load = voice_load + graph_load;
    if (expected_load_ + load > affordable_load) continue;
    if (graph_load > 0 && graphs_load + load > kGraphsShare * affordable_load) continue;
    if (candidate.voice->file->isStreamed() && ++streams > streams_.limit()) continue;
    expected_load_ += load;
    if (graph_load > 0) graphs_load += load;
    std::swap(candidates[kept++], candidate);
  }
  shed_voices_ = candidates.size() - kept;
  return kept;
}

}  // namespace earshot
