#include "base/attenuation_setting.hpp"

#include "base/text.hpp"

namespace earshot {

Attenuation readAttenuation(const Setting& table) {
  constexpr double kNearest = 0.001;
  constexpr double kFarthest = 1e9;
  constexpr double kSteepest = 100;

  Attenuation curve;
  for (const Setting& entry : table.table()) {
    if (entry.key() == "model") {
      curve.model =
          static_cast<Attenuation::Model>(entry.choice({"inverse", "linear", "inverse_square"}));
    } else if (entry.key() == "reference") {
      curve.reference = static_cast<float>(entry.number(kNearest, kFarthest));
    } else if (entry.key() == "max") {
      curve.max = static_cast<float>(entry.number(kNearest, kFarthest));
    } else if (entry.key() == "rolloff") {
      curve.rolloff = static_cast<float>(entry.number(0, kSteepest));
    } else if (entry.key() == "cutoff") {
      curve.cutoff = entry.flag();
    } else if (entry.key() == "air_absorption") {
      curve.air_absorption = entry.flag();
    } else if (entry.key() == "travel_delay") {
      curve.travel_delay = entry.flag();
    } else {
      entry.failAsUnknown("model, reference, max, rolloff, cutoff, air_absorption, travel_delay");
    }
  }
  if (curve.max <= curve.reference) {
    table.fail("needs a max (" + numberText(curve.max) + ") above its reference (" +
               numberText(curve.reference) + ")");
  }
  return curve;
}

}  // namespace earshot
