// Which columns become features, the target and the weights; files, streams and limits.
#include <cstddef>
#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "coppice/data/random.hpp"
#include "table/tables.hpp"

using namespace tables;
using coppice::OptionError;
using Words = std::vector<std::string>;

TEST_CASE("Categories and classes are numbered in byte order", "[table]") {
  const auto data = csv("a,y\né,q\nb,p\nZ,q\n");
  CHECK(data.schema().features[0].categories == Words{"Z", "b", "é"});
  CHECK(data.schema().target.categories == Words{"p", "q"});
  CHECK(shown(data) == "a: [é] [b] [Z]; y: [q] [p] [q]");
}

TEST_CASE("Thousands of categories keep their cells", "[table]") {
  coppice::Random random(2);
  std::set<std::string> distinct;
  std::string written;
  std::string expected;
  for (int i = 0; i < 20'000; ++i) {
    const std::string word = (i % 2 == 0 ? "id-" : "id-éééé-") + std::to_string(random.below(5000));
    distinct.insert(word);
    written += word + '|';
    expected += " [" + word + ']';
  }
  const auto data = csv(column_of(written));
  CHECK(data.schema().features[0].categories == Words(distinct.begin(), distinct.end()));
  CHECK(feature(data, 0) == "v:" + expected);
}

TEST_CASE("The options choose the target, the weights and what to ignore", "[table]") {
  const std::string text = "y,a,note,w\np,1,\xFF,0.5\nq,2,7,2\n";
  const auto data = csv(text, {.target = "y", .weight = "w", .ignore = {"note"}});
  CHECK(shown(data) == "a: 1 2; y: [p] [q]");
  CHECK(data.weights() == Eigen::Vector2d(0.5, 2));
  CHECK(shown(csv(text, {.weight = "W", .ignore = {"NOTE"}})) == "y: [p] [q]; a: 1 2");
}

TEST_CASE("Options that do not fit the columns are refused", "[table]") {
  const std::string text = "a,b,y\n1,2,p\n";
  CHECK_THAT(csv_refusal<OptionError>(text, {.target = "z"}),
             contains("no column \"z\" for the option target") && contains(R"("a", "b", "y")"));
  CHECK_THAT(csv_refusal<OptionError>(text, {.ignore = {"z"}}), contains("--ignore"));
  CHECK_THAT(csv_refusal<OptionError>(text, {.date = {"z"}}), contains("--date"));
  CHECK_THAT(csv_refusal<OptionError>(text, {.target = "a", .weight = "a"}), contains("weight"));
  CHECK_THAT(csv_refusal<OptionError>(text, {.numeric = {"a"}, .date = {"a"}}),
             contains("two kinds"));
  CHECK_THAT(csv_refusal(text, {.ignore = {"a", "b"}}), contains("at least one feature"));
}

TEST_CASE("Duplicate names are refused unless they are ignored", "[table]") {
  const std::string text = "a,b,a,y\n1,2,3,p\n";
  CHECK_THAT(csv_refusal(text),
             contains("line 1, column \"a\": columns 1 and 3") && contains("--ignore"));
  CHECK(shown(csv(text, {.ignore = {"a"}})) == "b: 2; y: [p]");
}

TEST_CASE("Rows without a target are left out and counted", "[table]") {
  const auto data =
      csv("a,b,w,y\n1,k,1,5\noops,l,,\n3,m,3,NA\n4,n,4,6\n5,o,5,?\n", {.weight = "w"});
  CHECK(shown(data) == "a: 1 4; b: [k] [n]; y: 5 6");
  CHECK(data.schema().features[1].categories == Words{"k", "n"});
  CHECK(data.weights() == Eigen::Vector2d(1, 4));
  CHECK(data.rows_left_out() == 3);
  CHECK_THAT(csv_refusal("a,y\n1,\n2,?\n"), contains("no row has a target"));
}

