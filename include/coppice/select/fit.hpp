// Fits a learner that is chosen at run time. This compiles the builder for every criterion, so call
// it from one source file only.
#pragma once

#include <optional>
#include <span>
#include <tuple>

#include "coppice/coppice.hpp"
#include "coppice/select/settings.hpp"

namespace coppice {

/// What a fit may be given besides its `Settings`.
struct FitContext {
  Threads threads{};
  Watch watch{};
  std::optional<HeldOutRows> held_out{};
};

namespace detail {

template <class P, class Value>
std::optional<P> policy_from(const std::optional<Value>& value) {
  return value ? std::optional(P{*value}) : std::nullopt;
}

template <class P>
std::optional<P> policy_if(bool wanted, P policy) {
  return wanted ? std::optional(policy) : std::nullopt;
}

/// Every stop, switched on or off, so that all algorithms share one type and one compiled scan.
inline auto stops_of(const Settings& s) {
  const auto preset = [&](Algorithm algorithm, std::optional<double> given, double limit) {
    return given || s.algorithm != algorithm ? given : std::optional(limit);
  };
  return std::tuple(policy_from<MaxDepth>(s.max_depth),
                    policy_from<MinSamplesSplit>(s.min_samples_split),
                    policy_from<MinSamplesLeaf>(s.min_samples_leaf),
                    policy_from<MinWeightFractionLeaf>(s.min_weight_fraction_leaf),
                    policy_from<MinCases>(preset(Algorithm::c45, s.min_cases, c45_min_cases.limit)),
                    policy_from<MinGain>(preset(Algorithm::id3, s.min_gain, id3_min_gain.limit)),
                    policy_from<MinImpurityDecrease>(s.min_impurity_decrease),
                    policy_if(s.validation_stop, ValidationStop{}));
}

template <class C>
auto pruners_of(const Settings& s) {
  const bool is_c45 = s.algorithm == Algorithm::c45;
  const Pruning pruning = s.pruning.value_or(is_c45 ? Pruning::error_based : Pruning::none);
  const auto for_any_task =
      std::tuple(policy_if(pruning == Pruning::reduced_error, ReducedError{}),
                 policy_if(pruning == Pruning::cost_complexity, CostComplexity{s.alpha, s.cost}));
  if constexpr (ClassCriterion<C>) {
    return std::tuple_cat(for_any_task,
                          std::tuple(policy_if(is_c45 && pruning == Pruning::none, Collapse{}),
                                     policy_if(pruning == Pruning::error_based,
                                               ErrorBased{s.confidence, s.subtree_raising}),
                                     policy_if(s.merge_leaves, MergeLeaves{})));
  } else {
    if (pruning == Pruning::error_based || s.merge_leaves) {
      fail<OptionError>({s.merge_leaves ? "merging leaves" : "error-based pruning",
                         " is for classification, but the criterion is for regression"});
    }
    return for_any_task;
  }
}

template <class C, class... Data>
Tree fit_by(const Settings& s, const FitContext& context, const Data&... data) {
  const auto fit_preset = [&](auto preset) -> Tree {
    const auto fit = [&](const auto&... policies) {
      return preset(C{}, s.hold_out, context.held_out, context.threads, context.watch, policies...)
          .fit(data...);
    };
    return std::apply(fit, std::tuple_cat(stops_of(s), pruners_of<C>(s)));
  };
  if (s.algorithm == Algorithm::cart)
    return fit_preset([](auto... given) { return cart(given...); });
  if (s.algorithm == Algorithm::id3) return fit_preset([](auto... given) { return id3(given...); });
  if constexpr (ClassCriterion<C>) {
    return fit_preset([](auto... given) { return c45(given...); });
  } else {
    fail<OptionError>({"C4.5 is for classification: use CART or ID3 with a regression criterion"});
  }
}

template <class... Data>
Tree fit_any(const Settings& settings, const FitContext& context, const Data&... data) {
  switch (criterion_of(settings)) {
    case CriterionName::gini:
      return fit_by<Gini>(settings, context, data...);
    case CriterionName::entropy:
      return fit_by<Entropy>(settings, context, data...);
    case CriterionName::gain_ratio:
      return fit_by<GainRatio>(settings, context, data...);
    case CriterionName::squared_error:
      return fit_by<SquaredError>(settings, context, data...);
    case CriterionName::absolute_error:
      return fit_by<AbsoluteError>(settings, context, data...);
    case CriterionName::poisson:
      break;
  }
  return fit_by<Poisson>(settings, context, data...);
}

}  // namespace detail

/// The same tree as the preset with those policies gives. Wrap it in a `ClassificationTree` or a
/// `RegressionTree` to predict. Throws `OptionError` for settings that do not go together.
inline Tree fit(const Settings& settings, const Dataset& data, const FitContext& context = {}) {
  return detail::fit_any(settings, context, data);
}

/// The same for some rows, ascending and distinct, of a table that is already sorted.
inline Tree fit(const Settings& settings, const Presorted& table,
                std::span<const Eigen::Index> rows, const FitContext& context = {}) {
  return detail::fit_any(settings, context, table, rows);
}

}  // namespace coppice
