#include "space/air_search.hpp"

namespace earshot {
namespace {

constexpr double kCellsPerSecond = 0.8e6;
/// What clearing the field costs, and the work of the sounds that then look their ways up.
constexpr double kCellsForEachSearch = 70'000;
/// A millisecond or two.
constexpr std::size_t kCellsPerTick = 80'000;
/// How far an edit that opens or closes a way may overdraw the budget.
constexpr double kMaxDebtCells = kCellsPerSecond;
constexpr double kNearSeconds = 0.12;

}  // namespace

void AirSearch::noteChange(const Terrain& terrain, const Block& brick) {
  if (!is_valid_) return;
  grid_.refresh(terrain, brick, [&](const Block& block, std::uint8_t were_closed) {
    has_edits_ = has_near_edits_ = true;
    has_urgent_edits_ = has_urgent_edits_ || changesWays(block, were_closed);
  });
}

// Most edits only make a hole a little larger or a heap a little higher.
bool AirSearch::changesWays(const Block& block, std::uint8_t were_closed) const {
  constexpr float kShortcutNodes = 3;
  constexpr float kFar = 1000;
  const std::uint8_t closed = grid_.closedFaces(block);
  float nearest = kFar, farthest = 0;
  int walls = 0;
  for (std::size_t face = 0; face < 6; ++face) {
    const Block neighbour = beyond(block, face);
    const bool is_wall = (grid_.closedFaces(neighbour) >> (face ^ 1) & 1) != 0;
    walls += is_wall ? 1 : 0;
    if (is_wall) continue;
    const float distance = field_.distanceTo(neighbour).value_or(kFar);
    nearest = std::min(nearest, distance);
    farthest = std::max(farthest, distance);
  }
  if (closed == kAllFaces && were_closed == 0) return walls >= 4 && field_.distanceTo(block);
  if (closed == 0 && were_closed == kAllFaces) return farthest - nearest > kShortcutNodes;
  return nearest < kFar;
}

bool AirSearch::update(const Terrain& terrain, const Block& listener, float reach_nodes,
                       double elapsed_seconds) {
  spare_cells_ = std::min(0.0, spare_cells_ + kCellsPerSecond * elapsed_seconds);
  const bool is_sudden = !is_valid_ || reach_nodes > field_.reachNodes();
  const bool is_urgent = has_urgent_edits_ && !(next_field_.isSearching() && is_urgent_) &&
                         spare_cells_ > -kMaxDebtCells;
  const bool is_due = !next_field_.isSearching() && spare_cells_ == 0 &&
                      (has_edits_ || listener != field_.source());
  if (is_sudden || is_urgent || is_due) {
    if (!is_valid_ || !grid_.isCentredOn(listener)) grid_.rebuild(terrain, listener);
    next_field_.begin(grid_, listener, reach_nodes);
    spare_cells_ -= kCellsForEachSearch;
    is_urgent_ = is_sudden || has_urgent_edits_;
    is_valid_ = true;
    has_edits_ = has_urgent_edits_ = false;
  } else if (!next_field_.isSearching()) {
    return false;
  }
  spare_cells_ -=
      static_cast<double>(next_field_.advance(grid_, is_sudden ? SIZE_MAX : kCellsPerTick));
  if (is_sudden) spare_cells_ = 0;
  if (next_field_.isSearching()) return false;
  std::swap(field_, next_field_);
  has_new_ways_ = is_urgent_;
  if (has_new_ways_) near_age_seconds_ = kNearSeconds;
  has_near_edits_ |= has_new_ways_;
  return true;
}

bool AirSearch::updateNear(const Block& listener, double elapsed_seconds) {
  near_age_seconds_ += elapsed_seconds;
  const bool has_changed = has_near_edits_ || listener != near_field_.source();
  if (!has_changed || near_age_seconds_ < kNearSeconds || !grid_.frame().contains(listener))
    return false;
  near_field_.begin(grid_, listener, kNearNodes);
  near_field_.advance(grid_, SIZE_MAX);
  near_age_seconds_ = 0;
  has_near_edits_ = false;
  return true;
}

}  // namespace earshot
