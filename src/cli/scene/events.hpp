#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "base/setting.hpp"
#include "base/text.hpp"
#include "cli/scene/scene.hpp"

namespace earshot::cli {

/// Fills in a scene's actions, buses and play events from its `[[event]]` tables.
void readEvents(const std::vector<Setting>& events, Scene& scene);

/// One `[[event]]`, with the names that earlier events have given.
struct EventSource {
  const Setting& table;
  double at = 0;
  std::size_t play = 0;  ///< Its place among the play events, if it is one.
  const TextMap<std::size_t>& plays_by_id;
  const std::set<std::string>& buses;

  /// The play event whose id stands under `key`.
  [[nodiscard]] std::size_t playAt(std::string_view key) const;
  /// The name under `key`, which must be that of a bus.
  [[nodiscard]] std::string busAt(std::string_view key) const;
};

// Each kind of event has one function, which checks its keys and returns what it does.

// In sound_events.cpp:
Action readPlay(const EventSource& event);
Action readCrossfade(const EventSource& event);
Action readStop(const EventSource& event);
Action readPause(const EventSource& event);
Action readResume(const EventSource& event);
Action readFade(const EventSource& event);
Action readSet(const EventSource& event);
Action readSeek(const EventSource& event);
Action readSend(const EventSource& event);

// In world_events.cpp:
Action readBus(const EventSource& event);
Action readDuck(const EventSource& event);
Action readLimit(const EventSource& event);
Action readCluster(const EventSource& event);
Action readListener(const EventSource& event);
Action readRoom(const EventSource& event);
Action readBlocks(const EventSource& event);
Action readWalls(const EventSource& event);

}  // namespace earshot::cli
