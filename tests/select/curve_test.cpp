#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "coppice/select/curve_svg.hpp"
#include "coppice/select/grid_text.hpp"
#include "coppice/select/search/sweep.hpp"
#include "select/refitting.hpp"
#include "support/catch.hpp"
#include "support/learners.hpp"

using namespace coppice;

namespace {

void check_curve(const Settings& settings, const Dataset& data, Parameter parameter,
                 const CrossValidation& how) {
  // A few of the values that the data suggests, out of order.
  const auto all = detail::values_for({fit_with, settings}, data, parameter);
  const ParameterValues sweep{parameter,
                              {all[all.size() / 2], all.back(), all[0], all[all.size() / 4]}};
  const Grid curve = detail::run_sweep({fit_with, settings}, data, sweep, how);
  REQUIRE(curve.trials.size() == sweep.values.size());
  for (std::size_t i = 0; i < curve.trials.size(); ++i) {
    INFO(name_of(parameter) << " " << sweep.values[i]);
    check_same(curve.trials[i], refitted(with(settings, parameter, sweep.values[i]), data, how));
  }
}

Parameter each_parameter() {
  return GENERATE(Parameter::max_depth, Parameter::min_samples_leaf, Parameter::min_samples_split,
                  Parameter::min_gain, Parameter::alpha);
}

Grid small_curve() {
  return {{Metric::accuracy,
           {{0.7, 0.65, 0.01, 1, 2}, {0.9, 0.8, 0.02, 2, 3.5}, {1, 0.81, 0.02, 2.8, 7}},
           2,
           1},
          {"a<b"},
          {{1}, {2}, {3}}};
}

}  // namespace

TEST_CASE("Every learner's curves equal plain refitting") {
  const Settings settings = each_learner();
  const Parameter parameter = each_parameter();
  const bool awkward = GENERATE(false, true);
  const TableRecipe recipe{.seed = 5 + static_cast<std::uint64_t>(parameter),
                           .rows = 90,
                           .classes = naive::is_regression(criterion_of(settings)) ? 0 : 3,
                           .categories = true,
                           .missing_share = awkward ? 0.15 : 0,
                           .weight_step = awkward ? 0.3 : 0};
  INFO(recipe << ", algorithm " << static_cast<int>(settings.algorithm) << ", criterion "
              << static_cast<int>(criterion_of(settings)));
  check_curve(bounded(settings, recipe), random_table(recipe), parameter, {.folds = {3}});
}

TEST_CASE("Curves equal plain refitting beside pruners and other stops") {
  const Settings settings =
      GENERATE(Settings{.algorithm = Algorithm::c45}, Settings{.pruning = Pruning::error_based},
               Settings{.pruning = Pruning::reduced_error}, Settings{.merge_leaves = true},
               Settings{.validation_stop = true}, Settings{.max_leaves = 8},
               Settings{.shrinkage = Shrinkage{}},
               Settings{.pruning = Pruning::cost_complexity, .alpha = 0.01},
               Settings{.pruning = Pruning::cost_complexity, .cost = Cost::misclassification},
               Settings{.max_depth = 4, .min_gain = 0.02, .min_samples_split = 6});
  const Dataset data = random_table({8, 150, 6, 3, 0, true, 0.1});
  check_curve(settings, data, each_parameter(), {.folds = {3}});
}

TEST_CASE("Curves equal plain refitting under every metric") {
  const auto metric = static_cast<Metric>(GENERATE(range(0, 8)));
  const bool classifies = task_for(metric) == Task::classification;
  const Settings settings{.criterion =
                              classifies ? CriterionName::gini : CriterionName::squared_error};
  const Dataset data = random_table({2, 120, 5, classifies ? 4 : 0, 0, true, 0, 0.5});
  check_curve(settings, data, GENERATE(Parameter::max_depth, Parameter::alpha), {{3}, metric});
}

TEST_CASE("The suggested alphas run from the whole tree to a lone leaf") {
  const Tree tree = fit_with({}, random_table({.rows = GENERATE(20, 3000), .classes = 3}));
  const std::vector<double> alphas = alphas_for(tree);
  CHECK(alphas.size() <= 20);
  CHECK(std::is_sorted(alphas.begin(), alphas.end()));
  CHECK(alphas.front() == 0);
  CHECK(prune(tree, CostComplexity{alphas.back()}).leaf_count() == 1);
}

TEST_CASE("A curve prints as a table, with the chosen point marked") {
  CHECK(to_text(small_curve()) == R"(a<b  training  validation accuracy  std. error  depth  leaves
1      0.7000               0.6500      0.0100    1.0     2.0
2      0.9000               0.8000      0.0200    2.0     3.5  <- chosen
3      1.0000               0.8100      0.0200    2.8     7.0  <- best
)");
}

TEST_CASE("A curve is drawn with a ring around the chosen point") {
  // The scores run from 0.6 to 1 over 300 pixels, so 0.8 is halfway.
  const std::string svg = to_svg(small_curve());
  CHECK_THAT(svg, contains(R"(<circle cx="372" cy="198" r="3" fill="#0072b2"/>)"));
  CHECK_THAT(svg, contains(R"(<circle cx="372" cy="198" r="7" fill="none")"));
  CHECK_THAT(svg, contains("chosen: 2, with 3.5 leaves"));
  CHECK_THAT(svg, contains("a&#60;b"));

  Grid flat{{Metric::accuracy, {{1, 1, 0, 0, 1}}}, {"depth"}, {{1}}};
  CHECK_THAT(to_svg(flat), !contains("nan") && !contains("inf"));
  flat.parameters.emplace_back("another");
  CHECK_THROWS_AS(to_svg(flat), OptionError);
}
