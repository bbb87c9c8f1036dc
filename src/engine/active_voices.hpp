#pragma once

#include "base/random.hpp"
#include "engine/hearing.hpp"
#include "engine/read_ahead.hpp"
#include "engine/timeline.hpp"
#include "render/mixer_control.hpp"

namespace earshot {

/// What a voice needs while it is heard or about to be, and until its last sound has died away.
struct ActiveVoice {
  Voice* voice = nullptr;  ///< Null once the voice has left.
  VoiceParams params{};
  Rank rank = 0;
  double step_per_speed = 1;
  std::optional<Slot> slot{};  ///< Empty while it waits for its audio.
  bool rings_out = false;      ///< The voice has left, but its slot shall play on to the end.
  ReadAhead read_ahead{};
  std::shared_ptr<GraphReader> graph{};
};

/// The voices that are heard: loads their audio, starts and stops them in the mixer, and keeps the
/// strongest in the foreground. Only `update` calls the mixer.
class ActiveVoices {
 public:
  /// Voices that cannot go on: their file failed, or their graph ended.
  using Ended = std::vector<Voice*>;

  ActiveVoices(Timeline& timeline, Buses& buses, Hearing& hearing, Acoustics& acoustics,
               AudioCache& cache, std::size_t max_foreground, std::uint64_t seed)
      : timeline_(timeline),
        buses_(buses),
        hearing_(hearing),
        acoustics_(acoustics),
        cache_(cache),
        max_foreground_(max_foreground),
        random_(seed) {}

  ActiveVoice& add(Voice& voice);
  /// The voice ramps out, or with `rings_out` plays what little it has left.
  void remove(Voice& voice, bool rings_out = false);

  [[nodiscard]] std::vector<ActiveVoice>& all() { return voices_; }
  [[nodiscard]] bool isEmpty() const { return voices_.empty() && leaving_.empty(); }
  [[nodiscard]] const ActiveVoice& of(const Voice& voice) const { return voices_[voice.active]; }

  [[nodiscard]] Level levelOf(const ActiveVoice& active) const;

  /// `frame` is the mixer's clock at `now`. Returns the voices that the engine shall end.
  const Ended& update(MixerControl& mixer, std::int64_t frame, double now);
  /// Lets go of all slots without a word to the mixer. Remove all voices first.
  void dropMixer();
  [[nodiscard]] std::uint64_t underruns() const { return underruns_; }

 private:
  struct Ranked {
    Rank rank = 0;
    ActiveVoice* voice = nullptr;
  };

  void retireRemoved();
  void follow(ActiveVoice& active);
  void check(ActiveVoice& active);
  void keepPlaying(ActiveVoice& active);
  [[nodiscard]] bool isReady(ActiveVoice& active);
  void starve(ActiveVoice& active);
  void chooseForeground();
  void launch(ActiveVoice& active);
  [[nodiscard]] VoiceStart startAt(const Voice& voice, std::int64_t frame) const;
  [[nodiscard]] std::shared_ptr<GraphReader> prepareGraph(Voice& voice);

  Timeline& timeline_;
  Buses& buses_;
  Hearing& hearing_;
  Acoustics& acoustics_;
  AudioCache& cache_;
  const std::size_t max_foreground_;
  Random random_;
  std::vector<ActiveVoice> voices_;
  std::vector<ActiveVoice> leaving_;  ///< Their slots still sound, and need their audio.
  bool has_panner_ = false;
  bool has_removed_ = false;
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
