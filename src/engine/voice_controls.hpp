#pragma once

#include "engine/acoustics.hpp"
#include "engine/graph_voices.hpp"
#include "engine/voice_states.hpp"

namespace earshot {

/// The calls on a live sound. They check their own arguments. One on a sound that has ended does
/// nothing and says nothing, since a game cannot always know that.
class VoiceControls {
 public:
  VoiceControls(VoiceStates& voices, Timeline& timeline, const Spatializer& spatializer,
                GraphVoices& graphs, MessageLog& log)
      : voices_(voices),
        timeline_(timeline),
        spatializer_(spatializer),
        graphs_(graphs),
        log_(log) {}

  void fade(std::uint64_t id, float per_second, float gain);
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

 private:
  VoiceStates& voices_;
  Timeline& timeline_;
  const Spatializer& spatializer_;
  GraphVoices& graphs_;
  MessageLog& log_;
  bool has_seen_unplaced_move_ = false;
};

}  // namespace earshot
