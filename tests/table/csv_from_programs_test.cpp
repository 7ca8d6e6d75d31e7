// Tables as R's write.csv and pandas' to_csv save them by default.
#include <string>

#include "support/catch.hpp"
#include "table/tables.hpp"

using namespace tables;

TEST_CASE("A first column of row numbers without a name is not a feature", "[table]") {
  const std::string clean = "a: 5 6 7; y: [p] [q] [p]";
  CHECK(shown(csv("\"\",\"a\",\"y\"\n\"1\",5,\"p\"\n\"2\",6,\"q\"\n\"3\",7,\"p\"\n")) == clean);
  CHECK(shown(csv(",a,y\n17,5,p\n0,6,q\n4,7,p\n")) == clean);
  CHECK(shown(csv("Unnamed: 0,a,y\n0,5,p\n1,6,q\n2,7,p\n")) == clean);
  CHECK(shown(csv(",a,y\n0,5,p\n1,6,q\n2,7,p\n", {.ignore = {"x0"}})) == clean);
}

TEST_CASE("A first column without a name is kept if it is data or is asked for", "[table]") {
  CHECK(feature(csv(",a,y\n1,5,p\n1,6,q\n"), 0) == "x0: 1 1");
  CHECK(feature(csv(",a,y\n1.5,5,p\n2,6,q\n"), 0) == "x0: 1.5 2");
  CHECK(feature(csv(",a,y\nk,5,p\nl,6,q\n"), 0) == "x0: [k] [l]");
  CHECK(feature(csv(",a,y\n0,5,p\n1,6,q\n", {.numeric = {"x0"}}), 0) == "x0: 0 1");
  CHECK(shown(csv(",a\n0,5\n1,6\n", {.target = "x0"})) == "a: 5 6; x0: 0 1");
}

TEST_CASE("NA is missing in every feature that is not named as categorical", "[table]") {
  const std::string text =
      "a,region,y\n1,EU,p\n" + GENERATE(as<std::string>(), "NA", "2") + ",NA,q\n";
  CHECK(feature(csv(text), 1) == "region: [EU] ?");
  CHECK(feature(csv(text, {.categorical = {"region"}}), 1) == "region: [EU] [NA]");
}

TEST_CASE("NA in a target of text is ambiguous", "[table]") {
  const std::string marker = GENERATE("NA", "#N/A");
  const std::string text = "a,y\n1,p\n2," + marker + "\n3,q\n";
  CHECK_THAT(csv_refusal(text), contains("line 3, column \"y\"") && contains("--missing") &&
                                    contains("--categorical"));
  CHECK(csv(text, {.missing = {marker}}).rows_left_out() == 1);
  CHECK(csv(text, {.categorical = {"y"}}).schema().target.categories.size() == 3);
}

TEST_CASE("What one column holds never makes another's text missing", "[table]") {
  const std::string word = GENERATE("None", "-", "null", "missing");
  const auto data = csv("a,b,y\n" + word + ",k,p\n2," + word + ',' + word + '\n');
  CHECK(shown(data) == "a: ? 2; b: [k] [" + word + "]; y: [p] [" + word + ']');
}
