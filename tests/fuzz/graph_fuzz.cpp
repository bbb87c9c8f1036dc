#include <array>
#include <limits>

#include "fuzz/input.hpp"
#include "synth/graph.hpp"

void fuzz(std::string_view input) {
  using namespace earshot;
  const auto find = [](const std::string&) {
    return std::make_shared<const Recording>(Recording{{0, 1, -1}, 8000});
  };
  GraphPlayer player(Graph::parse(input, find), 1);
  std::array<float, 1000> samples{};
  requireWithin(std::span(samples).first(player.render(samples)),
                std::numeric_limits<float>::max());
}
