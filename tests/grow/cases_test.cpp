// The rules that count cases, under weights of any size.
#include <cstdint>

#include "controls/helpers.hpp"
#include "coppice/prune/error_based.hpp"
#include "coppice/prune/prune.hpp"

using namespace coppice;

TEST_CASE("Weights that average less than 1 count as if they averaged 1", "[grow]") {
  const double weight = GENERATE(1.0 / 200, 1e-9);
  const Settings settings =
      GENERATE(Settings{.algorithm = Algorithm::c45},
               Settings{.algorithm = Algorithm::c45, .laplace = Laplace{}},
               Settings{.min_cases = 5, .pruning = Pruning::error_based, .shrinkage = Shrinkage{}});
  int leaves = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Dataset data = random_table({seed, 200, 5, 3, 0, true, seed % 2 == 0 ? 0 : 0.1});
    const Dataset light(data.schema(), data.features(), data.targets(),
                        Eigen::VectorXd::Constant(200, weight));
    const Tree expected = fit_with(settings, data);
    const Tree tree = fit_with(settings, light);
    CAPTURE(seed, weight);
    CHECK(same_tests(tree, expected));
    CHECK(distance(outputs_of(tree, data.features()), outputs_of(expected, data.features())) <
          1e-9);
    CHECK(tree.root().weight / weight == Approx(200));
    CHECK(same_tests(prune(fit_with({}, light), ErrorBased{}, light),
                     prune(fit_with({}, data), ErrorBased{}, data)));
    leaves += tree.leaf_count();
  }
  CHECK(leaves > 30);
}
