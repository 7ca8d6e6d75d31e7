// Pruning a tree that is already fitted. The tree is left as it is, and a new one is returned.
#pragma once

#include <concepts>
#include <span>
#include <utility>

#include "coppice/criteria/entropy.hpp"
#include "coppice/criteria/measures.hpp"
#include "coppice/data/aligned_sample.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/data/error.hpp"
#include "coppice/prune/pruner.hpp"
#include "coppice/tree/held_out.hpp"
#include "coppice/tree/regression_tree.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {
namespace detail {

template <class Policy>
void check_policy(const Policy& policy) {
  if constexpr (requires { policy.check(); }) policy.check();
}

template <class T, class P>
T pruned_copy(const T& tree, const P& pruner, const Evidence& evidence) {
  static_assert(!(NeedsClasses<P> && std::same_as<T, RegressionTree>),
                "this pruner is for classification: use CostComplexity or ReducedError");
  if (NeedsClasses<P> && tree.task() == Task::regression) {
    fail<OptionError>({"this pruner is for classification, but the tree is a regression tree"});
  }
  check_policy(pruner);
  TreeParts parts = tree.parts();
  pruner.prune(parts, evidence);
  parts.table = parts.table.subtree(0);
  return T(Tree(std::move(parts)));
}

}  // namespace detail

/// For pruners that need only the tree: `CostComplexity`, `Collapse` and `MergeLeaves`.
template <std::derived_from<Tree> T, Pruner P>
T prune(const T& tree, const P& pruner) {
  static_assert(!NeedsTraining<P> && !NeedsHeldOut<P>,
                "this pruner needs rows: write prune(tree, pruner, dataset)");
  return detail::pruned_copy(tree, pruner, {});
}

/// `rows` are held-out rows for `ReducedError`, which measures regression by squared error. For
/// `ErrorBased` they are the training rows; it counts every node again, with entropy as the
/// impurity. Columns, categories and classes are matched by name.
template <std::derived_from<Tree> T, Pruner P>
T prune(const T& tree, const P& pruner, const Dataset& rows) {
  const detail::AlignedSample aligned(rows, tree.schema(), tree.tested_features(), tree.labels());
  if constexpr (NeedsTraining<P>) aligned.check_classes_known(tree.labels());
  const detail::HeldOut held_out(aligned.sample(), tree.task(), detail::HeldOut::squared);
  const auto impurity = [](std::span<const ClassWeight> classes, double weight) {
    return detail::class_impurity(Entropy{}, classes, weight);
  };
  return detail::pruned_copy(tree, pruner, {&aligned.sample(), &held_out, impurity});
}

}  // namespace coppice
