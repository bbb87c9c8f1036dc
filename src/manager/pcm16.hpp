#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace earshot {

/// Fills 16-bit samples from `render(span<float>)`. They saturate, and never wrap.
template <class Render>
void renderPcm16(std::span<std::int16_t> out, Render&& render) {
  std::array<float, 2400> block;  // Whole frames of any layout.
  while (!out.empty()) {
    const std::size_t count = std::min(out.size(), block.size());
    render(std::span(block).first(count));
    for (std::size_t i = 0; i < count; ++i) {
      // Shifted above zero, where truncation rounds.
      const float shifted = std::clamp(block[i] * 32768 + 32768.5F, 0.0F, 65535.0F);
      out[i] = static_cast<std::int16_t>(static_cast<int>(shifted) - 32768);
    }
    out = out.subspan(count);
  }
}

}  // namespace earshot
