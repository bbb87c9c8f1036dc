#include "engine/timeline.hpp"

#include <utility>

namespace earshot {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

double wrap(const Voice& voice, double seconds) {
  if (!voice.loops || voice.needs_seek || voice.isLiveGraph()) return seconds;
  const Clip& clip = voice.clip();
  const double start = toSeconds(clip.loop().start, clip.rateHz());
  const double end = toSeconds(clip.loop().end, clip.rateHz());
  return seconds < end ? seconds : start + std::fmod(seconds - start, end - start);
}

/// A live graph knows its own position. Its playhead counts only how long it has been suspended.
double secondsUntilFinished(const Voice& voice) {
  const Playhead& playhead = voice.playhead;
  if (voice.loops) return kNever;
  if (!voice.isLiveGraph()) return (voice.file->seconds() - playhead.seconds) / playhead.speed;
  const std::optional<std::int64_t> max_frames = voice.file->live_graph->maxFrames();
  if (voice.isActive() || !max_frames) return kNever;
  const double longest =
      std::min(kSuspendedOneShotSeconds, toSeconds(*max_frames, kGraphRateHz) / playhead.speed);
  return longest - playhead.seconds / playhead.speed;
}

double secondsUntilFaded(const Playhead& playhead) {
  return playhead.target_gain == 0 && playhead.fade_per_second > 0
             ? playhead.gain / playhead.fade_per_second
             : kNever;
}

}  // namespace

double Timeline::secondsInFile(const Voice& voice, double ahead_seconds) const {
  if (!voice.isLiveGraph())
    return wrap(voice, voice.playhead.secondsAt(now(voice) + ahead_seconds));
  return voice.graphReader() ? toSeconds(voice.graphReader()->playedFrames(), kGraphRateHz) : 0;
}

void Timeline::settle(Voice& voice) const {
  voice.playhead.settle(now(voice));
  voice.playhead.seconds = wrap(voice, voice.playhead.seconds);
}

double Timeline::secondsUntilFinish(const Voice& voice) const {
  if (!voice.playhead.is_running) return kNever;
  return voice.playhead.anchor + secondsUntilFinished(voice) - now(voice);
}

void Timeline::schedule(Voice& voice) {
  const Playhead& playhead = voice.playhead;
  if (!playhead.is_running) return forget(voice);
  const double span =
      voice.is_admitted
          ? std::max(0.0, std::min(secondsUntilFinished(voice), secondsUntilFaded(playhead)))
          : -lookahead_seconds_;
  if (span == kNever) return forget(voice);
  if (heaps_.size() <= voice.bus) heaps_.resize(buses_.size());
  Heap& heap = heaps_[voice.bus];
  if (voice.deadline == kNowhere) {
    voice.deadline = static_cast<std::uint32_t>(heap.size());
    heap.emplace_back();
  }
  place(heap, voice.deadline, {playhead.anchor + span, &voice});
}

void Timeline::forget(Voice& voice) {
  if (voice.deadline == kNowhere) return;
  Heap& heap = heaps_[voice.bus];
  const std::size_t hole = std::exchange(voice.deadline, kNowhere);
  const Deadline last = heap.back();
  heap.pop_back();
  if (hole < heap.size()) place(heap, hole, last);
}

Timeline::Due Timeline::nextDue() {
  for (std::size_t bus = 0; bus < heaps_.size(); ++bus) {
    const Heap& heap = heaps_[bus];
    const double time = buses_[static_cast<BusId>(bus)].time;
    while (!heap.empty() && heap.front().time <= time) {
      Voice& voice = *heap.front().voice;
      if (!voice.is_admitted) return {&voice};
      schedule(voice);  // Decoding may have found the file to be longer than it stated.
      if (voice.deadline == kNowhere || heap[voice.deadline].time > time) continue;
      const bool has_faded = secondsUntilFaded(voice.playhead) < secondsUntilFinished(voice);
      return {&voice, has_faded ? EndReason::faded : EndReason::finished,
              time - heap[voice.deadline].time};
    }
  }
  return {};
}

// Moves the hole up or down to where the deadline belongs, telling each voice its new place.
void Timeline::place(Heap& heap, std::size_t hole, Deadline deadline) {
  const auto fill = [&](const Deadline& with) {
    heap[hole] = with;
    with.voice->deadline = static_cast<std::uint32_t>(hole);
  };
  while (hole > 0 && heap[(hole - 1) / 2].time > deadline.time) {
    fill(heap[(hole - 1) / 2]);
    hole = (hole - 1) / 2;
  }
  for (std::size_t child = 2 * hole + 1; child < heap.size(); child = 2 * hole + 1) {
    if (child + 1 < heap.size() && heap[child + 1].time < heap[child].time) ++child;
    if (heap[child].time >= deadline.time) break;
    fill(heap[child]);
    hole = child;
  }
  fill(deadline);
}

}  // namespace earshot
