// Feature values, targets and weights at the edges of what a double holds.
#include <cmath>
#include <limits>
#include <utility>

#include "coppice/data/random.hpp"
#include "support/catch.hpp"
#include "support/fit.hpp"
#include "support/naive/integer_search.hpp"
#include "support/small_tables.hpp"

using namespace coppice;

namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

/// Each algorithm, with nothing to keep it from fitting its rows.
Settings each_unlimited_algorithm() {
  return GENERATE(Settings{}, Settings{.algorithm = Algorithm::id3},
                  Settings{.algorithm = Algorithm::c45, .min_cases = 1, .pruning = Pruning::none});
}

/// The tree, once it is seen to have that many leaves and to fit.
Tree separating_tree(const Dataset& data, int leaves) {
  const Settings settings = each_unlimited_algorithm();
  CAPTURE(settings.algorithm);
  Tree tree = fit_with(settings, data);
  CHECK(tree.leaf_count() == leaves);
  CHECK(fits(tree, data));
  return tree;
}

Numbers step_from(double low, double high) { return {low, low, low, low, low, high, high, high}; }

Settings each_regression_stump() {
  return {.algorithm = GENERATE(Algorithm::cart, Algorithm::id3),
          .criterion = GENERATE(CriterionName::squared_error, CriterionName::absolute_error,
                                CriterionName::poisson),
          .max_depth = 1,
          .min_gain = 0};
}

}  // namespace

TEST_CASE("Millisecond timestamps are told apart", "[grow][hard]") {
  const Numbers times = numbers(8, [](int i) { return 1700000000000.0 + i; });
  separating_tree(table_of({times}, {0, 0, 0, 0, 1, 1, 1, 1}), 2);
}

TEST_CASE("No epsilon decides whether two values differ", "[grow][hard]") {
  const double scale = GENERATE(1e-12, 5e-324);
  const Numbers x = numbers(8, [&](int i) { return i * scale; });
  separating_tree(table_of({x}, {0, 0, 0, 0, 1, 1, 1, 1}), 2);
}

TEST_CASE("A threshold is finite, at least the lower value and below the upper", "[grow][hard]") {
  const Numbers x =
      GENERATE(Numbers{1 + 0x1p-52, 1 + 0x1p-51}, Numbers{1, 1 + 0x1p-52},
               Numbers{-1 - 0x1p-51, -1 - 0x1p-52}, Numbers{-5e-324, 0}, Numbers{1.2e308, 1.6e308},
               Numbers{-1.6e308, -1.2e308}, Numbers{-1.7e308, 1.7e308});
  CAPTURE(x[0], x[1]);
  const double threshold = separating_tree(twice(table_of({x}, {0, 1})), 2).root().threshold;
  CHECK(x[0] <= threshold);
  CHECK(threshold < x[1]);
}

TEST_CASE("The two zeros are one value", "[grow][hard]") {
  const Dataset data = table_of({{-0.0, -0.0, 0.0, 0.0, 0.0}}, {0, 0, 1, 1, 1});
  const Tree tree = fit_with(each_unlimited_algorithm(), data);
  CHECK(tree.leaf_count() == 1);
  CHECK(predictions(tree, data) == Numbers(5, 1));
}

TEST_CASE("Infinities are ordinary ordered values", "[grow][hard]") {
  const Numbers x = GENERATE(Numbers{-infinite, 0, infinite}, Numbers{-infinite, infinite});
  const int count = static_cast<int>(x.size());
  const Tree tree = separating_tree(twice(table_of({x}, up_to(count))), count);
  for (const Node& node : tree.nodes()) CHECK_FALSE(std::isnan(node.threshold));
}

