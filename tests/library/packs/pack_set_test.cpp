#include "library/packs/pack_set.hpp"

#include <chrono>

#include "library/packs/pack_fixture.hpp"
#include "support/catch.hpp"

namespace earshot::test {
namespace {

namespace fs = std::filesystem;

/// Keeps what a PackSet publishes and logs.
class Observer {
 public:
  PackSet makeSet(bool watch) {
    return {[this](PackList list) { update([&] { list_ = std::move(list); }); },
            [this](std::string text) { update([&] { log_.push_back(std::move(text)); }); }, watch};
  }

  PackList list() {
    const std::lock_guard lock(mutex_);
    return list_;
  }

  Names log() {
    const std::lock_guard lock(mutex_);
    return log_;
  }

  /// The limit is only there to end a failing test.
  bool waitUntil(const std::function<bool(const PackList&, const Names&)>& condition) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, std::chrono::minutes(1), [&] { return condition(list_, log_); });
  }

 private:
  void update(const std::function<void()>& change) {
    const std::lock_guard lock(mutex_);
    change();
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  PackList list_;
  Names log_;
};

/// Each pack's first file of the group "step".
Names stepsIn(const PackList& list) {
  Names names;
  for (const auto& pack : list.normal) names.push_back(membersOf(*pack, "step").at(0));
  return names;
}

TEST_CASE("packs are published in order, and untouched ones stay the same objects", "[packs]") {
  const TempFolder folder;
  const fs::path a = folder.write("a/step.1.ogg", "").parent_path();
  const fs::path b = folder.write("b/step.2.ogg", "").parent_path();
  const fs::path c = folder.write("c/step.3.ogg", "").parent_path();
  Observer seen;
  PackSet packs = seen.makeSet(false);

  REQUIRE(packs.add(a, PackRole::normal));
  const auto first = seen.list().normal.at(0);
  REQUIRE(packs.add(b, PackRole::normal));
  REQUIRE(packs.add(c, PackRole::fallback));
  CHECK(stepsIn(seen.list()) == Names{"step.1.ogg", "step.2.ogg"});
  CHECK(seen.list().fallback.size() == 1);
  CHECK(seen.list().normal.at(0) == first);

  SECTION("removing, by any spelling") {
    CHECK(packs.remove(a / ".." / "b" / ""));
    CHECK_FALSE(packs.remove(b));
    CHECK(seen.list().normal == std::vector{first});
  }
  SECTION("adding again moves to the top") {
    CHECK(packs.add(a, PackRole::normal));
    CHECK(stepsIn(seen.list()) == Names{"step.2.ogg", "step.1.ogg"});
  }
  SECTION("a reload renews all that can be read") {
    folder.write("b/step.0.ogg", "");
    const auto fallback = seen.list().fallback;
    fs::remove_all(a);
    packs.reload();
    CHECK(stepsIn(seen.list()) == Names{"step.1.ogg", "step.0.ogg"});
    CHECK(seen.list().fallback != fallback);
    CHECK(seen.log().size() == 1);
  }
}

TEST_CASE("a folder of packs is added in name order, around a broken one", "[packs]") {
  const TempFolder folder;
  for (const char* file : {"Zebra/step.3.ogg", "apple/step.1.ogg", "Mango/step.2.ogg",
                           ".git/step.ogg", "notes.txt", "broken.zip"}) {
    folder.write(file, "x");
  }
  Observer seen;
  PackSet packs = seen.makeSet(false);
  REQUIRE(packs.addFolder(folder.path(), PackRole::normal));
  CHECK(stepsIn(seen.list()) == Names{"step.1.ogg", "step.2.ogg", "step.3.ogg"});
  REQUIRE(seen.log().size() == 1);
  CHECK(mentions(seen.log()[0], "broken.zip"));
  CHECK(packs.remove(folder.path()));
  CHECK(seen.list().normal.empty());
}

TEST_CASE("a pack that cannot be read is refused, and the log may call back", "[packs]") {
  const TempFolder folder;
  int messages = 0;
  PackSet packs([](const PackList&) { FAIL("nothing changed"); },
                [&](const std::string&) { messages += packs.remove(folder.path()) ? 0 : 1; },
                false);
  CHECK_FALSE(packs.add(folder.path() / "none", PackRole::normal));
  CHECK_FALSE(packs.addFolder(folder.path() / "none", PackRole::normal));
  CHECK_FALSE(packs.add("", PackRole::normal));
  CHECK(messages == 3);
}

TEST_CASE("watching renews only the pack that changed", "[packs][threads]") {
  const TempFolder folder;
  folder.write("a/step.1.ogg", someSound());
  folder.write("b/step.2.ogg", someSound().substr(0, 100));
  Observer seen;
  PackSet packs = seen.makeSet(true);
  REQUIRE(packs.addFolder(folder.path(), PackRole::normal));
  const PackList before = seen.list();

  folder.write("b/step.2.ogg", someSound());
  REQUIRE(seen.waitUntil([&](auto& list, auto&) { return list.normal[1] != before.normal[1]; }));
  folder.write("c/step.3.ogg", someSound());
  REQUIRE(seen.waitUntil([](auto& list, auto&) { return list.normal.size() == 3; }));
  fs::remove_all(folder.path() / "b");
  REQUIRE(seen.waitUntil([](auto& list, auto&) { return list.normal.size() == 2; }));
  CHECK(seen.list().normal[0] == before.normal[0]);
}

#if EARSHOT_WITH_ZIP
TEST_CASE("a half-copied zip keeps its last listing until it is whole", "[packs][threads]") {
  const TempFolder folder;
  Observer seen;
  PackSet packs = seen.makeSet(true);
  REQUIRE(packs.add(folder.write("p.zip", zipOf({{"step.1.ogg", ""}})), PackRole::normal));

  const std::string next = zipOf({{"step.2.ogg", someSound()}});
  folder.write("p.zip", next.substr(0, next.size() / 2));
  REQUIRE(seen.waitUntil([](auto&, auto& log) { return !log.empty(); }));
  CHECK(stepsIn(seen.list()) == Names{"step.1.ogg"});
  folder.write("p.zip", next);
  CHECK(seen.waitUntil([](auto& list, auto&) { return stepsIn(list) == Names{"step.2.ogg"}; }));
}
#endif

TEST_CASE("a reload on another thread never brings back a removed pack", "[packs][threads]") {
  const TempFolder folder;
  folder.write("step.ogg", "");
  Observer seen;
  PackSet packs = seen.makeSet(true);
  std::atomic<bool> done = false;
  std::thread reloader([&] {
    while (!done) packs.reload();
  });
  for (int round = 0; round < 200; ++round) {
    CHECK(packs.add(folder.path(), PackRole::normal));
    CHECK(packs.remove(folder.path()));
    CHECK(seen.list().normal.empty());
  }
  done = true;
  reloader.join();
}

}  // namespace
}  // namespace earshot::test
