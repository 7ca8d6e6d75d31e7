// Applies a policy to a copy of a fitted tree.
#pragma once

#include <concepts>
#include <utility>

#include "coppice/data/error.hpp"
#include "coppice/tree/parts.hpp"
#include "coppice/tree/regression_tree.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

/// A policy that has no meaning in regression says so with a static `needs_classes`.
template <class P>
concept NeedsClasses = P::needs_classes;

namespace detail {

template <class Policy>
void check_policy(const Policy& policy) {
  if constexpr (requires { policy.check(); }) policy.check();
}

template <class T, class Policy, class Edit>
T edited(const T& tree, const Policy& policy, const Edit& edit) {
  static_assert(!(NeedsClasses<Policy> && std::same_as<T, RegressionTree>),
                "this policy is for classification, but the tree is a regression tree");
  if (NeedsClasses<Policy> && tree.task() == Task::regression) {
    fail<OptionError>({"this policy is for classification, but the tree is a regression tree"});
  }
  check_policy(policy);
  TreeParts parts = tree.parts();
  edit(parts);
  parts.table = parts.table.subtree(0);
  return T(Tree(std::move(parts)));
}

}  // namespace detail
}  // namespace coppice
