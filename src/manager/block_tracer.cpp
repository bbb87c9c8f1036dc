#include "manager/block_tracer.hpp"

#include "manager/core.hpp"
#include "space/occlusion_tracer.hpp"

namespace earshot {

void BlockTracer::setLookup(BlockLookup lookup) {
  const std::lock_guard lock(mutex_);
  const bool is_on = static_cast<bool>(lookup);
  lookup_ = is_on ? std::make_shared<const BlockLookup>(std::move(lookup)) : nullptr;
  is_on_ = is_on;
  core_.post([is_on](Engine& engine) { engine.acoustics().setTracing(is_on); });
}

// A step never waits: if another is tracing, or the engine is in a tick, the next one does it.
void BlockTracer::tryTrace() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || is_tracing_ || !lookup_) return;
  Vec3 listener;
  const bool has_jobs = core_.tryAsk([&](const Engine& engine) {
    listener = engine.listenerPosition();
    engine.listTraceJobs(jobs_);
  });
  if (!has_jobs) return;

  is_tracing_ = true;
  const std::shared_ptr<const BlockLookup> lookup = lookup_;
  try {
    trace(*lookup, listener);
  } catch (const std::exception& error) {
    core_.log().add(std::string("the block lookup threw: ") + error.what());
  } catch (...) {
    core_.log().add("the block lookup threw");
  }
  is_tracing_ = false;
}

void BlockTracer::trace(const BlockLookup& lookup, const Vec3& listener) {
  int room_lookups = lookups_per_step_ / 4;
  int lookups = lookups_per_step_ - room_lookups;
  room_.probe(lookup, listener, room_lookups);
  core_.post([reverb = room_.reverb()](Engine& engine) { engine.acoustics().setRoom(reverb); });

  const auto lessUrgent = [](const TraceJob& a, const TraceJob& b) {
    return a.urgency < b.urgency;
  };
  std::make_heap(jobs_.begin(), jobs_.end(), lessUrgent);
  for (auto end = jobs_.end(); end != jobs_.begin();
       std::pop_heap(jobs_.begin(), end--, lessUrgent)) {
    const TraceJob& job = jobs_.front();
    if (job.urgency <= 0 || maxOcclusionLookups(listener, job.position) > lookups) break;
    const Occlusion occlusion = traceOcclusion(lookup, listener, job.position, lookups);
    core_.post([id = job.id, occlusion](Engine& engine) { engine.setTraced(id, occlusion); });
  }
}

}  // namespace earshot
