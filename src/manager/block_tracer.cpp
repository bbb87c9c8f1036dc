#include "manager/block_tracer.hpp"

#include "manager/core.hpp"
#include "space/occlusion_tracer.hpp"

namespace earshot {

void BlockTracer::setLookup(BlockLookup lookup) {
  const std::lock_guard lock(mutex_);
  const bool is_on = static_cast<bool>(lookup);
  lookup_ = is_on ? std::make_shared<const BlockLookup>(std::move(lookup)) : nullptr;
  is_on_ = is_on;
  core_.post([is_on](Engine& engine) { engine.part<Acoustics>().setTracing(is_on); });
}

// A step never waits: if another is tracing, that one does the work.
void BlockTracer::tryTrace(std::uint64_t last_id) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || is_tracing_ || !lookup_) return;
  const Vec3 listener = listener_.position() * nodes_per_unit_;
  listJobs(last_id, listener);

  is_tracing_ = true;
  const std::shared_ptr<const BlockLookup> lookup = lookup_;
  try {
    trace(*lookup, listener);
  } catch (const std::exception& error) {
    core_.log().error(std::string("the block lookup threw: ") + error.what());
  } catch (...) {
    core_.log().error("the block lookup threw");
  }
  is_tracing_ = false;
}

// A new sound's own curve is not known here, so it is taken to have the default one.
void BlockTracer::listJobs(std::uint64_t last_id, const Vec3& listener) {
  published_jobs_.read([&](const std::vector<TraceJob>& jobs) { jobs_ = jobs; });
  const std::uint64_t first = std::max(last_seen_id_, last_id - std::min(last_id, kNotes)) + 1;
  last_seen_id_ = last_id;
  for (std::uint64_t id = first; id <= last_id; ++id) {
    const Note& note = new_sounds_[id % kNotes];
    if (note.id() != id || !isInWorld(note.position())) continue;
    const Vec3 position = note.position() * nodes_per_unit_;
    const float gain = distanceGain({}, static_cast<float>(length(position - listener)));
    jobs_.push_back({id, position, traceUrgency(gain)});
  }
}

void BlockTracer::trace(const BlockLookup& lookup, const Vec3& listener) {
  int room_lookups = lookups_per_step_ / 4;
  int lookups = lookups_per_step_ - room_lookups;
  room_.probe(lookup, listener, room_lookups);
  core_.post(
      [reverb = room_.reverb()](Engine& engine) { engine.part<Acoustics>().setRoom(reverb); });

  const auto lessUrgent = [](const TraceJob& a, const TraceJob& b) {
    return a.urgency < b.urgency;
  };
  std::make_heap(jobs_.begin(), jobs_.end(), lessUrgent);
  for (auto end = jobs_.end(); end != jobs_.begin();
       std::pop_heap(jobs_.begin(), end--, lessUrgent)) {
    const TraceJob& job = jobs_.front();
    if (job.urgency <= 0 || maxOcclusionLookups(listener, job.position) > lookups) break;
    const Occlusion occlusion = traceOcclusion(lookup, listener, job.position, lookups);
    core_.post([id = job.id, occlusion](Engine& engine) {
      engine.part<VoiceControls>().setTraced(id, occlusion);
    });
  }
}

}  // namespace earshot
