#pragma once

#include "engine/acoustics.hpp"
#include "engine/graph_voices.hpp"
#include "engine/voice_states.hpp"
#include "render/mixer_control.hpp"

namespace earshot {

/// Plays the active voices: loads their audio, starts and stops them in the mixer, and keeps the
/// strongest in the foreground. Only `update` calls the mixer.
class ActiveVoices {
 public:
  /// Voices that cannot go on: their file failed, or their graph ended.
  using Ended = std::vector<Voice*>;

  ActiveVoices(VoiceStates& voices, Timeline& timeline, Buses& buses,
               const Spatializer& spatializer, const Acoustics& acoustics, GraphVoices& graphs,
               AudioCache& cache, std::size_t max_foreground)
      : voices_(voices),
        timeline_(timeline),
        buses_(buses),
        spatializer_(spatializer),
        acoustics_(acoustics),
        graphs_(graphs),
        cache_(cache),
        max_foreground_(max_foreground) {}

  /// `frame` is the mixer's clock at the engine's present time.
  const Ended& update(MixerControl& mixer, std::int64_t frame);
  /// Lets go of all slots without a word to the mixer. Make all voices virtual first.
  void dropMixer();

  [[nodiscard]] bool isEmpty() const { return voices_.active().empty() && leaving_.empty(); }
  [[nodiscard]] Level levelOf(const Voice& voice) const {
    if (voice.state() != VoiceState::playing || !voice.is_admitted) return Level::virtualized;
    return has_panner_ && voices_.active()[voice.place].params.is_foreground ? Level::source
                                                                             : Level::crowd;
  }
  [[nodiscard]] std::uint64_t underruns() const { return underruns_; }

 private:
  struct Ranked {
    Rank rank = 0;
    ActiveVoice* voice = nullptr;
  };

  void stopLeavers();
  void follow(ActiveVoice& active);
  void check(ActiveVoice& active);
  void keepPlaying(ActiveVoice& active);
  [[nodiscard]] bool isReady(ActiveVoice& active);
  void starve(ActiveVoice& active);
  void chooseForeground();
  void launch(ActiveVoice& active);
  [[nodiscard]] VoiceStart startAt(const Voice& voice, std::int64_t frame) const;

  VoiceStates& voices_;
  Timeline& timeline_;
  Buses& buses_;
  const Spatializer& spatializer_;
  const Acoustics& acoustics_;
  GraphVoices& graphs_;
  AudioCache& cache_;
  const std::size_t max_foreground_;
  std::vector<ActiveVoice> leaving_;  ///< Their slots still sound, and need their audio.
  bool has_panner_ = false;
  std::uint64_t underruns_ = 0;

  // For the tick in progress.
  MixerControl* mixer_ = nullptr;
  std::int64_t frame_ = 0;
  double now_ = 0;
  std::vector<ActiveVoice*> to_check_;
  std::vector<ActiveVoice*> to_launch_;
  std::vector<Ranked> foreground_;
  std::vector<Ranked> background_;
  Rank best_in_background_ = 0;
  Ended ended_;
};

}  // namespace earshot
