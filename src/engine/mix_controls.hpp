#pragma once

#include "base/message_log.hpp"
#include "engine/rooms.hpp"
#include "engine/spatializer.hpp"

namespace earshot {

/// The calls on the listener, the buses and the reverb. They check their own arguments.
class MixControls {
 public:
  MixControls(Buses& buses, Spatializer& spatializer, Rooms& rooms, MessageLog& log)
      : buses_(buses), spatializer_(spatializer), rooms_(rooms), log_(log) {}

  void setListener(const Vec3& position, const Vec3& velocity, const Vec3& forward, const Vec3& up);
  void setListenerGain(float gain);
  void addBus(std::string_view name, std::string_view parent_name);
  void setBusGain(std::string_view name, float gain, float ramp_seconds);
  void setBusFlag(std::string_view name, bool BusInfo::*flag, bool value);
  void duckBus(std::string_view name, std::string_view trigger_name, const Ducking& ducking);
  void setReverb(const std::optional<Reverb>& reverb);

  /// Logs a name that is unknown.
  [[nodiscard]] std::optional<BusId> findBus(std::string_view name);

 private:
  Buses& buses_;
  Spatializer& spatializer_;
  Rooms& rooms_;
  MessageLog& log_;
};

}  // namespace earshot
