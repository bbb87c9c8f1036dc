#pragma once

#include "earshot/sound_manager.hpp"

namespace earshot {

/// Makes footsteps from the distance that one character covers on the ground. One thread at a
/// time; the manager must outlive it.
class EARSHOT_API Walker {
 public:
  /// Distances are in the game's units.
  struct Settings {
    double stride = 1.6;                  ///< Between two steps.
    double teleport = 4;                  ///< A longer move in one update is no walk.
    SoundSpec spec{.name = "footstep_"};  ///< The surface is appended to its name.
  };

  explicit Walker(SoundManager& sound);
  Walker(SoundManager& sound, Settings settings);

  /// Call each frame with where the feet really are. Returns the step it played, if any.
  SoundHandle update(const Vec3& feet, bool on_ground, std::string_view surface);

 private:
  SoundManager& sound_;
  Settings settings_;
  std::optional<Vec3> last_on_ground_;
  Vec3 counted_to_{};
  double covered_ = 0;
};

/// One looping sound whose pitch and gain follow a speed. One thread at a time; the manager must
/// outlive it.
class EARSHOT_API Motor {
 public:
  struct Settings {
    double top_speed = 20;  ///< In the game's units a second.
    float idle_pitch = 0.7F;
    float top_pitch = 2.2F;
    float idle_gain = 0.5F;
    float top_gain = 1;
    float release_seconds = 0.3F;  ///< How long it takes to fall silent when it is off.
    SoundSpec spec{.name = "motor"};
  };

  explicit Motor(SoundManager& sound);
  Motor(SoundManager& sound, Settings settings);
  Motor(const Motor&) = delete;
  Motor& operator=(const Motor&) = delete;
  /// Turns it off.
  ~Motor();

  /// Call each frame. The speed is the length of the velocity.
  void update(bool on, const Vec3& position, const Vec3& velocity);
  /// A change is heard from the next `update` on; one of `spec`, once it has been off.
  [[nodiscard]] Settings& settings() { return settings_; }
  /// Its sound; empty while it is off.
  [[nodiscard]] SoundHandle handle() const { return handle_; }

 private:
  SoundManager& sound_;
  Settings settings_;
  SoundHandle handle_;
  float gain_ = 0;
};

}  // namespace earshot
