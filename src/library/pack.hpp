#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "earshot/sound_spec.hpp"
#include "library/sound_source.hpp"

namespace earshot {

/// A factor picked anew for each play.
struct RandomRange {
  float low = 1;
  float high = 1;
};

/// What `pack.toml` says of a group. All values are valid.
struct GroupSettings {
  float gain = 1;
  RandomRange random_gain{};
  RandomRange random_pitch{};
  std::string bus{};
  int priority = 0;
  Attenuation attenuation{};
  GroupLimit limit{};
  bool cluster = true;
  /// In place of the files' own. An end of 0 is the end of the file.
  std::optional<double> loop_start_seconds{};
  std::optional<double> loop_end_seconds{};
};

struct PackMember {
  SoundSource source;
  float weight = 1;  ///< Its share of the random choice; 0 or more.
};

struct PackGroup {
  std::vector<PackMember> members;  ///< Never empty, and in the same order on every system.
  GroupSettings settings;
};

/// The listing of one pack at one moment. Immutable, and shared between threads.
class Pack {
 public:
  virtual ~Pack() = default;

  /// Looks up a lower-case name, without touching the disk.
  [[nodiscard]] virtual std::optional<PackGroup> find(std::string_view group) const = 0;
};

/// The packs in use, in the order they were added: the later wins.
struct PackList {
  std::vector<std::shared_ptr<const Pack>> normal;
  std::vector<std::shared_ptr<const Pack>> fallback;
};

/// The graphs that are compiled into the library.
[[nodiscard]] std::shared_ptr<const Pack> cuePack();

}  // namespace earshot
