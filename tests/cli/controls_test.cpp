#include <sstream>

#include "cli/program.hpp"
#include "coppice/io/csv.hpp"

#ifdef COPPICE_CLI

TEST_CASE("--lookahead finds XOR, and --max-leaves bounds the tree", "[cli]") {
  const Shell shell;
  std::string table = "hint,a,b,y\n";
  for (int i = 0; i < 40; ++i) {
    const int y = i % 2 ^ i / 2 % 2;
    table += std::to_string(i < 8 ? y : i / 4 % 2) + ',' + std::to_string(i % 2) + ',' +
             std::to_string(i / 2 % 2) + ',' + std::to_string(y) + '\n';
  }
  shell.write("xor.csv", table);
  CHECK_THAT(shell.coppice("train xor.csv --max-depth 2"), contains("hint <="));
  CHECK_THAT(shell.coppice("train xor.csv --max-depth 2 --lookahead"), !contains("hint <="));
  CHECK_THAT(shell.coppice("train data/wine.csv --max-leaves 5"), contains("\nleaves: 5\n"));
}

TEST_CASE("class weights and costs are given by name", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x,y\n1,a:b\n1,a:b\n1,a:b\n1,c=d\n");
  const auto first_row = [&](const std::string& flags) {
    shell.train("t.csv " + flags);
    const std::string rows = shell.coppice("predict model.json t.csv --probabilities");
    const std::size_t start = rows.find('\n') + 1;
    return rows.substr(start, rows.find('\n', start) - start);
  };
  CHECK(first_row("") == "a:b,0.75,0.25");
  CHECK(first_row("--balance-classes") == "a:b,0.5,0.5");
  CHECK(first_row("--class-weight c=d=9") == "c=d,0.25,0.75");
  CHECK(first_row("--mistake-cost c=d:a:b=5") == "c=d,0.75,0.25");
  CHECK(first_row("--laplace 2") == "a:b,0.625,0.375");
  CHECK_THAT(shell.refusal("train t.csv --class-weight e=2"), contains("a:b, c=d"));
  CHECK_THAT(shell.refusal("train t.csv --mistake-cost a:b"), contains("=NUMBER"));
}

TEST_CASE("constraints name their features, and surrogates show in explanations", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x,twin,y\n1,1,4.5\n2,2,4.5\n3,3,1.5\n4,4,1.5\n");
  CHECK_THAT(shell.coppice("train t.csv --increasing x --increasing twin"),
             contains("\nleaves: 1\n"));
  CHECK_THAT(shell.coppice("train t.csv --decreasing x --increasing twin"),
             contains("\nleaves: 2\n"));
  CHECK_THAT(shell.refusal("train t.csv --increasing z"), contains("\"z\""));

  shell.train("t.csv --surrogates 1");
  shell.write("new.csv", "x,twin\n,4\n");
  const std::string row = shell.coppice("predict model.json new.csv --explain");
  CHECK_THAT(row, contains("\n1.5,"));
  CHECK_THAT(row, contains("since twin is 4"));
}

TEST_CASE("a constraint names its class, and the summary says which it is on", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "debt,outcome\n1,paid\n2,paid\n8,default\n9,default\n");
  CHECK_THAT(shell.coppice("train t.csv --increasing debt"),
             contains("\nleaves: 1\n") &&
                 contains("\nconstraint: the chance of paid never falls as debt rises\n"));
  shell.train("t.csv --increasing debt --monotonic-class default");
  CHECK_THAT(shell.coppice("show model.json --format summary"),
             contains("\nleaves: 2\n") &&
                 contains("\nconstraint: the chance of default never falls as debt rises\n"));
  CHECK_THAT(shell.refusal("train t.csv --increasing debt --monotonic-class late"),
             contains("default, paid"));
  CHECK_THAT(shell.refusal("train t.csv --monotonic-class paid"), contains("needs --increasing"));

  shell.write("prices.csv", "age,price\n1,9.5\n2,4.5\n");
  CHECK_THAT(shell.coppice("train prices.csv --decreasing age"),
             contains("\nconstraint: price never rises as age rises\n"));
  CHECK_THAT(shell.refusal("train prices.csv --decreasing age --monotonic-class 1"),
             contains("regression"));
}

TEST_CASE("predict gives SHAP values, and evaluate permutation importances", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x,idle,y\n1,0,a\n2,0,a\n3,0,a\n4,0,b\n");
  shell.train("t.csv");
  std::istringstream printed(shell.coppice("predict model.json t.csv --shap"));
  CHECK(printed.str().starts_with("prediction,shap_base(b),shap(x:b),shap(idle:b)\n"));
  const Eigen::MatrixXd shap = coppice::read_csv(printed, {.target = "prediction"}).features();
  const Eigen::MatrixXd expected{
      {0.25, -0.25, 0}, {0.25, -0.25, 0}, {0.25, -0.25, 0}, {0.25, 0.75, 0}};
  REQUIRE(shap.size() == expected.size());
  for (Eigen::Index i = 0; i < shap.size(); ++i) {
    CHECK(shap(i) == Approx(expected(i)).epsilon(1e-12));
  }
  const std::string report = shell.coppice("evaluate model.json t.csv --permutation-importance");
  CHECK_THAT(report, contains("\nx: 0."));
  CHECK_THAT(report, contains("\nidle: 0 +/- 0\n"));
}

TEST_CASE("permutation importances come largest first", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "idle,x,y\n0,1,a\n0,2,a\n0,3,b\n0,4,b\n");
  shell.train("t.csv");
  CHECK_THAT(shell.coppice("evaluate model.json t.csv --permutation-importance"),
             contains("shuffled:\nx: 0."));
}

#endif
