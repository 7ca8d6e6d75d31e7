#include "output/specimens.hpp"

#include <cmath>
#include <limits>
#include <sstream>

#include "coppice/data/random.hpp"
#include "coppice/io/csv.hpp"
#include "support/fit.hpp"
#include "support/small_tables.hpp"

using namespace coppice;

namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
const Numbers halves{0, 0, 0, 0, 1, 1, 1, 1};

Specimen fitted(const std::string& name, const Dataset& data, const Settings& settings = {}) {
  return {name, data, fit_with(settings, data)};
}

Specimen two_values(const std::string& name, double low, double high) {
  return fitted(name, twice(table_of({{low, high}}, {0, 1})));
}

Specimen levels(const std::string& name, int count, const std::function<double(int)>& target) {
  return fitted(name,
                twice(with_categories(table_of({up_to(count)}, numbers(count, target)), 0, count)));
}

std::vector<Specimen> numeric_specimens() {
  const auto spaced = [](double first, double step) {
    return table_of({numbers(8, [=](int i) { return first + i * step; })}, halves);
  };
  const Numbers sevenths = numbers(8, [](int i) { return i / 7.0; });
  const Numbers thirds = numbers(8, [](int i) { return i / 3.0; });
  return {fitted("timestamps", spaced(1700000000000, 1)),
          fitted("tiny steps", spaced(0, 1e-12)),
          fitted("subnormal steps", spaced(0, 5e-324)),
          two_values("neighbouring doubles", 1 + 0x1p-52, 1 + 0x1p-51),
          two_values("huge", 1.2e308, 1.6e308),
          two_values("huge and negative", -1.6e308, -1.2e308),
          two_values("far apart", -1.7e308, 1.7e308),
          two_values("infinities", -inf, inf),
          two_values("small", 0.0001, 0.0003),
          two_values("past 64-bit integers", 1.2345678901234567e20, 1.2345678901234569e20),
          fitted("zeros", table_of({{-0.0, -0.0, 0.0, 0.0, 0.0}}, {0, 0, 1, 1, 1})),
          fitted("around zero", twice(table_of({{-inf, 0, inf}}, {0, 1, 2}))),
          fitted("fractions", twice(table_of({sevenths}, thirds)), regression),
          fitted("huge targets", twice(table_of({{0, 1}}, {-1.7e308, 1.7e308})), regression)};
}

std::vector<Specimen> gap_and_category_specimens() {
  const double gap = missing;
  const Dataset empty_branch = with_categories(
      table_of({{0, 0, 0, 0, 2, 2, 2, 2}}, halves, {1, 2, 3, 4, .5, 1, 1, 1}), 0, 3);
  return {fitted("empty column",
                 table_of({Numbers(8, gap), {1, gap, 2, gap, 1, gap, 2, gap}, up_to(8)}, halves)),
          fitted("heavy left", table_of({up_to(8)}, {0, 0, 0, 0, 0, 0, 1, 1})),
          fitted("heavy right", table_of({up_to(8)}, {0, 0, 1, 1, 1, 1, 1, 1})),
          fitted("known against missing", table_of({{1, 2, 1, 2, gap, gap, gap, gap}}, halves)),
          fitted("empty branch", empty_branch, {.algorithm = Algorithm::id3}),
          fitted("odd labels", twice(table_of({up_to(3)}, {7, -2147483648.0, 3}))),
          levels("two levels", 2, [](int k) { return k; }),
          levels("300 levels", 300, [](int k) { return k * k % 7 < 2; }),
          levels("60 levels", 60, [](int k) { return k % 3; }),
          named_specimen(R"(a "b" <c> & d\)", R"(x\N)", R"(y\)"),
          named_specimen("*/ \n#error ?\?/", "\x1b[2J\t7", "花 &amp; ]]>", Kind::categorical)};
}

