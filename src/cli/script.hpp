#pragma once

#include <functional>
#include <span>

#include "earshot/offline_sound_manager.hpp"

namespace earshot::cli {

/// Plays the part of the game: makes the calls that are due by `seconds`. Returns when it next has
/// something to do, in case that is before the next step.
using Script = std::function<double(double seconds)>;
/// Takes each piece of interleaved frames as it is rendered.
using Sink = std::function<void(std::span<const float> samples)>;

/// Runs a script for exactly `seconds` of audio, showing progress. Throws on Ctrl-C.
void renderScript(OfflineSoundManager& sound, const Config& config, double seconds,
                  const Script& script, const Sink& sink);

/// Calls `frame` with the audio time, once a step in real time, until it returns false or Ctrl-C
/// is pressed. Then stops all sound, and lets the device play out.
void playLive(SoundManager& sound, const std::function<bool(double seconds)>& frame);

}  // namespace earshot::cli
