#pragma once

#include "engine/active_voices.hpp"
#include "engine/admission.hpp"
#include "engine/event_queue.hpp"
#include "engine/play_request.hpp"
#include "engine/preloads.hpp"
#include "engine/voice_budget.hpp"
#include "engine/voice_table.hpp"
#include "space/spatial_index.hpp"

namespace earshot {

/// All playback state and logic. It owns no thread, reads no clock and knows no device; one thread
/// at a time calls it. The calls mirror SoundManager's, and check their own arguments. They change
/// only the engine: the mixer hears of it in `tick`.
class Engine {
 public:
  /// The config must be valid and have a seed.
  Engine(const Config& config, Loader& loader, MessageLog& log, EventQueue& events);

  // engine.cpp: the tick.

  /// Sets the audio clock, for the calls and the tick that follow.
  void advance(double now);
  /// `frame` is the mixer's clock. Without a mixer, all sounds are virtual.
  void tick(MixerControl* mixer, std::int64_t frame);
  /// While closed, every sound ramps out and goes virtual, and new ones wait.
  void setOutputClosed(bool is_closed) { is_output_closed_ = is_closed; }
  /// Call once the mixer has been destroyed.
  void dropMixer();
  /// Whether there is no sound, not even one that is ramping out.
  [[nodiscard]] bool isIdle() const { return voices_.size() == 0 && active_.isEmpty(); }

  // engine_lifecycle.cpp: how sounds begin and end.

  void play(const PlayRequest& request, std::string_view name, std::string_view bus);
  void stop(std::uint64_t id);
  void stopBus(std::string_view name);

  // engine_crossfades.cpp

  void crossfade(std::uint64_t old_id, PlayRequest next, std::string_view name,
                 std::string_view bus, float seconds);

  // engine_controls.cpp: a playing sound.

  void fade(std::uint64_t id, float step, float gain);
  void move(std::uint64_t id, const Vec3& position, const Vec3& velocity);
  void setGain(std::uint64_t id, float gain);
  void setPitch(std::uint64_t id, float pitch);
  void setLoop(std::uint64_t id, bool loops);
  void setCone(std::uint64_t id, const Cone& cone);
  void setPaused(std::uint64_t id, bool is_paused);
  void seek(std::uint64_t id, double seconds);
  void setParameter(std::uint64_t id, std::string_view name, float value);
  void sendEvent(std::uint64_t id, std::string_view name);
  void setOcclusion(std::uint64_t id, const std::optional<Occlusion>& occlusion);
  void setTraced(std::uint64_t id, const Occlusion& occlusion);

  // engine_settings.cpp: the listener, buses and groups.

  void setListener(const Vec3& position, const Vec3& velocity, const Vec3& forward, const Vec3& up);
  void setListenerGain(float gain);
  void addBus(std::string_view name, std::string_view parent);
  void setBusGain(std::string_view name, float gain, float ramp_seconds);
  void setBusFlag(std::string_view name, bool BusInfo::*flag, bool value);
  void duckBus(std::string_view name, std::string_view trigger_name, const Ducking& ducking);
  void setGroupLimit(std::string_view group, const GroupLimit& limit);
  void setPreloaded(std::string_view name, bool is_preloaded);
  void setReverb(const std::optional<Reverb>& reverb);
  [[nodiscard]] Catalog& catalog() { return catalog_; }
  [[nodiscard]] Acoustics& acoustics() { return acoustics_; }

  // engine_insight.cpp: questions.

  [[nodiscard]] double now() const { return now_; }
  [[nodiscard]] const Vec3& listenerPosition() const { return hearing_.listener.position(); }
  [[nodiscard]] float listenerGain() const { return hearing_.listener_gain; }
  [[nodiscard]] SoundInfo soundInfo(std::uint64_t id) const;
  [[nodiscard]] std::vector<SoundInfo> listSounds();
  [[nodiscard]] std::optional<BusInfo> busInfo(std::string_view name) const;
  [[nodiscard]] Stats stats();
  /// The sounds in earshot that block acoustics apply to, new ones included.
  void listTraceJobs(std::vector<TraceJob>& jobs) const;

 private:
  struct Crossfade {
    std::uint64_t old_id = 0;
    std::uint64_t new_id = 0;
    float seconds = 0;
  };

  void select(MixerControl& mixer);
  [[nodiscard]] Reverb audibleReverb() const;
  void makeVirtual(Voice& voice);
  void addToIndex(Voice& voice);
  [[nodiscard]] static float rangeInIndex(const Voice& voice);

  [[nodiscard]] Group* groupToPlay(const PlayRequest& request, std::string_view name);
  void setUp(Voice& voice, const PlayRequest& request, std::string_view bus);
  bool pickFile(Voice& voice);
  void makeWait(Voice& voice);
  void releaseWaiting();
  void release(Voice& voice);
  void runCrossfades();
  void handleEndInMixer(Voice& voice);
  void end(Voice& voice, EndReason reason, double seconds_ago = 0);

  [[nodiscard]] Voice* find(std::uint64_t id);
  [[nodiscard]] std::optional<BusId> findBus(std::string_view name);
  /// Logs `problem` unless `is_good`, which it returns.
  bool expect(bool is_good, std::string_view problem);
  void checkGraphNames(const Voice& voice);
  [[nodiscard]] SoundInfo infoOf(const Voice& voice) const;
  [[nodiscard]] float loudnessOf(const Voice& voice) const;

  const double nodes_per_unit_;
  const std::size_t max_voices_;
  const std::size_t cache_budget_bytes_;
  MessageLog& log_;
  EventQueue& events_;
  Random random_;
  Catalog catalog_;
  AudioCache cache_;
  Preloads preloads_{catalog_, cache_};
  Buses buses_;
  Acoustics acoustics_;
  Hearing hearing_;
  Timeline timeline_{buses_};
  Admission admission_;

  // A voice is in exactly one of three places: waiting for a tick, in the index, or active.
  VoiceTable voices_;
  std::vector<std::uint64_t> waiting_;
  SpatialIndex<Voice> index_;
  ActiveVoices active_;

  VoiceBudget budget_;
  std::vector<Candidate> candidates_;
  std::vector<Crossfade> crossfades_;
  double now_ = 0;
  bool is_output_closed_ = false;
  bool has_shed_ = false;
  bool has_seen_stale_handle_ = false;
  bool has_seen_unplaced_move_ = false;
};

/// False for NaN too.
[[nodiscard]] inline bool isWithin(double value, double low, double high) {
  return value >= low && value <= high;
}

/// The largest gain, rate or time that a call takes, which keeps all products finite.
inline constexpr double kMaxArgument = 1e9;

}  // namespace earshot
