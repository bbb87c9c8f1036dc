#include "space/block_kinds.hpp"

#include <algorithm>
#include <cmath>

namespace earshot {
namespace {

using Type = BlockKind::Type;

/// What the surface of a liquid does to a listener below it.
constexpr Material kSurface{0.4F, 0.2F, 1};

bool isPorous(const Material& material) {
  return material.transmission >= 0.93F && material.treble >= 0.75F;
}

Loss lossOf(const Material& material) {
  const auto logarithm = [](float gain) {
    return std::min(-std::log(std::max(gain, 1e-9F)), kTotalLoss);
  };
  const float bass = logarithm(material.transmission);
  return {bass, bass + logarithm(material.treble)};
}

// The presets let far more through than real walls do, so only what is well above them counts.
float absorptionOf(const Material& material) {
  const float let_through =
      std::clamp((material.transmission * material.treble - 0.55F) / 0.35F, 0.0F, 1.0F);
  return 1 - (1 - material.absorption) * (1 - let_through);
}

BlockKind kindOf(const Material& material, bool is_in_liquid) {
  const Loss loss = lossOf(material);
  const bool is_air = loss.treble == 0;
  if (is_in_liquid ? BlockKinds::isLiquid(material) : is_air) return {Type::open, 0};
  if (is_air) return {Type::solid, kAllFaces, {}, lossOf(kSurface), kSurface.absorption};
  if (isPorous(material)) return {Type::porous, 0, loss};
  if (material.faces != 0) return {Type::thin, material.faces, {}, loss, absorptionOf(material)};
  return {Type::solid, kAllFaces, loss, loss, absorptionOf(material)};
}

}  // namespace

BlockKinds::BlockKinds(std::span<const Material> materials, bool is_in_liquid) {
  std::ranges::transform(materials, kinds_.begin(),
                         [&](const Material& material) { return kindOf(material, is_in_liquid); });
}

bool BlockKinds::isLiquid(const Material& material) {
  return material.transmission >= 0.85F && material.faces == 0 && !isPorous(material);
}

}  // namespace earshot
