#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/setting.hpp"
#include "synth/graph.hpp"
#include "synth/node.hpp"

namespace earshot::synth {

class Compiler;

/// Gives a node's constructor its inputs. The keys that it asks for are the ones that the node
/// accepts, so they are listed nowhere else. Keys must be string literals.
class NodeReader {
 public:
  NodeReader(Compiler& compiler, const Setting& node) : compiler_(compiler), node_(node) {}

  [[nodiscard]] Wire signal(std::string_view key);
  [[nodiscard]] Wire signal(std::string_view key, float fallback);
  /// The items of a list, each on its own wire.
  [[nodiscard]] std::vector<Wire> signals(std::string_view key);

  /// The input named "trigger". Without it, the node fires once, as the graph starts.
  [[nodiscard]] Wire trigger();
  /// A trigger that never fires unless it is given.
  [[nodiscard]] Wire optionalTrigger(std::string_view key);

  /// Settings, unlike inputs, are fixed when the graph is read.
  [[nodiscard]] const Setting* find(std::string_view key);
  [[nodiscard]] const Setting& require(std::string_view key);
  [[nodiscard]] float number(std::string_view key, double low, double high, float fallback);
  [[nodiscard]] int integer(std::string_view key, int low, int high, int fallback);
  /// Which of the words the setting is; the first if it is not given.
  [[nodiscard]] std::size_t choice(std::string_view key,
                                   std::initializer_list<std::string_view> words);
  [[nodiscard]] std::shared_ptr<const Recording> recording(std::string_view key);
  /// Reads a length of delay, and counts it against the graph's limit.
  [[nodiscard]] double delaySeconds(const Setting& setting);

  void refuseUnread() const;

 private:
  void accept(std::string_view key);

  Compiler& compiler_;
  const Setting& node_;
  std::vector<std::string_view> keys_;
};

/// The items of a list that must have from 1 to `max_items`.
const std::vector<Setting>& itemsOf(const Setting& list, std::size_t max_items);

void refuseOtherKeys(const Setting& table, const std::vector<std::string_view>& keys);

}  // namespace earshot::synth
