#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "earshot/sound_manager.hpp"
#include "library/pack.hpp"

namespace earshot {

class Mount;

/// The packs that a game has added, in order. Any thread may call; scans run on the calling thread.
class PackSet {
 public:
  /// `publish` gets the whole list after each change, in order, and must not call back. `log` may.
  /// With `watch`, a thread looks for changes on the disk.
  PackSet(std::function<void(PackList)> publish, std::function<void(std::string)> log, bool watch);
  PackSet(const PackSet&) = delete;
  PackSet& operator=(const PackSet&) = delete;
  ~PackSet();

  /// Adds a folder or a zip. A path that was added before moves to the top.
  bool add(const std::filesystem::path& pack, PackRole role);
  /// Adds each folder and zip in `folder`, in name order. A broken one is logged and left out.
  bool addFolder(const std::filesystem::path& folder, PackRole role);
  bool remove(const std::filesystem::path& path);
  /// Lists every pack anew. One that cannot be read just now keeps its last listing.
  void reload();

 private:
  using MountPtr = std::shared_ptr<const Mount>;

  bool mount(const std::filesystem::path& path, PackRole role, bool holds_packs);
  void rescan(bool renew_all);
  void watchForChanges();
  void publishLocked() const;

  std::function<void(PackList)> publish_;
  std::function<void(std::string)> log_;
  bool watch_;

  std::mutex mutex_;  ///< Never held while the disk is read.
  std::vector<MountPtr> mounts_;
  std::atomic<bool> stopping_ = false;
  std::condition_variable stop_signal_;
  std::thread watcher_;
};

}  // namespace earshot
