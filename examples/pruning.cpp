// Why prune: on noisy data a full tree learns the noise, and does worse on new rows than a small
// one.
#include <coppice/coppice.hpp>
#include <cstdio>

using namespace coppice;

// The class is 1 in an L-shaped region of two of six features. One label in five is flipped.
Dataset noisy_rows(Eigen::Index rows, Random& random) {
  Eigen::MatrixXd x(rows, 6);
  Eigen::VectorXi y(rows);
  for (Eigen::Index i = 0; i < rows; ++i) {
    for (double& value : x.row(i)) value = random.uniform();
    y[i] = (x(i, 0) < 0.3 || x(i, 1) < 0.3) != (random.uniform() < 0.2) ? 1 : 0;
  }
  return {x, y};
}

int main() {
  Random random(1);
  const Dataset train = noisy_rows(2000, random);
  const Dataset test = noisy_rows(10000, random);
  const auto report = [&](const char* method, const ClassificationTree& tree) {
    const auto accuracy = [&](const Dataset& rows) {
      return (tree.predict(rows).cast<double>().array() == rows.targets().array())
          .cast<double>()
          .mean();
    };
    std::printf("%-28s %8.3f %8.3f %5d %6d\n", method, accuracy(train), accuracy(test),
                tree.depth(), tree.leaf_count());
  };

  std::printf("%-28s %8s %8s %5s %6s\n", "method", "training", "held out", "depth", "leaves");
  const ClassificationTree full = cart().fit(train);
  report("no pruning", full);

  // Prepruning: stop while growing.
  report("MaxDepth{3}", cart(MaxDepth{3}).fit(train));
  report("MinSamplesSplit{200}", cart(MinSamplesSplit{200}).fit(train));
  report("MinSamplesLeaf{40}", cart(MinSamplesLeaf{40}).fit(train));
  report("MinWeightFractionLeaf{0.05}", cart(MinWeightFractionLeaf{0.05}).fit(train));
  report("MinGain{0.02}", cart(MinGain{0.02}).fit(train));
  report("MinImpurityDecrease{0.005}", cart(MinImpurityDecrease{0.005}).fit(train));
  report("ValidationStop", cart(ValidationStop{}).fit(train));

  // Postpruning: grow in full, then cut back. A fitted tree can be pruned too.
  report("ReducedError", cart(ReducedError{}, HoldOut{0.3}).fit(train));
  report("ErrorBased{0.01}", cart(ErrorBased{0.01}).fit(train));
  report("CostComplexity{0.005}", prune(full, CostComplexity{0.005}));
  report("MaxDepth{3}, MergeLeaves", cart(MaxDepth{3}, MergeLeaves{}).fit(train));
}