TEST_CASE("A bad target or weight is refused with its line", "[table]") {
  CHECK_THAT(csv_refusal("a,y\n1,2\n1,inf\n"), contains("line 3, column \"y\": the target is inf"));
  const std::string weight = GENERATE("-1", "", "inf", "heavy");
  CHECK_THAT(csv_refusal("a,w,y\n1,1,p\n1," + weight + ",p\n", {.weight = "w"}),
             contains("line 3, column \"w\""));
}

TEST_CASE("A path and a stream give the same table", "[table]") {
  const auto iris = coppice::read_table(COPPICE_DATA "/iris.csv");
  CHECK(iris.rows() == 150);
  CHECK(iris.schema().features.size() == 4);
  CHECK(iris.schema().target.categories.size() == 3);
  std::ifstream in(COPPICE_DATA "/iris.csv");
  in.exceptions(std::ios::failbit | std::ios::badbit);
  CHECK(shown(coppice::read_csv(in)) == shown(iris));
}

TEST_CASE("A file that is absent, a folder or empty is refused", "[table]") {
  CHECK_THAT(refusal([] { coppice::read_csv("no such.csv"); }),
             contains("no such.csv: cannot be opened"));
  CHECK_THAT(refusal([] { coppice::read_csv(COPPICE_DATA); }), contains("a folder"));
  std::ifstream closed("no such.csv");
  CHECK_THAT(refusal([&] { coppice::read_csv(closed); }), contains("cannot be read"));
  CHECK_THAT(csv_refusal(GENERATE("", "\n,,\n", "a,y\n")), contains("no rows"));
}

TEST_CASE("A file of another format is refused as what it is", "[table]") {
  CHECK_THAT(csv_refusal("\x1F\x8B\x08 ..."), contains("gzip"));
  CHECK_THAT(csv_refusal("PK\x03\x04 ..."), contains(".xlsx"));
  CHECK_THAT(csv_refusal("% a, b\n\n@RELATION r\n@attribute a real\n"), contains("this is ARFF"));
  CHECK(csv("@relation,y\nk,p\n").rows() == 1);
}

TEST_CASE("Tables past the limits are refused", "[table]") {
  namespace limits = coppice::table_limits;
  const coppice::TableOptions plain{.separator = ','};
  CHECK_THAT(csv_refusal("a,y\n" + std::string(limits::field_bytes + 1, 'k') + ",p\n", plain),
             contains("line 2: a field of 16777217 bytes"));
  CHECK_THAT(csv_refusal(std::string(limits::columns, ',') + "y\n", plain),
             contains("too many columns"));
  std::string classes = "a,y\n";
  for (std::size_t i = 0; i <= limits::classes; ++i) classes += ",k" + std::to_string(i) + '\n';
  CHECK_THAT(csv_refusal(classes), contains("line 65538, column \"y\": too many classes"));
}

TEST_CASE("Damaged files are read or refused, never anything else", "[table]") {
  const Words samples{
      "T\n\na,\"b\",d,y\n1.5,\"k\"\"\",31/01/2024 1:05 PM,p\n-2e3,é,2024-02-01,q\n",
      "@relation r\n@attribute a real\n@attribute y {p,'q r'}\n@data\n1,p,{2}\n{1 'q r'}\n"};
  const std::string bytes = ",;\t\n\r\"'{}%?.-e01 \\\xC3";
  coppice::Random random(3);
  int refused = 0;
  for (std::size_t i = 0; i < 4000; ++i) {
    std::string text = samples[i % 2];
    for (std::size_t edits = 1 + random.below(4); edits > 0; --edits) {
      text.replace(random.below(text.size()), random.below(4), random.below(2),
                   bytes[random.below(bytes.size())]);
    }
    CAPTURE(text);
    refused += refusal([&] { shown(i % 2 == 0 ? csv(text) : arff(text)); }).empty() ? 0 : 1;
  }
  CHECK(refused > 100);
  CHECK(refused < 3900);
}