TEST_CASE("A million rows split where a search with integer counts does", "[grow][hard]") {
  Random random(6);
  Eigen::MatrixXd x(1'000'000, 4);
  std::generate_n(x.data(), x.size(), [&] { return random.uniform(); });
  const Numbers y = numbers(1'000'000, [&, cells = x.data()](int i) {
    const double signal = cells[i] + cells[i + 1'000'000] * cells[i + 2'000'000];
    return signal + random.uniform() > 1.25;
  });
  const Dataset data(x, y);
  const Tree tree = fit_with({.max_depth = 6}, data);
  CHECK(tree.leaf_count() == 64);
  CHECK(naive::difference(naive::grow_with_integer_counts(data, 6), tree) == naive::none);
}

TEST_CASE("Neither the offset nor the scale of the targets moves a cut", "[grow][hard]") {
  const Settings settings = each_regression_stump();
  const Numbers levels = GENERATE(Numbers{1e12, 1e12 + 1}, Numbers{0, 1e-10}, Numbers{0, 1e-200},
                                  Numbers{-1e200, 1e200}, Numbers{1e308, 1.5e308},
                                  Numbers{-1.7e308, 1.7e308}, Numbers{1e-200, 2e-200});
  // Poisson takes no negative target, leaves no side with only zeros, and depends on the offset.
  const bool poisson = settings.criterion == CriterionName::poisson;
  if (poisson && (levels[0] <= 0 || levels[0] == 1e12)) return;
  CAPTURE(settings.algorithm, settings.criterion.value_or(CriterionName{}), levels);
  const Dataset data = table_of({up_to(8)}, step_from(levels[0], levels[1]));
  const Tree tree = fit_with(settings, data);
  CHECK(tree.root().threshold == 4.5);
  CHECK(std::isfinite(tree.root().value));
  CHECK(fits(tree, data));
  CHECK(std::isfinite(predictions(tree, table_of({{missing}}))[0]));
}

TEST_CASE("Rounding noise in equal targets is never a gain", "[grow][hard]") {
  const double target = GENERATE(0.1, 1000000.1);
  const Tree tree = fit_with(each_regression_stump(), table_of({up_to(100)}, Numbers(100, target)));
  CHECK(leaf_values(tree) == Numbers{target});
}

TEST_CASE("A common factor in the weights changes nothing", "[grow][hard]") {
  const auto criterion =
      GENERATE(CriterionName::gini, CriterionName::entropy, CriterionName::squared_error,
               CriterionName::absolute_error, CriterionName::poisson);
  const double weight = GENERATE(0.1, 1e-200, 1e200);
  CAPTURE(criterion, weight);
  const Dataset data = table_of({up_to(8)}, step_from(1, 2), Numbers(8, weight));
  const Tree tree = fit_with({.criterion = criterion, .max_depth = 1}, data);
  CHECK(tree.root().threshold == 4.5);
  CHECK(tree.root().weight / weight == Approx(8));
  CHECK(fits(tree, data));
}

TEST_CASE("A heavy row does not erase light ones", "[grow][hard]") {
  const auto criterion =
      GENERATE(CriterionName::gini, CriterionName::entropy, CriterionName::squared_error,
               CriterionName::absolute_error, CriterionName::poisson);
  const int heavy = GENERATE(0, 4, 7);
  CAPTURE(criterion, heavy);
  const Numbers weights = numbers(8, [&](int i) { return i == heavy ? 1e18 : 1; });
  const Dataset data = table_of({up_to(8)}, step_from(1, 2), weights);
  CHECK(fits(fit_with({.criterion = criterion}, data), data));
}

TEST_CASE("A row of weight 0 is a deleted row", "[grow][hard]") {
  const Settings settings = each_unlimited_algorithm();
  const Dataset data = table_of({{0, 1, 2, 9, 10}}, {0, 0, 1, 1, 1}, {1, 1, 0, 1, 1});
  const Tree tree = fit_with(settings, data);
  CHECK(tree == fit_with(settings, table_of({{0, 1, 9, 10}}, {0, 0, 1, 1})));
  if (settings.algorithm == Algorithm::c45) {
    CHECK(tree.root().threshold == 1);
  } else {
    CHECK(predictions(tree, table_of({{2, 4, 6}})) == Numbers{0, 0, 1});
  }
}
