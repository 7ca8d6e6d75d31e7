#include "coppice/io/predictions.hpp"

#include <sstream>

#include "output/specimens.hpp"
#include "support/catch.hpp"
#include "support/fit.hpp"
#include "support/small_tables.hpp"

using namespace coppice;

namespace {

std::string csv_of(const Tree& tree, const Dataset& data, const PredictionOptions& options = {}) {
  std::ostringstream out;
  write_predictions(out, tree, data, options);
  return out.str();
}

std::string cell_for(const std::string& name, const PredictionOptions& options = {}) {
  const Specimen specimen = named_specimen("x", name, "other");
  const std::string csv =
      csv_of(specimen.tree, specimen.data.select_rows(std::vector<Eigen::Index>{0}), options);
  const std::size_t first = csv.find('\n') + 1;
  return csv.substr(first, csv.size() - first - 1);
}

}  // namespace

TEST_CASE("predictions are CSV, with probabilities and explanations on request", "[output]") {
  const Tree tree = fit_with({}, table_of({{0, 1, 1, 1}}, {7, -3, -3, 7}));
  CHECK(csv_of(tree, table_of({{1, 0}})) == "prediction\n-3\n7\n");
  CHECK(csv_of(tree, table_of({{1}}), {.probabilities = true, .explain = true}) ==
        "prediction,p(-3),p(7),explanation\n-3,0.6666666666666666,0.3333333333333333,"
        "\"x0 is 1 (> 0.5); leaf 2 predicts -3 (2 of 3), not split: no split possible\"\n");
}

TEST_CASE("predicted numbers read back exactly", "[output]") {
  const Dataset data = table_of({up_to(4)}, {1.0 / 3, -1e5, 0.1 + 0.2, 1e-9});
  const Tree tree = fit_with(regression, data);
  CHECK(csv_of(tree, data) ==
        "prediction\n0.3333333333333333\n-100000\n0.30000000000000004\n1e-09\n");
  CHECK_THROWS_AS(csv_of(tree, data, {.probabilities = true}), OptionError);
}

TEST_CASE("a predicted date shows as a date", "[output]") {
  const Dataset plain = table_of({{0}}, {1709164800});
  const Dataset data({{{"x"}}, {"due", Kind::date}}, plain.features(), plain.targets());
  CHECK(csv_of(fit_with(regression, data), data) == "prediction\n2024-02-29\n");
  CHECK(csv_of(fit_with({}, data), data) == "prediction\n2024-02-29\n");
}

TEST_CASE("a class name is quoted where needed and is never a live formula", "[output]") {
  for (const std::string name : {"=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "--"}) {
    CHECK(cell_for(name) == '\'' + name);
  }
  for (const char* name : {"+", "-", "-1.5", "+7", "-1e3", "<=50K"}) CHECK(cell_for(name) == name);
  CHECK(cell_for("=1+1", {.raw = true}) == "=1+1");
  CHECK(cell_for("=f(\"a\",1)") == R"csv("'=f(""a"",1)")csv");
  CHECK(cell_for("a;=1") == "\"a;=1\"");
  CHECK(cell_for("two\nlines") == "\"two\nlines\"");
  CHECK(cell_for("") == "\"\"");
  const Specimen specimen = named_specimen("=x", "p", "q");
  CHECK_THAT(csv_of(specimen.tree, specimen.data, {.explain = true}), contains("p,\"'=x is 0"));
}

TEST_CASE("a stream that fails is reported", "[output]") {
  std::ostringstream out;
  out.setstate(std::ios::badbit);
  CHECK_THROWS_AS(write_predictions(out, small_iris(), bundled("iris")), FileError);
}
