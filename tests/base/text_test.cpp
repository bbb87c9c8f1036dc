#include "base/text.hpp"

#include "support/catch.hpp"

using namespace earshot;

TEST_CASE("Folding case changes only ASCII letters", "[base]") {
  CHECK(foldCase("Step_É.1") == "step_É.1");
}

TEST_CASE("A name cannot drive a terminal", "[base]") {
  CHECK(printable("a\x1b[2Jb\n") == "a?[2Jb?");
  CHECK(printable("\xC2\x9B") == "??");
  CHECK(printable("cut \xE2\x82") == "cut ??");
  CHECK(printable("грім 雷") == "грім 雷");
}

TEST_CASE("A long name is shortened in a message", "[base]") {
  CHECK(inQuotes("fire") == "\"fire\"");
  CHECK(inQuotes(std::string(5000, 'a')).size() < 300);
}

TEST_CASE("A path keeps its UTF-8", "[base]") {
  CHECK(toUtf8(pathFromUtf8("звуки/雷.ogg")) == "звуки/雷.ogg");
}
