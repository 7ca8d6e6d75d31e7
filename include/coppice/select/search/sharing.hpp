// Which policies let one grown tree stand for many learners.
#pragma once

#include <algorithm>
#include <concepts>
#include <vector>

#include "coppice/learner.hpp"
#include "coppice/select/search/cuts.hpp"

namespace coppice::detail {

template <class P, class... Listed>
concept OneOf = (std::same_as<P, Listed> || ...);

/// A policy that a `Cut` can apply afterwards.
template <class P>
concept Cutting = OneOf<P, MaxDepth, MinSamplesSplit, MinGain, CostComplexity>;

/// A policy under which a node's test depends only on the rows that reach it. A pruner is not one:
/// it judges a node by its subtree, so it does not commute with cutting. Whatever is not listed is
/// refitted for every value, which is always right.
template <class P>
concept Local = Criterion<P> || CategoryShape<P> || ThresholdRule<P> ||
    OneOf<P, LearnMissing, ShareMissing, TieMargin, Threads, Watch, HoldOut, HeldOutRows, MaxDepth,
          MinSamplesSplit, MinSamplesLeaf, MinWeightFractionLeaf, MinCases, MinWholeRows, MinGain,
          MinImpurityDecrease, ValidationStop, NoPruning>;

template <class L>
inline constexpr bool can_be_cut = false;

template <class... Policies>
inline constexpr bool can_be_cut<Learner<Policies...>> = (Local<Plain<Policies>> && ...);

/// What to grow with in place of `policy`, so that each of `all` only cuts the tree short.
template <class P>
auto loosest(const P& policy, [[maybe_unused]] const std::vector<P>& all) {
  if constexpr (std::same_as<P, CostComplexity>) {
    return NoPruning{};
  } else if constexpr (Cutting<P>) {
    const auto [least, most] = std::minmax_element(
        all.begin(), all.end(), [](const P& a, const P& b) { return a.limit < b.limit; });
    return std::same_as<P, MaxDepth> ? *most : *least;
  } else {
    return policy;
  }
}

template <class... Policies>
Cut cut_of(const Policies&... policies) {
  Cut cut;
  const auto take = [&]<class P>([[maybe_unused]] const P& policy) {
    if constexpr (std::same_as<P, MaxDepth>) cut.depth = policy;
    if constexpr (std::same_as<P, MinSamplesSplit>) cut.split = policy;
    if constexpr (std::same_as<P, MinGain>) cut.gain = policy;
    if constexpr (std::same_as<P, CostComplexity>) cut.pruner = policy;
  };
  (take(policies), ...);
  return cut;
}

}  // namespace coppice::detail
