#include "synth/cue_bank.hpp"

namespace earshot {

std::span<const Cue> cueBank() {
#include "embedded_cues.inc"
  return kCues;
}

}  // namespace earshot
