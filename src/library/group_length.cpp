#include "library/group_length.hpp"

#include "base/timing.hpp"

namespace earshot {

GroupLength::GroupLength(const Group* group) {
  if (!group) return;
  for (const auto& [file, weight] : group->members) {
    if (file->state != SoundFile::State::ready) {
      unread_.push_back(file->source);
    } else if (file->live_graph) {
      add(*file->live_graph);
    } else {
      add(file->seconds());
    }
  }
}

void GroupLength::add(const Graph& graph) {
  if (const auto frames = graph.frames()) add(toSeconds(*frames, kGraphRateHz));
}

std::optional<double> GroupLength::measure(MessageLog& log) {
  for (const auto& source : unread_) {
    try {
      const auto [decoder, live_graph] = openSound(*source);
      decoder ? add(toSeconds(decoder->format().frames, decoder->format().rate_hz))
              : add(*live_graph);
    } catch (const std::exception& error) {
      log.error(source->label + ": " + error.what());
    }
  }
  return seconds_;
}

}  // namespace earshot
