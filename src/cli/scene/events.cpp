#include "cli/scene/events.hpp"

#include <algorithm>
#include <array>

#include "cli/scene/values.hpp"

namespace earshot::cli {
namespace {

constexpr double kLatestSeconds = 1e6;
/// A scheduled sound needs 0.15 s of notice, and the manager may take a tick to hear of it.
constexpr double kExactLeadSeconds = 0.17;

using Reader = Action (*)(const EventSource&);

struct Entry {
  const Setting* table = nullptr;
  Reader read = nullptr;
  double at = 0;
  std::size_t play = 0;

  [[nodiscard]] bool plays() const { return read == readPlay || read == readCrossfade; }
};

Reader chooseReader(const Setting& verb) {
  constexpr std::array kReaders{readPlay,   readCrossfade, readStop,    readPause,    readResume,
                                readFade,   readSet,       readSeek,    readSend,     readBus,
                                readDuck,   readLimit,     readCluster, readListener, readRoom,
                                readBlocks, readWalls};
  return kReaders[verb.choice({"play", "crossfade", "stop", "pause", "resume", "fade", "set",
                               "seek", "send", "bus", "duck", "limit", "cluster", "listener",
                               "reverb", "blocks", "walls"})];
}

/// Puts the events in order of time, and numbers the play events in the order of the file.
std::vector<Entry> listEntries(const std::vector<Setting>& events, Scene& scene) {
  std::vector<Entry> entries;
  for (const Setting& table : events) {
    Entry entry{&table, chooseReader(table.require("do")), 0, scene.play_ids.size()};
    readKey(table, "at", entry.at, 0, kLatestSeconds);
    if (entry.at > scene.seconds) ++scene.late_events;
    if (entry.plays()) scene.play_ids.push_back(findKey<std::string>(table, "id"));
    entries.push_back(entry);
  }
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.at < b.at; });
  return entries;
}

std::string knownBus(const Setting& name, const std::set<std::string>& buses) {
  std::string bus = foldCase(name.text());
  if (!buses.contains(bus)) {
    name.fail("names no bus: " + inQuotes(name.text()) +
              "; use master, sfx, music, ambient or ui, or add it by a bus event with a parent");
  }
  return bus;
}

/// A scene's own buses exist from its start, wherever their events stand.
std::set<std::string> listBuses(const std::vector<Entry>& entries, Scene& scene) {
  std::set<std::string> buses{"master", "sfx", "music", "ambient", "ui"};
  for (const Entry& entry : entries) {
    const Setting* parent = entry.table->find("parent");
    if (entry.read != readBus || parent == nullptr) continue;
    const Setting& name = entry.table->require("bus");
    scene.buses.push_back({foldCase(name.text()), knownBus(*parent, buses)});
    if (!buses.insert(scene.buses.back().name).second) name.fail("names a bus that exists already");
  }
  return buses;
}

}  // namespace

std::size_t EventSource::playAt(std::string_view key) const {
  const Setting& id = table.require(key);
  const auto found = plays_by_id.find(id.text());
  if (found == plays_by_id.end()) id.fail("names no earlier play event: " + inQuotes(id.text()));
  return found->second;
}

std::string EventSource::busAt(std::string_view key) const {
  return knownBus(table.require(key), buses);
}

void readEvents(const std::vector<Setting>& events, Scene& scene) {
  const std::vector<Entry> entries = listEntries(events, scene);
  const std::set<std::string> buses = listBuses(entries, scene);
  TextMap<std::size_t> plays_by_id;
  std::size_t boxes = 0;
  for (const Entry& entry : entries) {
    const Setting& table = *entry.table;
    Action action = entry.read({table, entry.at, entry.play, plays_by_id, buses});
    const double lead = findKey<bool>(table, "exact").value_or(false) ? kExactLeadSeconds : 0;
    scene.actions.push_back({std::max(0.0, entry.at - lead), std::move(action)});

    if (entry.plays() && scene.play_ids[entry.play]) {
      plays_by_id[*scene.play_ids[entry.play]] = entry.play;
    }
    if (entry.read == readBlocks && ++boxes > BlockWorld::kMaxBoxes) {
      table.fail("is past the limit of " + std::to_string(BlockWorld::kMaxBoxes) + " boxes");
    }
  }
  std::stable_sort(scene.actions.begin(), scene.actions.end(),
                   [](const Scene::TimedAction& a, const Scene::TimedAction& b) {
                     return a.seconds < b.seconds;
                   });
}

}  // namespace earshot::cli
