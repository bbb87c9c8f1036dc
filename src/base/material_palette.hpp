#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "earshot/acoustics.hpp"

namespace earshot {

/// With its values held within their ranges. NaN counts as 0.
[[nodiscard]] inline Material clamped(const Material& material) {
  const auto share = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
  return {share(material.transmission), share(material.treble), share(material.absorption),
          static_cast<std::uint8_t>(material.faces & 0x3F)};
}

/// Gives ids to materials as they come. Once all are taken, a new material gets that of the most
/// similar. Air is 0.
class MaterialPalette {
 public:
  [[nodiscard]] BlockId idOf(const Material& material) {
    if (material != last_) last_id_ = find(clamped(last_ = material));
    return last_id_;
  }
  [[nodiscard]] const std::vector<Material>& materials() const { return materials_; }

 private:
  BlockId find(const Material& material) {
    auto found = std::ranges::find(materials_, material);
    if (found == materials_.end() && materials_.size() < kUnknownBlock) {
      found = materials_.insert(found, material);
    } else if (found == materials_.end()) {
      found = std::ranges::min_element(materials_, {}, [&](const Material& other) {
        return std::abs(other.transmission - material.transmission) +
               std::abs(other.treble - material.treble) +
               std::abs(other.absorption - material.absorption) +
               (other.faces == material.faces ? 0.0F : 1.0F);
      });
    }
    return static_cast<BlockId>(found - materials_.begin());
  }

  std::vector<Material> materials_{materials::kAir};
  Material last_;
  BlockId last_id_ = 0;
};

}  // namespace earshot
