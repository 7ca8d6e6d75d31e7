// Fits a learner that is chosen at run time. This compiles the builder for every criterion, so call
// it from one source file only.
#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <tuple>

#include "coppice/coppice.hpp"
#include "coppice/select/preset_policy.hpp"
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

/// The stop with the given limit, or else the preset's.
template <class P, class Limit>
std::optional<P> stop_from(const Settings& s, const std::optional<Limit>& limit) {
  return limit ? P{*limit} : preset_policy<P>(s.algorithm);
}

template <class P>
std::optional<P> policy_if(bool wanted, P policy) {
  return wanted ? std::optional(policy) : std::nullopt;
}

/// Every stop, switched on or off.
inline auto stops_of(const Settings& s) {
  return std::tuple(
      stop_from<MaxDepth>(s, s.max_depth), stop_from<MinSamplesSplit>(s, s.min_samples_split),
      stop_from<MinSamplesLeaf>(s, s.min_samples_leaf),
      stop_from<MinWeightFractionLeaf>(s, s.min_weight_fraction_leaf),
      stop_from<MinCases>(s, s.min_cases), stop_from<MinGain>(s, s.min_gain),
      stop_from<MinImpurityDecrease>(s, s.min_impurity_decrease),
      policy_if(s.validation_stop, ValidationStop{}), stop_from<MaxLeaves>(s, s.max_leaves),
      s.monotonic, preset_policy<MinWholeRows>(s.algorithm));
}

/// The policies that have no meaning in regression, where they must all be switched off.
template <class C>
auto class_policies_of(const Settings& s) {
  const Pruning pruning = pruning_of(s);
  const bool is_c45 = s.algorithm == Algorithm::c45;
  if constexpr (ClassCriterion<C>) {
    return std::tuple(
        policy_if(is_c45 && pruning == Pruning::none, Collapse{}),
        policy_if(pruning == Pruning::error_based, ErrorBased{s.confidence, s.subtree_raising}),
        policy_if(s.merge_leaves, MergeLeaves{}), policy_if(s.balanced_classes, BalancedClasses{}),
        s.class_weights, s.cost_matrix, s.laplace);
  } else {
    const auto refuse = [](bool given, const char* name) {
      if (given) {
        fail<OptionError>({name, " is for classification, but the criterion is for regression"});
      }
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
  const Pruning pruning = pruning_of(s);
  const auto fit = [&](const auto&... more) -> Tree {
    return Learner(
               C{}, ChosenShape{preset_policy<CategorySubsets>(s.algorithm).has_value()},
               ChosenThresholds{preset_policy<TrainingValue>(s.algorithm).has_value()},
               ChosenMissing{preset_policy<LearnMissing>(s.algorithm).has_value(), s.surrogates},
               preset_policy<TieMargin>(s.algorithm), s.hold_out, context.held_out, context.threads,
               context.watch, s.lookahead, s.max_features, s.shrinkage,
               policy_if(pruning == Pruning::reduced_error, ReducedError{}),
               policy_if(pruning == Pruning::cost_complexity, CostComplexity{s.alpha, s.cost}),
               more...)
        .fit(data...);
  };
  return std::apply(fit, std::tuple_cat(stops_of(s), class_policies_of<C>(s)));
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
