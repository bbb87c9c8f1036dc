#pragma once

#include <optional>
#include <vector>

#include "base/text.hpp"
#include "earshot/insight.hpp"
#include "earshot/sound_spec.hpp"

namespace earshot {

using BusId = std::uint16_t;

struct Bus {
  // Worked out each tick, with the ancestors'.
  double time = 0;  ///< Its clock, which stands still while it is paused.
  float total_gain = 1;
  bool is_frozen = false;
  bool is_sounding = false;

  BusInfo settings;
  const std::string* name = nullptr;  ///< It never moves.
  BusId parent = 0;
  double paused_seconds = 0;
  float ramp_from = 1;
  double ramp_start = 0;
  double ramp_seconds = 0;

  [[nodiscard]] float gainAt(double now) const;
};

/// The tree of buses. A voice looks at its own bus when it needs to, so no change here visits
/// voices. A parent comes before its children.
class Buses {
 public:
  static constexpr BusId kMaster = 0;
  static constexpr BusId kSfx = 1;
  static constexpr BusId kMusic = 3;
  static constexpr std::size_t kMaxBuses = 1024;

  Buses();

  [[nodiscard]] std::optional<BusId> find(std::string_view name) const;
  [[nodiscard]] std::size_t size() const { return buses_.size(); }
  [[nodiscard]] Bus& operator[](BusId bus) { return buses_[bus]; }
  [[nodiscard]] const Bus& operator[](BusId bus) const { return buses_[bus]; }
  [[nodiscard]] bool isWithin(BusId bus, BusId ancestor) const;

  /// As set on it or an ancestor, which takes effect in the next tick.
  [[nodiscard]] bool isPaused(BusId bus) const;

  BusId add(std::string_view name, BusId parent);
  void setGain(BusId id, float gain, double ramp_seconds);
  void setDucking(BusId bus, BusId trigger, const Ducking& ducking);

  /// The audio clock.
  [[nodiscard]] double now() const { return now_; }
  /// Moves the clocks on.
  void advance(double now);
  /// Applies pauses, and works out the gains that the coming ramp shall reach.
  void update();

 private:
  struct Duck {
    BusId bus = 0;
    BusId trigger = 0;
    Ducking settings{};
    float depth_db = 0;  ///< At present.
  };

  void updateDucks();

  std::vector<Bus> buses_;
  TextMap<BusId> ids_;
  std::vector<Duck> ducks_;
  double now_ = 0;
  double updated_at_ = 0;
};

}  // namespace earshot
