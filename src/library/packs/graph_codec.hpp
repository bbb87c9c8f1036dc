#pragma once

#include <cstdint>
#include <memory>

#include "decode/decoder.hpp"
#include "synth/graph.hpp"

namespace earshot {

/// Computes up to `frames` of a graph as if it were a recording. A blow-up is an Error.
[[nodiscard]] std::unique_ptr<Decoder> openGraph(std::shared_ptr<const Graph> graph,
                                                 std::int64_t frames);

}  // namespace earshot
