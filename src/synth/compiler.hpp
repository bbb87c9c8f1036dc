#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/setting.hpp"
#include "base/text.hpp"
#include "synth/graph.hpp"
#include "synth/program.hpp"

namespace earshot::synth {

/// Turns a graph file into a Program. It works back from the output, so a node's inputs come
/// before it. Everything throws an Error with the line at fault.
class Compiler {
 public:
  [[nodiscard]] static Program compile(const Setting& file, const RecordingFinder& find);

  /// The wire for an input, which is a number, a name, a node in braces or a list of these.
  [[nodiscard]] Wire connect(const Setting& input, Flow flow);
  [[nodiscard]] Wire constant(float value);

  [[nodiscard]] std::shared_ptr<const Recording> recording(const Setting& name);
  void reserveDelay(const Setting& where, double seconds);

 private:
  struct Source {
    Wire wire;
    Flow flow;
    std::size_t chain_nodes = 0;  ///< The longest chain that ends here.
  };
  struct Name {
    const Setting* node = nullptr;
    std::optional<Source> source;
  };
  /// A node whose inputs are being connected.
  struct OpenNode {
    const Setting* setting;
    std::uint64_t salt;
    std::size_t chain_nodes = 1;
  };

  explicit Compiler(const RecordingFinder& find) : find_(find) {}

  void readHeader(const Setting& file);
  void addParameter(const Setting& setting);
  void addEvent(const Setting& setting);
  void addNodes(const Setting& file);
  void declare(const Setting& where, const std::string& name, const Name& meaning);

  Source sourceOf(const Setting& input, Flow flow);
  Source lookUp(const Setting& input);
  Source build(Name& name);
  Source buildNode(const Setting& node, std::uint64_t salt);
  Source buildSum(const Setting& list, Flow flow);
  [[nodiscard]] std::uint64_t nextSalt();
  void open(const Setting& setting, std::uint64_t salt);
  Source close(std::unique_ptr<Node> node, Flow flow, Wire gain);
  Wire addWire(float value);

  const RecordingFinder& find_;
  Program program_;
  TextMap<Name> names_;
  TextMap<std::shared_ptr<const Recording>> recordings_;
  std::map<float, Wire> constants_;
  std::vector<OpenNode> open_;
  double delay_seconds_ = 0;
  double recording_seconds_ = 0;
};

}  // namespace earshot::synth
