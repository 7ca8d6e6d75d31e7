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

// The policies in which the presets differ, chosen at run time so that each criterion needs just
// one learner.

struct ChosenShape {
  bool subsets;

  [[nodiscard]] Test test() const {
    return subsets ? CategorySubsets::test() : BranchPerCategory::test();
  }

  struct Search {
    CategorySubsets::Search subsets;
    BranchPerCategory::Search branches;

    template <class Task>
    std::span<const Branch> operator()(const Task& task, Split& best) {
      return best.test == Test::subsets ? subsets(task, best) : branches(task, best);
    }
  };
};

struct ChosenThresholds {
  bool training_value;

  [[nodiscard]] bool needs_values() const { return training_value; }
  [[nodiscard]] bool is_penalised() const { return training_value; }
  [[nodiscard]] double threshold(const Gap& gap) const {
    return training_value ? TrainingValue::threshold(gap) : Midpoint::threshold(gap);
  }
};

struct ChosenMissing {
  bool learns;
  std::optional<Surrogates> surrogates;

  void check() const {
    if (surrogates) surrogates->check();
  }
  [[nodiscard]] bool scores_known_only() const { return !learns || surrogates; }
  [[nodiscard]] bool shares_missing() const { return !learns && !surrogates; }
  void place(Placement& node) const {
    if (surrogates) surrogates->place(node);
  }
};

template <class P, class Value>
std::optional<P> policy_from(const std::optional<Value>& value) {
  return value ? std::optional(P{*value}) : std::nullopt;
}

template <class P>
std::optional<P> policy_if(bool wanted, P policy) {
  return wanted ? std::optional(policy) : std::nullopt;
}

/// Every stop, switched on or off.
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
                    policy_if(s.validation_stop, ValidationStop{}),
                    policy_from<MaxLeaves>(s.max_leaves), s.monotonic);
}

/// The policies that have no meaning in regression, where they must all be switched off.
template <class C>
auto class_policies_of(const Settings& s, Pruning pruning) {
  const bool is_c45 = s.algorithm == Algorithm::c45;
  if constexpr (ClassCriterion<C>) {
    return std::tuple(
        policy_if(is_c45 && pruning == Pruning::none, Collapse{}),
        policy_if(pruning == Pruning::error_based, ErrorBased{s.confidence, s.subtree_raising}),
        policy_if(s.merge_leaves, MergeLeaves{}), policy_if(s.balanced_classes, BalancedClasses{}),
        s.class_weights, s.cost_matrix, s.laplace);
  } else {
    const auto refuse = [](bool given, const char* name) {
      if (given)
        fail<OptionError>({name, " is for classification, but the criterion is for regression"});
    };
    refuse(is_c45, "C4.5");
    refuse(pruning == Pruning::error_based, "error-based pruning");
    refuse(s.merge_leaves, "merging leaves");
    refuse(s.balanced_classes || s.class_weights, "weighting classes");
    refuse(s.cost_matrix.has_value(), "a cost matrix");
    refuse(s.laplace.has_value(), "Laplace smoothing");
    return std::tuple();
  }
}

template <class C, class... Data>
Tree fit_by(const Settings& s, const FitContext& context, const Data&... data) {
  const bool is_cart = s.algorithm == Algorithm::cart;
  const bool is_c45 = s.algorithm == Algorithm::c45;
  const Pruning pruning = s.pruning.value_or(is_c45 ? Pruning::error_based : Pruning::none);
  const auto fit = [&](const auto&... more) -> Tree {
    return Learner(C{}, ChosenShape{is_cart}, ChosenThresholds{is_c45},
                   ChosenMissing{is_cart, s.surrogates}, policy_if(is_c45, c45_margin), s.hold_out,
                   context.held_out, context.threads, context.watch, s.lookahead, s.max_features,
                   s.shrinkage, policy_if(pruning == Pruning::reduced_error, ReducedError{}),
                   policy_if(pruning == Pruning::cost_complexity, CostComplexity{s.alpha, s.cost}),
                   more...)
        .fit(data...);
  };
  return std::apply(fit, std::tuple_cat(stops_of(s), class_policies_of<C>(s, pruning)));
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