/// Trees whose nodes hold more than counts, or that grew in another way.
std::vector<Specimen> control_specimens() {
  const Dataset wine = with_gaps(bundled("wine"), 2);
  const Dataset diabetes = with_gaps(bundled("diabetes_regression"), 3);
  const Dataset weather = with_gaps(twice(twice(bundled("weather_nominal"))), 4);
  const CostMatrix costs{Eigen::MatrixXd{{0, 1, 8}, {3, 0, 1}, {1, 20, 0}}};
  const auto squared = CriterionName::squared_error;
  return {fitted("surrogates", wine, {.max_depth = 4, .surrogates = Surrogates{}}),
          fitted("surrogate subsets", weather, {.surrogates = Surrogates{2}}),
          fitted("costs", wine, {.algorithm = Algorithm::c45, .cost_matrix = costs}),
          fitted("class weights", wine, {.max_leaves = 6, .balanced_classes = true}),
          fitted("lookahead", wine,
                 {.max_depth = 2, .lookahead = Lookahead{}, .max_features = MaxFeatures{4}}),
          fitted("Laplace", weather, {.algorithm = Algorithm::id3, .laplace = Laplace{}}),
          fitted("shrunk classes", wine, {.max_depth = 5, .shrinkage = Shrinkage{50}}),
          fitted("monotonic classes", bundled("breast_cancer_wisconsin"),
                 {.monotonic = Monotonic{{1, 22, 23, 27}}}),
          fitted("monotonic and shrunk", diabetes,
                 {.criterion = squared,
                  .max_depth = 5,
                  .monotonic = Monotonic{{2, 8}},
                  .shrinkage = Shrinkage{}})};
}

}  // namespace

Dataset bundled(const std::string& name) { return read_csv(COPPICE_DATA "/" + name + ".csv"); }

Tree tree_of(const std::string& csv, const Settings& settings) {
  std::istringstream in(csv);
  return fit_with(settings, read_csv(in));
}

Tree small_iris() { return fit_with({.max_depth = 2}, bundled("iris")); }

Dataset with_gaps(const Dataset& data, unsigned seed) {
  Random random(seed);
  Eigen::MatrixXd features = data.features();
  for (double& cell : features.reshaped()) cell = random.below(5) == 0 ? missing : cell;
  return {data.schema(), features, data.targets(), data.weights()};
}

Specimen named_specimen(const std::string& feature, const std::string& first,
                        const std::string& second, Kind kind) {
  Schema schema{{{feature, kind}}, {feature + " target", Kind::categorical, {first, second}}};
  if (kind == Kind::categorical) schema.features[0].categories = {first, second};
  const Dataset plain = table_of({halves}, halves);
  return fitted("names", {schema, plain.features(), plain.targets()});
}

const std::vector<Specimen>& bundled_specimens() {
  static const auto specimens = [] {
    std::vector<Specimen> all;
    for (const std::string name :
         {"iris", "wine", "breast_cancer_wisconsin", "diabetes_regression", "weather_nominal"}) {
      const Dataset data = bundled(name);
      for (const Algorithm algorithm : {Algorithm::cart, Algorithm::c45, Algorithm::id3}) {
        Settings settings{.algorithm = algorithm, .max_depth = 7};
        if (likely_task(data) == Task::regression) {
          if (algorithm == Algorithm::c45) continue;
          settings.criterion = CriterionName::squared_error;
        }
        const std::string title = name + ", algorithm " + std::to_string(int(algorithm));
        all.push_back(fitted(title, data, settings));
        all.push_back(fitted(title + ", with gaps", with_gaps(data, 1), settings));
      }
    }
    return all;
  }();
  return specimens;
}

const std::vector<Specimen>& hard_specimens() {
  static const auto specimens = [] {
    auto all = numeric_specimens();
    for (const Specimen& specimen : gap_and_category_specimens()) all.push_back(specimen);
    for (const Specimen& specimen : control_specimens()) all.push_back(specimen);
    return all;
  }();
  return specimens;
}

std::vector<Specimen> all_specimens() {
  auto all = bundled_specimens();
  for (const Specimen& specimen : hard_specimens()) all.push_back(specimen);
  return all;
}

const Specimen& deep_specimen() {
  static const Specimen specimen =
      fitted("deep", twice(table_of({up_to(5000)}, numbers(5000, [](int i) { return i % 2; }))));
  return specimen;
}
