#include "render/load_meter.hpp"

#include <algorithm>

#include "support/catch.hpp"

namespace earshot {
namespace {

constexpr double kBlockSeconds = 0.01;

/// An engine that wants `wanted_load` on a machine that is `slowness` times as slow as it thinks.
/// Returns the true load of the last block.
double run(LoadMeter& meter, int blocks, float wanted_load, double slowness) {
  double load = 0;
  for (int block = 0; block < blocks; ++block) {
    const float expected = std::min(wanted_load, meter.affordableLoad());
    load = 0.01 + expected * slowness;
    meter.add(kBlockSeconds, load * kBlockSeconds, expected);
  }
  return load;
}

TEST_CASE("The load settles below the deadline on any machine, and stays", "[load]") {
  const double slowness = GENERATE(0.2, 1.0, 3.0, 40.0);
  CAPTURE(slowness);
  LoadMeter meter;
  CHECK(run(meter, 5, 100, slowness) < 0.76);
  CHECK(run(meter, 300, 100, slowness) > 0.49);
  const float settled = meter.affordableLoad();
  CHECK(run(meter, 300, 100, slowness) < 0.76);
  CHECK(meter.affordableLoad() == settled);
}

TEST_CASE("A block that was preempted sheds nothing", "[load]") {
  LoadMeter meter;
  for (int round = 0; round < 20; ++round) {
    run(meter, 2, 0.05F, 1);
    meter.add(kBlockSeconds, 10 * kBlockSeconds, 0.05F);
    REQUIRE(meter.affordableLoad() >= LoadMeter::kTargetLoad);
  }
}

TEST_CASE("What a slow spell took away comes back", "[load]") {
  LoadMeter meter;
  run(meter, 20, 0.3F, 20);
  REQUIRE(meter.affordableLoad() < 0.05);
  run(meter, 400, 0.3F, 1);
  CHECK(meter.affordableLoad() > 0.3);
}

}  // namespace
}  // namespace earshot
