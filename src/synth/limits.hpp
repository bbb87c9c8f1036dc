#pragma once

#include <cstddef>

// What a graph may ask for. doc/graphs.md states the same figures.
namespace earshot::synth {

inline constexpr int kFormatVersion = 1;

inline constexpr std::size_t kMaxNodes = 256;
inline constexpr std::size_t kMaxChainNodes = 48;  ///< Bounds the compiler's recursion.
inline constexpr std::size_t kMaxControls = 32;    ///< Parameters, and again events.
inline constexpr std::size_t kMaxListedInputs = 32;
inline constexpr std::size_t kMaxListedNumbers = 1024;
inline constexpr std::size_t kMaxModes = 32;
inline constexpr std::size_t kMaxBubbles = 16;  ///< Ringing at once in one node.
inline constexpr std::size_t kMaxWaiting = 32;  ///< Triggers held back by one node.
inline constexpr double kMaxSeconds = 60;
inline constexpr double kMaxDelaySeconds = 10;       ///< All delays together.
inline constexpr double kMaxRecordingSeconds = 120;  ///< All recordings together.

/// A graph has blown up when any node passes the first, or its output the second.
inline constexpr float kMaxValue = 1e9F;
inline constexpr float kMaxOutput = 100;

}  // namespace earshot::synth
