// Pruning a tree that is already fitted. The tree is left as it is, and a new one is returned.
#pragma once

#include <algorithm>
#include <concepts>
#include <span>

#include "coppice/criteria/entropy.hpp"
#include "coppice/criteria/measures.hpp"
#include "coppice/data/aligned_sample.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/data/error.hpp"
#include "coppice/prune/pruner.hpp"
#include "coppice/tree/edit.hpp"
#include "coppice/tree/held_out.hpp"

#include "coppice/tree/tree.hpp"

namespace coppice {

/// For pruners that need only the tree: `CostComplexity`, `Collapse` and `MergeLeaves`.
template <std::derived_from<Tree> T, Pruner P>
T prune(const T& tree, const P& pruner) {
  static_assert(!NeedsTraining<P> && !NeedsHeldOut<P>,
                "this pruner needs rows: write prune(tree, pruner, dataset)");
  return detail::edited(tree, pruner, [&](TreeParts& parts) { pruner.prune(parts, {}); });
}

/// `rows` are held-out rows for `ReducedError`, which measures regression by squared error. For
/// `ErrorBased` they are the training rows; it counts every node again, with entropy as the
/// impurity. Columns, categories and classes are matched by name.
template <std::derived_from<Tree> T, Pruner P>
T prune(const T& tree, const P& pruner, const Dataset& rows) {
  detail::AlignedSample aligned(rows, tree.schema(), tree.tested_features(), tree.labels());
  aligned.scale_classes(tree.parts().class_factors);
  if constexpr (NeedsTraining<P>) {
    aligned.check_classes_known(tree.labels());
    const auto is_adjusted = [](const Node& node) { return node.probabilities.size > 0; };
    if (!tree.constraints().empty() || !tree.parts().smoothing.empty() ||
        std::any_of(tree.nodes().begin(), tree.nodes().end(), is_adjusted)) {
      detail::fail<OptionError>(
          {"counting the nodes again would lose the tree's smoothing, costs or constraints: give "
           "the pruner to the learner"});
    }
  }
  const detail::HeldOut held_out(aligned.sample(), tree.task(), detail::HeldOut::squared);
  const auto impurity = [](std::span<const ClassWeight> classes, double weight) {
    return detail::class_impurity(Entropy{}, classes, weight);
  };
  return detail::edited(tree, pruner, [&](TreeParts& parts) {
    pruner.prune(parts, {&aligned.sample(), &held_out, impurity});
  });
}

}  // namespace coppice
