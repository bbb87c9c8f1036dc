#include "library/audio_cache.hpp"

#include <tuple>

#include "base/timing.hpp"

namespace earshot {
namespace {

void makeReady(SoundFile& file, LoadReply& reply) {
  file.state = SoundFile::State::ready;
  file.live_graph = std::move(reply.live_graph);
  if (file.live_graph) return;
  SoundFormat& format = file.format = reply.format;
  if (file.loop_start_seconds || file.loop_end_seconds) {
    format.loop = {toFrames(file.loop_start_seconds.value_or(0), format.rate_hz),
                   toFrames(file.loop_end_seconds.value_or(0), format.rate_hz)};
  }
  file.native = std::make_unique<Clip>(format, format.channels);
  if (format.channels > 1) file.mixed_down = std::make_unique<Clip>(format, 1);
}

/// A short chunk shows the true end. After a full one, there may be more than was stated.
void correctLength(SoundFile& file, std::int64_t end_frame, bool is_end) {
  if (file.has_true_length) return;
  file.has_true_length = is_end;
  const std::int64_t frames = is_end ? end_frame : std::max(file.native->frames(), end_frame + 1);
  file.clip(false).setFrames(frames);
  file.clip(true).setFrames(frames);
}

}  // namespace

void AudioCache::probe(const std::shared_ptr<SoundFile>& file, const Urgency& urgency) {
  if (file->state == SoundFile::State::probing && urgency.comesBefore(file->probe_urgency))
    loader_.hasten(file->probe_ticket, file->probe_urgency = urgency);
  if (file->state != SoundFile::State::unread) return;
  file->state = SoundFile::State::probing;
  file->id = ++probes_;
  file->probe_urgency = urgency;
  file->probe_ticket = submit({.kind = LoadRequest::Kind::probe, .urgency = urgency}, {file});
}

AudioCache::Pin AudioCache::pin(const std::shared_ptr<SoundFile>& file, Clip& clip,
                                std::int64_t number, const Urgency& urgency) {
  ClipChunks& chunks = clips_[&clip];
  const auto [found, is_new] = chunks.entries.try_emplace(number);
  if (is_new) {
    found->second = pinned_.insert(pinned_.end(), {file, &clip, number, nullptr, urgency});
    chunks.wanted.push_back(number);
  } else if (found->second->pins == 0) {
    pinned_.splice(pinned_.end(), unpinned_, found->second);
  }
  Entry& entry = *found->second;
  ++entry.pins;
  if (!entry.chunk && (is_new || urgency.comesBefore(entry.urgency))) {
    entry.urgency = urgency;
    // The clip's next chunk waits for the one in progress, which so becomes as urgent.
    chunks.ticket != 0 ? loader_.hasten(chunks.ticket, urgency) : requestNext(file, clip);
  }
  return {*this, found->second};
}

// A long recording is unlikely to come round again soon. A graph would be computed from its start.
void AudioCache::unpin(Entries::iterator entry) {
  if (--entry->pins > 0) return;
  const SoundFile& file = *entry->file;
  entry->is_unwanted =
      !entry->chunk || (file.seconds() > kKeptStreamSeconds && !file.source->is_graph);
  unpinned_.splice(entry->is_unwanted ? unpinned_.begin() : unpinned_.end(), pinned_, entry);
}

std::uint64_t AudioCache::submit(LoadRequest request, Job job) {
  request.ticket = ++last_ticket_;
  request.file_id = job.file->id;
  request.source = job.file->source;
  jobs_.emplace(request.ticket, std::move(job));
  loader_.submit(std::move(request));
  return last_ticket_;
}

void AudioCache::requestNext(const std::shared_ptr<SoundFile>& file, Clip& clip) {
  ClipChunks& chunks = clips_.at(&clip);
  std::erase_if(chunks.wanted, [&](std::int64_t number) {
    return !chunks.entries.contains(number) || clip.chunk(number);
  });
  if (chunks.wanted.empty() || file->state != SoundFile::State::ready) return;
  const auto urgencyOf = [&](std::int64_t number) { return chunks.entries.at(number)->urgency; };
  const Urgency urgency =
      urgencyOf(*std::ranges::min_element(chunks.wanted, &Urgency::comesBefore, urgencyOf));
  // Among those of that priority, reading straight on saves a seek.
  const std::int64_t number =
      *std::ranges::min_element(chunks.wanted, {}, [&](std::int64_t wanted) {
        const Urgency own = urgencyOf(wanted);
        return std::tuple(own.priority != urgency.priority, wanted != chunks.last_asked + 1,
                          own.due_seconds);
      });
  chunks.last_asked = number;
  chunks.ticket = submit({.kind = LoadRequest::Kind::chunk,
                          .urgency = urgency,
                          .format = file->format,
                          .channels = clip.channels(),
                          .first_frame = number * clip.chunkFrames(),
                          .frames = clip.chunkFrames(),
                          .trusts_jumps = file->trusts_jumps},
                         {file, &clip, number});
}

bool AudioCache::receive() {
  bool any = false;
  for (auto replies = loader_.collect(); !replies.empty(); replies = loader_.collect()) {
    any = true;
    for (LoadReply& reply : replies) {
      const Job job = std::move(jobs_.extract(reply.ticket).mapped());
      SoundFile& file = *job.file;
      maybe_open_[file.id] = job.file;
      const std::string message =
          reply.message.empty() ? "" : file.source->label + ": " + reply.message;
      if (!message.empty())
        reply.fault == LoadFault::none ? log_.warn(message) : log_.error(message);
      if (reply.fault != LoadFault::none) {
        file.state = SoundFile::State::failed;
        file.fault = reply.fault;
      } else if (job.clip) {
        store(job, reply);
      } else {
        makeReady(file, reply);
      }
    }
  }
  return any;
}

void AudioCache::store(const Job& job, LoadReply& reply) {
  job.file->has_decoded = true;
  job.file->trusts_jumps |= reply.trusts_jumps;
  decoded_frames_ += static_cast<std::uint64_t>(reply.chunk->frames);
  correctLength(*job.file, reply.end_frame, reply.chunk->frames < job.clip->chunkFrames());

  // Its voices may have gone while it was loading.
  const auto chunks = clips_.find(job.clip);
  if (chunks == clips_.end()) return;
  const auto found = chunks->second.entries.find(job.number);
  if (found != chunks->second.entries.end() && !found->second->chunk) {
    bytes_ += reply.chunk->bytes();
    job.clip->setChunk(job.number, reply.chunk.get());
    found->second->chunk = std::move(reply.chunk);
  }
  if (chunks->second.ticket != reply.ticket) return;
  chunks->second.ticket = 0;
  requestNext(job.file, *job.clip);
}

void AudioCache::discard(const SoundFile& file) {
  for (const Clip* clip : {file.native.get(), file.mixed_down.get()}) {
    const auto chunks = clips_.find(clip);
    if (chunks == clips_.end()) continue;
    for (const auto& [number, entry] : chunks->second.entries) {
      if (entry->pins > 0) continue;
      entry->is_unwanted = true;
      unpinned_.splice(unpinned_.begin(), unpinned_, entry);
    }
  }
}

AudioCache::Use AudioCache::useOf(const SoundFile& file) const {
  Use use;
  for (const Clip* clip : {file.native.get(), file.mixed_down.get()}) {
    const auto chunks = clips_.find(clip);
    if (chunks == clips_.end()) continue;
    use.chunks += std::ssize(chunks->second.entries);
    for (const auto& [number, entry] : chunks->second.entries)
      use.is_streaming |= entry->pins > 0 && (number > 0 || !entry->chunk);
  }
  return use;
}

void AudioCache::close(std::uint64_t file_id) {
  loader_.submit({.kind = LoadRequest::Kind::close, .file_id = file_id});
}

void AudioCache::letGoOfUnused() {
  // An open file cannot be replaced on Windows.
  std::erase_if(maybe_open_, [&](const auto& open) {
    const std::shared_ptr<SoundFile> file = open.second.lock();
    if (file && useOf(*file).is_streaming) return false;
    close(open.first);
    return true;
  });
  // After a reload, a file that only its chunks still know can never be asked for again.
  for (const auto& [clip, chunks] : clips_) {
    const std::shared_ptr<SoundFile>& file = chunks.entries.begin()->second->file;
    if (file.use_count() == useOf(*file).chunks) discard(*file);
  }
}

void AudioCache::trim(std::size_t budget_bytes) {
  constexpr unsigned kTrimsPerSearch = 256;
  if (++trims_ % kTrimsPerSearch == 0) letGoOfUnused();
  while (!unpinned_.empty() && (bytes_ > budget_bytes || unpinned_.front().is_unwanted)) {
    evictOldest();
  }
}

void AudioCache::forget(const Clip& clip, std::uint64_t file_id) {
  const std::uint64_t ticket = clips_.extract(&clip).mapped().ticket;
  if (ticket != 0 && loader_.cancel(ticket)) jobs_.erase(ticket);
  close(file_id);
}

void AudioCache::evictOldest() {
  Entry& entry = unpinned_.front();
  if (entry.chunk) {
    bytes_ -= entry.chunk->bytes();
    entry.clip->setChunk(entry.number, nullptr);
    evicted_.push_back(std::move(entry.chunk));
  }
  auto& entries = clips_.at(entry.clip).entries;
  entries.erase(entry.number);
  if (entries.empty()) forget(*entry.clip, entry.file->id);
  unpinned_.pop_front();
}

void AudioCache::sweep(std::uint64_t read_epoch) {
  if (read_epoch != maybe_read_epoch_) maybe_read_.clear();
  maybe_read_epoch_ = read_epoch;
  if (read_epoch % 2 == 1)
    std::move(evicted_.begin(), evicted_.end(), std::back_inserter(maybe_read_));
  evicted_.clear();
}

void AudioCache::addStats(Stats& stats) const {
  stats.audio_bytes += bytes_;
  stats.open_files = loader_.openFiles();
  stats.decoded_frames = decoded_frames_;
  stats.probes = probes_;
}

}  // namespace earshot
