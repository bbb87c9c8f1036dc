#include "library/packs/pack_set.hpp"

#include <algorithm>
#include <chrono>

#include "base/platform.hpp"
#include "library/packs/mount.hpp"

namespace earshot {
namespace {

namespace fs = std::filesystem;

/// Leaves time to list a large pack, and still be heard within two seconds.
constexpr std::chrono::milliseconds kPollInterval{750};

/// One spelling for a path, which stays right if the game changes its working folder.
fs::path settled(const fs::path& path) {
  std::error_code error;
  fs::path whole = fs::absolute(path, error);
  if (error) return path;
  // Only the system knows where ".." leads after a link.
  if (std::find(whole.begin(), whole.end(), "..") != whole.end()) {
    if (fs::path real = fs::weakly_canonical(whole, error); !error) whole = std::move(real);
  }
  whole = whole.lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

bool haveSamePacks(const Mount& a, const Mount& b) {
  PackList of_a;
  PackList of_b;
  a.appendTo(of_a);
  b.appendTo(of_b);
  return of_a.normal == of_b.normal && of_a.fallback == of_b.fallback;
}

}  // namespace

PackSet::PackSet(std::function<void(PackList)> publish, std::function<void(std::string)> log,
                 bool watch)
    : publish_(std::move(publish)), log_(std::move(log)), watch_(watch) {
  if (watch_) watcher_ = std::thread([this] { watchForChanges(); });
}

PackSet::~PackSet() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stop_signal_.notify_all();
  if (watcher_.joinable()) watcher_.join();
}

bool PackSet::add(const fs::path& pack, PackRole role) { return mount(pack, role, false); }

bool PackSet::addFolder(const fs::path& folder, PackRole role) { return mount(folder, role, true); }

bool PackSet::remove(const fs::path& path) {
  const fs::path unwanted = settled(path);
  const std::lock_guard lock(mutex_);
  const auto removed =
      std::erase_if(mounts_, [&](const MountPtr& old) { return old->path() == unwanted; });
  if (removed > 0) publishLocked();
  return removed > 0;
}

void PackSet::reload() { rescan(true); }

bool PackSet::mount(const fs::path& path, PackRole role, bool holds_packs) {
  if (path.empty()) {
    log_("a sound pack's path is empty");
    return false;
  }
  const auto added = std::make_shared<Mount>(settled(path), role, holds_packs);
  Scan scan{.cancel = stopping_, .takes_stamps = watch_};
  added->refresh(scan);
  if (added->isReadable()) {
    const std::lock_guard lock(mutex_);
    std::erase_if(mounts_, [&](const MountPtr& old) { return old->path() == added->path(); });
    mounts_.push_back(added);
    publishLocked();
  }
  for (std::string& message : scan.messages) log_(std::move(message));
  return added->isReadable();
}

void PackSet::rescan(bool renew_all) {
  std::unique_lock lock(mutex_);
  const std::vector<MountPtr> before = mounts_;
  lock.unlock();

  Scan scan{.cancel = stopping_, .takes_stamps = watch_, .renews_all = renew_all};
  std::vector<MountPtr> after;
  for (const MountPtr& old : before) {
    const auto copy = std::make_shared<Mount>(*old);
    copy->refresh(scan);
    after.push_back(copy);
  }

  lock.lock();
  if (stopping_) return;
  bool changed = false;
  for (MountPtr& current : mounts_) {
    for (std::size_t i = 0; i < before.size(); ++i) {
      // Other scans may have ended meanwhile. A reload overrules them, but a poll gives way.
      if (renew_all ? !current->isCopyOf(*before[i]) : current != before[i]) continue;
      changed |= !haveSamePacks(*current, *after[i]);
      current = after[i];
    }
  }
  if (changed) publishLocked();
  lock.unlock();
  for (std::string& message : scan.messages) log_(std::move(message));
}

void PackSet::watchForChanges() {
  nameThread("earshot-watch");
  std::unique_lock lock(mutex_);
  while (!stop_signal_.wait_for(lock, kPollInterval, [this] { return stopping_.load(); })) {
    lock.unlock();
    rescan(false);
    lock.lock();
  }
}

void PackSet::publishLocked() const {
  PackList list;
  for (const MountPtr& mount : mounts_) mount->appendTo(list);
  publish_(std::move(list));
}

}  // namespace earshot
