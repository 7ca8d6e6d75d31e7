// The builder against its slow twin, node for node, on seeded random tables.
#include <cstdint>

#include "coppice/data/random.hpp"
#include "support/catch.hpp"
#include "support/fit.hpp"
#include "support/learners.hpp"
#include "support/naive/learner.hpp"
#include "support/naive/pruning.hpp"
#include "support/random_table.hpp"

using namespace coppice;

namespace {

/// Adds each stop with a chance of one in three.
Settings with_stops(Settings settings, std::uint64_t seed) {
  Random random(seed);
  const auto chosen = [&] { return random.below(3) == 0; };
  const auto up_to = [&](std::size_t most) { return static_cast<int>(random.below(most)) + 1; };
  if (chosen()) settings.max_depth = up_to(5);
  if (chosen()) settings.min_gain = 0.1 * random.uniform();
  if (chosen()) settings.min_samples_split = 1 + up_to(30);
  if (chosen()) settings.min_samples_leaf = up_to(8);
  if (chosen()) settings.min_cases = 0.5 * up_to(12);
  if (chosen()) settings.min_impurity_decrease = 0.02 * random.uniform();
  if (chosen()) settings.min_weight_fraction_leaf = 0.01 * up_to(10);
  return settings;
}

/// Returns the number of leaves.
int check_against_twin(const Settings& learner, const TableRecipe& recipe) {
  const Settings settings = bounded(learner, recipe);
  CAPTURE(recipe, settings.algorithm, criterion_of(settings));
  const Dataset data = random_table(recipe);
  const Tree tree = fit_with(settings, data);
  naive::Node expected = naive::grow(settings, data, naive::copy_of(tree));
  if (settings.algorithm == Algorithm::c45) naive::collapse(expected);
  CHECK(naive::difference(expected, tree) == naive::none);
  return tree.leaf_count();
}

}  // namespace

TEST_CASE("Tables of a few rows, full of ties, grow the naive learner's tree", "[grow][naive]") {
  const Settings settings = each_learner();
  int leaves = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    leaves += check_against_twin(settings, recipe_for(settings, seed, 20, 6));
  }
  CHECK(leaves > 200);
}

TEST_CASE("Fully grown trees are the naive learner's", "[grow][naive]") {
  const Settings settings = each_learner();
  int leaves = 0;
  for (std::uint64_t seed = 1000; seed < 1025; ++seed) {
    leaves += check_against_twin(settings, recipe_for(settings, seed, 300, 12));
  }
  CHECK(leaves > 200);
}

TEST_CASE("Any mix of stops gives the naive learner's tree", "[grow][naive][stops]") {
  const Settings settings = each_learner();
  int leaves = 0;
  for (std::uint64_t seed = 2000; seed < 2080; ++seed) {
    leaves += check_against_twin(with_stops(settings, seed), recipe_for(settings, seed, 200, 8));
  }
  CHECK(leaves > 200);
}

TEST_CASE("Thousands of rows and up to 40 features grow the naive learner's tree",
          "[grow][naive]") {
  const Settings settings = each_learner();
  int leaves = 0;
  for (std::uint64_t seed = 3000; seed < 3008; ++seed) {
    const bool wide = seed % 2 == 0;
    const TableRecipe recipe = recipe_for(settings, seed, wide ? 1500 : 6000, wide ? 40 : 6);
    leaves += check_against_twin(seed < 3004 ? settings : with_stops(settings, seed), recipe);
  }
  CHECK(leaves > 50);
}
