// What a pruner is: a policy that edits a grown tree's nodes, usually with `Node::make_leaf`.
#pragma once

#include <concepts>
#include <functional>
#include <span>

#include "coppice/data/sample.hpp"
#include "coppice/stops/stop.hpp"
#include "coppice/tree/held_out.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice {

/// The rows behind a tree, for the pruners that need more than its counts.
struct Evidence {
  const detail::Sample* training = nullptr;
  const detail::HeldOut* held_out = nullptr;
  /// The impurity of a node that has been counted again.
  std::function<double(std::span<const ClassWeight> classes, double weight)> impurity{};
  double tie_margin = 0;
  /// Whether the learner's stops forbid a leaf of this size. Empty if none of them can.
  std::function<bool(const LeafSize&)> is_too_small{};
};

/// Children come after their parents, so a backward loop over the nodes works bottom-up. Nodes that
/// are cut off stay in the table until pruning is over.
///
/// A pruner may declare `needs_classes`, `needs_training` or `needs_held_out` as true, and have a
/// `check()` that throws for senseless settings.
template <class P>
concept Pruner = requires(const P& pruner, TreeParts& tree, const Evidence& evidence) {
  pruner.prune(tree, evidence);
};

template <class P>
concept NeedsTraining = P::needs_training;

template <class P>
concept NeedsHeldOut = P::needs_held_out;

/// Leaves the tree as it was grown.
struct NoPruning {
  static void prune(TreeParts& /*tree*/, const Evidence& /*evidence*/) {}
};

}  // namespace coppice
