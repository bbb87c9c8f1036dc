#pragma once

#include "engine/active_voices.hpp"
#include "engine/event_queue.hpp"
#include "engine/rooms.hpp"
#include "engine/voice_selector.hpp"

namespace earshot {

/// What games ask for every frame. Its size goes with what is heard, not with what is live.
struct Snapshot {
  /// An AudibleSound whose texts are the engine's, which never change or move them.
  struct Sound {
    std::uint64_t id = 0;
    const std::string* name = nullptr;
    const std::string* bus = nullptr;
    float gain = 0;
    Direction direction{};
    Level level = Level::crowd;
    bool is_positional = false;
  };

  double seconds = 0;
  Stats stats;
  Surroundings surroundings;
  std::vector<Sound> sounds;

  /// Loudest first.
  [[nodiscard]] std::vector<AudibleSound> audibleSounds() const;
};

/// Answers questions. It changes nothing.
class Inspector {
 public:
  struct Parts {
    const VoiceStates& voices;
    const ActiveVoices& active;
    const VoiceSelector& selector;
    const Timeline& timeline;
    const Buses& buses;
    const Spatializer& spatializer;
    const Acoustics& acoustics;
    const Rooms& rooms;
    const AudioCache& cache;
    const EventQueue& events;
  };

  explicit Inspector(const Parts& parts) : parts_(parts) {}

  [[nodiscard]] float listenerGain() const { return parts_.spatializer.listener_gain; }
  [[nodiscard]] SoundInfo soundInfo(std::uint64_t id) const;
  [[nodiscard]] std::vector<SoundInfo> listSounds() const;
  [[nodiscard]] std::optional<BusInfo> busInfo(std::string_view name) const;
  /// Overwrites it, and allocates only if it must grow.
  void takeSnapshot(Snapshot& snapshot) const;

 private:
  [[nodiscard]] SoundInfo infoOf(const Voice& voice) const;
  void addArrival(const Voice& voice, SoundInfo& info) const;
  [[nodiscard]] Silence silenceOf(const Voice& voice) const;

  const Parts parts_;
};

}  // namespace earshot
