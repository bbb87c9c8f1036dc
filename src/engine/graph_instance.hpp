#pragma once

#include "base/chain.hpp"
#include "render/graph_reader.hpp"

namespace earshot {

class SuspendedGraphs;

/// The running state of one voice's graph. The voice and its slot in the mixer share it, since the
/// slot may still be ramping out when the voice has ended.
struct GraphInstance {
  GraphInstance() = default;
  GraphInstance(const GraphInstance&) = delete;
  GraphInstance& operator=(const GraphInstance&) = delete;
  ~GraphInstance();

  std::unique_ptr<GraphReader> reader;  ///< Null if it shall start afresh.
  std::size_t bytes = 0;
  bool is_in_mixer = false;
  SuspendedGraphs* suspended_in = nullptr;
  ChainLink<GraphInstance> in_suspended;
};

/// Keeps the state of graphs that nobody hears within a budget. Beyond it, those that have gone
/// unheard the longest lose theirs.
class SuspendedGraphs {
 public:
  static constexpr std::size_t kMaxBytes = 64'000'000;

  void add(GraphInstance& graph) {
    graph.suspended_in = this;
    graphs_.append(graph);
    for (bytes_ += graph.bytes; bytes_ > kMaxBytes;) {
      GraphInstance& oldest = *graphs_.first();
      remove(oldest);
      oldest.reader = nullptr;
    }
  }

  void remove(GraphInstance& graph) {
    if (graph.suspended_in != this) return;
    graph.suspended_in = nullptr;
    graphs_.remove(graph);
    bytes_ -= graph.bytes;
  }

 private:
  Chain<GraphInstance, &GraphInstance::in_suspended> graphs_;
  std::size_t bytes_ = 0;
};

inline GraphInstance::~GraphInstance() {
  if (suspended_in) suspended_in->remove(*this);
}

}  // namespace earshot
