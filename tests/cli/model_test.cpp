#include "cli/program.hpp"

#ifdef COPPICE_CLI

#include "coppice/explain/rules.hpp"
#include "coppice/io/cpp.hpp"
#include "coppice/io/dot.hpp"
#include "coppice/io/summary.hpp"
#include "coppice/io/svg.hpp"
#include "coppice/io/text.hpp"
#include "output/specimens.hpp"

using namespace coppice;

TEST_CASE("predict matches columns and categories by name", "[cli]") {
  const Shell shell;
  shell.train("data/weather_nominal.csv --algorithm id3");
  shell.write("new.csv", "windy,note,humidity,outlook\nTRUE,x,high,rainy\nTRUE,y,,sunny\n");
  CHECK(shell.coppice("predict model.json new.csv") == "prediction\nno\nno\n");
  CHECK(shell.coppice("predict model.json - --probabilities < new.csv") ==
        "prediction,p(no),p(yes)\nno,1,0\nno,0.6,0.4\n");
  CHECK_THAT(shell.coppice("predict model.json new.csv --explain"),
             contains("no,\"outlook is rainy; windy is TRUE; leaf 5 predicts no"));
  shell.write("short.csv", "windy,outlook\nTRUE,rainy\n");
  CHECK_THAT(shell.refusal("predict model.json short.csv"), contains("humidity"));
}

TEST_CASE("predict keeps rows without a target, and guards formulas unless --raw", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x,y\n1,=A1\n2,-\n3,\n");
  shell.train("t.csv");
  CHECK(shell.coppice("predict model.json t.csv") == "prediction\n'=A1\n-\n-\n");
  CHECK(shell.coppice("predict model.json t.csv --raw") == "prediction\n=A1\n-\n-\n");
}

TEST_CASE("a regression model predicts numbers and has no probabilities", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x,y\n1,0.30000000000000004\n2,-7.5\n");
  shell.train("t.csv");
  CHECK(shell.coppice("predict model.json t.csv") == "prediction\n0.30000000000000004\n-7.5\n");
  CHECK_THAT(shell.refusal("predict model.json t.csv --probabilities"), contains("regression"));
}

TEST_CASE("show and predict write to the file after -o, unless it is an input", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x,y\n1,a\n2,b\n");
  shell.train("t.csv");
  for (const std::string command : {"show model.json", "predict model.json t.csv"}) {
    CHECK(shell.coppice(command + " -o out").empty());
    CHECK(shell.read("out") == shell.coppice(command));
    CHECK_THAT(shell.refusal(command + " -o ./model.json"), contains("would replace"));
    CHECK_THAT(shell.refusal(command + " -o absent/out"), contains("folder"));
  }
  CHECK_THAT(shell.refusal("predict model.json t.csv -o t.csv"), contains("would replace"));
}

TEST_CASE("show prints each format of the library", "[cli]") {
  const Shell shell;
  shell.train("data/iris.csv --max-depth 2");
  const Tree tree = small_iris();
  const auto show = [&](const std::string& flags) {
    return shell.coppice("show model.json " + flags);
  };
  CHECK(show("") == to_text(tree));
  CHECK(show("--format rules") == to_rules(tree));
  CHECK(show("--format dot") == to_dot(tree));
  CHECK(show("--format svg --max-depth 1") == to_svg(tree, {1}));
  CHECK(show("--format cpp --namespace iris") == to_cpp(tree, "iris"));
  CHECK(show("--format importances") == to_importances(tree));
  CHECK(show("--format summary") == to_summary(tree));
  CHECK_THAT(shell.refusal("show model.json --format cpp --max-depth 1"), contains("--max-depth"));
  CHECK_THAT(shell.refusal("show model.json --namespace iris"), contains("--namespace"));
}

TEST_CASE("a file that is absent or is no model is named", "[cli]") {
  const Shell shell;
  CHECK_THAT(shell.refusal("train absent.csv"), contains("absent.csv"));
  CHECK_THAT(shell.refusal("show absent.json"), contains("absent.json"));
  CHECK_THAT(shell.refusal("predict data/iris.csv data/iris.csv"), contains("iris.csv: not a"));
}

TEST_CASE("output that cannot be written is an error", "[cli]") {
  CHECK_THAT(Shell().refusal("train data/iris.csv >&-"), contains("standard output"));
}

TEST_CASE("the help shows the way, and is an error only when nothing was asked", "[cli]") {
  const Shell shell;
  for (const std::string command : {"train", "predict", "show"}) {
    CHECK_THAT(shell.coppice("--help"), contains("  coppice " + command));
    CHECK_THAT(shell.coppice(command + " --help"), contains("Example"));
  }
  CHECK_THAT(shell.refusal(""), contains("Usage"));
  CHECK_THAT(shell.refusal("grow"), contains("grow"));
}

#endif
