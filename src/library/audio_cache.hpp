#pragma once

#include <list>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/message_log.hpp"
#include "earshot/insight.hpp"
#include "library/sound_file.hpp"

namespace earshot {

/// Decoded audio, shared among voices and kept under a budget. The engine's thread only.
class AudioCache {
  struct Entry {
    std::shared_ptr<SoundFile> file;
    Clip* clip = nullptr;
    std::int64_t number = 0;
    std::unique_ptr<Chunk> chunk{};
    Urgency urgency{};  ///< The greatest that it has been pinned with.
    int pins = 0;
    bool is_unwanted = false;
  };
  using Entries = std::list<Entry>;

 public:
  /// Keeps one chunk in memory, from when it is loaded.
  class Pin {
   public:
    Pin(AudioCache& cache, Entries::iterator entry) : cache_(&cache), entry_(entry) {}
    Pin(Pin&& other) noexcept
        : cache_(std::exchange(other.cache_, nullptr)), entry_(other.entry_) {}
    Pin& operator=(Pin&&) = delete;
    ~Pin() {
      if (cache_) cache_->unpin(entry_);
    }

    [[nodiscard]] bool isLoaded() const { return entry_->chunk != nullptr; }

   private:
    AudioCache* cache_;
    Entries::iterator entry_;
  };

  AudioCache(Loader& loader, MessageLog& log) : loader_(loader), log_(log) {}

  /// Asks for the file's format, unless that has been done.
  void probe(const std::shared_ptr<SoundFile>& file, const Urgency& urgency);
  /// Asks for a chunk of one of a ready file's clips, unless it is there.
  [[nodiscard]] Pin pin(const std::shared_ptr<SoundFile>& file, Clip& clip, std::int64_t number,
                        const Urgency& urgency);
  /// Takes in the loader's replies. Returns whether there were any.
  bool receive();
  /// Has the next `trim` evict whatever of the file is not pinned.
  void discard(const SoundFile& file);

  /// Evicts unpinned chunks, least recently used first. Call each tick.
  void trim(std::size_t budget_bytes);
  /// Frees evicted chunks that the mixer can no longer be reading; see `MixerLink::read_epoch`.
  void sweep(std::uint64_t read_epoch);

  void addStats(Stats& stats) const;

 private:
  /// A clip's chunks are asked for one at a time, so that one decoder reads them in a row.
  struct ClipChunks {
    std::map<std::int64_t, Entries::iterator> entries;
    std::vector<std::int64_t> wanted;  ///< Some may have been evicted since.
    std::uint64_t ticket = 0;          ///< Of the request in progress, if there is one.
    std::int64_t last_asked = -1;
  };
  struct Job {
    std::shared_ptr<SoundFile> file;
    Clip* clip = nullptr;  ///< Null for a probe.
    std::int64_t number = 0;
  };

  struct Use {
    std::ptrdiff_t chunks = 0;
    bool is_streaming = false;  ///< A chunk is pinned that is not the first, or not yet loaded.
  };

  void unpin(Entries::iterator entry);
  std::uint64_t submit(LoadRequest request, Job job);
  void requestNext(const std::shared_ptr<SoundFile>& file, Clip& clip);
  void store(const Job& job, LoadReply& reply);
  [[nodiscard]] Use useOf(const SoundFile& file) const;
  void close(std::uint64_t file_id);
  void letGoOfUnused();
  void forget(const Clip& clip, std::uint64_t file_id);
  void evictOldest();

  Loader& loader_;
  MessageLog& log_;
  Entries pinned_;
  Entries unpinned_;  ///< The next to be evicted first.
  std::unordered_map<const Clip*, ClipChunks> clips_;
  std::unordered_map<std::uint64_t, Job> jobs_;
  std::map<std::uint64_t, std::weak_ptr<SoundFile>> maybe_open_;
  std::vector<std::unique_ptr<Chunk>> evicted_;
  std::vector<std::unique_ptr<Chunk>> maybe_read_;
  std::uint64_t maybe_read_epoch_ = 0;
  std::uint64_t last_ticket_ = 0;
  std::uint64_t probes_ = 0;
  std::uint64_t decoded_frames_ = 0;
  std::size_t bytes_ = 0;
  unsigned trims_ = 0;
};

}  // namespace earshot
