#pragma once

#include "base/random.hpp"
#include "engine/playback.hpp"
#include "engine/timeline.hpp"

namespace earshot {

/// The voices that are heard: loads their audio, gives each a level of detail, and tells the
/// renderer. Only `update` and `dropRenderer` call the renderer.
class Stage {
 public:
  /// A voice that cannot go on: its file failed, or its graph ended.
  using Ended = std::vector<Voice*>;

  Stage(Timeline& timeline, Buses& buses, Hearing& hearing, Acoustics& acoustics, AudioCache& cache,
        std::uint64_t seed)
      : timeline_(timeline),
        buses_(buses),
        hearing_(hearing),
        acoustics_(acoustics),
        cache_(cache),
        random_(seed) {}

  Playback& admit(Voice& voice);
  /// The voice ramps out, or with `rings_out` plays what little it has left.
  void dismiss(Voice& voice, bool rings_out = false);
  /// Has a voice that is on stage change over to a new track, without a seam if there is time.
  void restart(Voice& voice, bool can_wait);

  [[nodiscard]] std::vector<Playback>& playbacks() { return playbacks_; }
  [[nodiscard]] bool isEmpty() const { return playbacks_.empty() && retired_.empty(); }
  [[nodiscard]] const Playback& playbackOf(const Voice& voice) const {
    return playbacks_[voice.playback];
  }

  /// `frame` is the renderer's clock at `now`. Returns the voices that the engine shall end.
  const Ended& update(Renderer& renderer, std::int64_t frame, double now);
  /// Lets go of all tracks without a word to the renderer. Dismiss all voices first.
  void dropRenderer();
  [[nodiscard]] std::uint64_t underruns() const { return underruns_; }

 private:
  // stage.cpp
  void retireDismissed();
  void follow(Playback& playback);
  void check(Playback& playback);
  [[nodiscard]] bool isReady(Playback& playback);
  void silence(Playback& playback);
  [[nodiscard]] double secondsMixedAhead(const Playback& playback) const;

  // stage_levels.cpp
  void launchReady();
  void rebalance();
  [[nodiscard]] bool makeRoomOnSources(Rank rank);
  void launch(Playback& playback);
  [[nodiscard]] bool launchIn(Playback& playback, bool on_source, bool can_wait);
  [[nodiscard]] Lane& laneFor(bool on_source) const {
    return on_source ? *renderer_->sources() : renderer_->crowd();
  }
  bool handOver(Playback& playback, bool to_source);
  bool startTrack(Playback& playback, bool on_source, const Entrance& entrance);
  [[nodiscard]] Entrance entranceAt(const Voice& voice, std::int64_t frame) const;
  [[nodiscard]] std::shared_ptr<LiveSound> prepareGraph(Voice& voice);
  [[nodiscard]] static bool fitsSource(const Playback& playback);

  Timeline& timeline_;
  Buses& buses_;
  Hearing& hearing_;
  Acoustics& acoustics_;
  AudioCache& cache_;
  Random random_;
  std::vector<Playback> playbacks_;
  std::vector<Playback> retired_;
  bool has_dismissed_ = false;
  double next_rebalance_ = 0;
  double crowd_lead_seconds_ = 0;
  std::uint64_t underruns_ = 0;

  // For the tick in progress.
  Renderer* renderer_ = nullptr;
  std::int64_t frame_ = 0;
  double now_ = 0;
  std::vector<Playback*> to_check_;
  std::vector<Playback*> to_launch_;
  std::vector<Playback*> on_sources_;
  Ended ended_;
};

}  // namespace earshot
