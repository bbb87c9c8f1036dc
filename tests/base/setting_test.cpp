#include "base/setting.hpp"

#include "base/error.hpp"
#include "support/catch.hpp"

using namespace earshot;

namespace {

/// What reading the key "n" as a number from 0 to 9 complains of.
std::string complaintAbout(std::string_view toml) {
  try {
    return "none: " + std::to_string(Setting::parse(toml, 1 << 20).require("n").integer(0, 9));
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("A setting is read in any letter case, whole or not", "[base]") {
  CHECK(complaintAbout("N = 3") == "none: 3");
  CHECK(complaintAbout("\xEF\xBB\xBFn = 3.0\r\n") == "none: 3");
}

TEST_CASE("A wrong setting is reported with its line and key", "[base]") {
  CHECK(complaintAbout("\nn = 10") == "line 2: \"n\" must be from 0 to 9");
  CHECK(complaintAbout("n = nan") == "line 1: \"n\" must be from 0 to 9");
  CHECK(complaintAbout("n = 1.5") == "line 1: \"n\" must be a whole number");
  CHECK(complaintAbout("n = '1'") == "line 1: \"n\" must be a number, without quotes");
  CHECK(complaintAbout("m = 1") == "line 1: \"n\" is missing; there is only \"m\"");
  CHECK(complaintAbout("a = 1\nn = 0,5\n").ends_with("with a point: 0.5"));
  CHECK(complaintAbout("n = “1”").ends_with("straight quotes: \""));
  CHECK_FALSE(complaintAbout("n = [0,5").ends_with("0.5"));
  CHECK(complaintAbout("n = 1\nN = 2").starts_with("line 2: \"n\" is given twice"));
  CHECK(complaintAbout("\n\nn = = 1").starts_with("line 3: "));
}

TEST_CASE("Settings that are too large or too deep are refused", "[base]") {
  std::string endless_key = "a";
  for (int i = 0; i < 100000; ++i) endless_key += ".a";
  CHECK(complaintAbout(endless_key + " = 1") == "line 1: a key is nested too deeply");
  CHECK(complaintAbout(std::string(2 << 20, ' ')).starts_with("is larger than"));
}
