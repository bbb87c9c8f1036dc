#include <stdexcept>

#include "support/catch.hpp"
#include "support/measures.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

TEST_CASE("A block lookup that throws is reported, and works again afterwards", "[faults]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  bool throws = true;
  rig.sound.setBlockLookup([&](std::int64_t, std::int64_t, std::int64_t z) {
    if (throws) throw std::out_of_range("no such chunk");
    return z == 2 ? Material{0.25F, 1, 1} : materials::kAir;
  });
  rig.sound.playSoundAt(rig.loopOf(200), {0, 0, 3});
  const double open = levelAt(after(rig.run(0.5).left, 0.3), 200);
  CHECK(open > 0.25);
  CHECK(rig.messagesWith("the block lookup threw: no such chunk") == 1);

  throws = false;
  CHECK(levelAt(after(rig.run(1).left, 0.8), 200) == Approx(open / 4).epsilon(0.05));
}

TEST_CASE("A block lookup may call back in, and even take itself away", "[faults]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const SoundSpec hum = rig.loopOf(500);
  int lookups = 0;
  rig.sound.setBlockLookup([&](auto...) {
    rig.sound.step();
    if (++lookups == 10 && rig.sound.listSounds().empty()) {
      rig.sound.playSound(hum);
      rig.sound.setBlockLookup({});
    }
    return materials::kAir;
  });
  rig.run(0.05);
  const int in_first_step = lookups;
  CHECK(levelAt(after(rig.run(0.3).left, 0.1), 500) == Approx(kToneLevel).epsilon(0.02));
  CHECK(lookups == in_first_step);
}

}  // namespace
}  // namespace earshot::test
