#include "cli/outcome.hpp"

#include "cli/console.hpp"

#include <nlohmann/json.hpp>

namespace earshot::cli {
namespace {

using Json = nlohmann::ordered_json;

template <class T>
Json valueOrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace

void Outcome::noteEnd(const Event& event) {
  if (event.reason != EndReason::not_found) file = event.name;
  started_seconds = event.started_seconds;
  ended_seconds = event.seconds;
  reason = event.reason;
}

void Outcome::noteStillLive(const SoundInfo& info) {
  file = info.file;
  started_seconds = info.started_seconds;
}

bool isFailure(EndReason reason) {
  return reason == EndReason::not_found || reason == EndReason::cannot_decode ||
         reason == EndReason::bad_argument;
}

void printOutcomesAsJson(const std::vector<Outcome>& outcomes) {
  Json sounds = Json::array();
  for (const Outcome& outcome : outcomes) {
    sounds.push_back({{"id", valueOrNull(outcome.id)},
                      {"file", outcome.file.empty() ? Json() : Json(outcome.file)},
                      {"started", valueOrNull(outcome.started_seconds)},
                      {"ended", valueOrNull(outcome.ended_seconds)},
                      {"reason", outcome.reason ? Json(toString(*outcome.reason)) : Json()}});
  }
  printJson({{"sounds", std::move(sounds)}});
}

}  // namespace earshot::cli
