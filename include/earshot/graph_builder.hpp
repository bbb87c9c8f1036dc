#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "earshot/export.h"

namespace earshot {

/// Writes a sound graph in code, for `SoundManager::loadSoundGraph`, which checks it. The node
/// types and their inputs are those of a graph file; see doc/graphs.md.
///
///     GraphBuilder beep;
///     beep.seconds(0.3)
///         .node("fade", "ad", {{"decay", 0.3}})
///         .node("out", "sine", {{"hz", 880}, {"gain", "fade"}});
///     sound.loadSoundGraph("beep", beep.text());
class EARSHOT_API GraphBuilder {
 public:
  /// What an input is set to: a number, a flag, a name, or a list of these in braces.
  class EARSHOT_API Value {
   public:
    Value(double number);
    template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
    Value(Integer number) : Value(static_cast<double>(number)) {}
    Value(bool flag);
    Value(std::string_view text);
    Value(const char* text) : Value(std::string_view(text)) {}
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const std::vector<Value>& list);
    Value(std::initializer_list<Value> list) : Value(std::vector<Value>(list)) {}

   private:
    friend class GraphBuilder;
    std::string toml_;
  };

  using Inputs = std::vector<std::pair<std::string, Value>>;

  /// Gives the graph a fixed length.
  GraphBuilder& seconds(double length);
  /// Ends the graph when a trigger fires.
  GraphBuilder& until(std::string_view trigger);
  GraphBuilder& seed(std::int32_t number);
  GraphBuilder& parameter(std::string_view name, double initial, double min, double max,
                          double smooth_seconds = 0.05);
  GraphBuilder& event(std::string_view name);
  /// Nodes may come in any order. The one named "out" is heard.
  GraphBuilder& node(std::string_view name, std::string_view type, const Inputs& inputs = {});

  /// The graph as TOML, with one node to a line.
  [[nodiscard]] std::string text() const;

 private:
  std::string seconds_;
  std::string until_;
  std::string seed_;
  std::vector<Value> events_;
  std::string parameters_;
  std::string nodes_;
};

}  // namespace earshot
