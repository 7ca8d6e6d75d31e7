// The learner, which grows a tree and then prunes it, and its three presets.
#pragma once

#include <Eigen/Core>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "coppice/criteria/entropy.hpp"
#include "coppice/criteria/gain_ratio.hpp"
#include "coppice/criteria/gini.hpp"
#include "coppice/data/aligned_sample.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/grow/grow.hpp"
#include "coppice/grow/shapes/branch_per_category.hpp"
#include "coppice/grow/shapes/category_subsets.hpp"
#include "coppice/policies.hpp"
#include "coppice/prune/error_based.hpp"
#include "coppice/prune/prune.hpp"
#include "coppice/stops/gain.hpp"
#include "coppice/stops/size.hpp"
#include "coppice/stops/stop_set.hpp"
#include "coppice/tree/classification_tree.hpp"
#include "coppice/tree/regression_tree.hpp"

namespace coppice {

/// A way to fit trees, made of policies. `id3`, `c45` and `cart` make one. It holds no data, and
/// `fit` may be called any number of times, from any threads.
template <Policy... Policies>
class Learner {
  using Role = detail::Role;
  template <Role Wanted>
  static constexpr int count = detail::count_of<Wanted, Policies...>;
  template <Role Wanted>
  using PolicyOf =
      std::decay_t<decltype(detail::policy_of<Wanted>(std::declval<std::tuple<Policies...>>()))>;

  static_assert(count<Role::criterion> == 1, "give one criterion");
  static_assert(count<Role::category_shape> == 1,
                "give one of BranchPerCategory and CategorySubsets");
  static_assert(count<Role::threshold_rule> == 1, "give one of Midpoint and TrainingValue");
  static_assert(count<Role::missing_rule> == 1, "give one of ShareMissing and LearnMissing");
  static_assert(count<Role::tie_margin> <= 1 && count<Role::threads> <= 1 &&
                    count<Role::watch> <= 1 && count<Role::hold_out> <= 1 &&
                    count<Role::held_out_rows> <= 1,
                "give each of TieMargin, Threads, Watch, HoldOut and HeldOutRows at most once");

  using C = PolicyOf<Role::criterion>;

 public:
  static constexpr Task task = task_of<C>;
  using Fitted =
      std::conditional_t<task == Task::classification, ClassificationTree, RegressionTree>;

  static_assert(task == Task::classification || !(NeedsClasses<detail::Plain<Policies>> || ...),
                "C4.5's pruning and MergeLeaves are for classes: with a regression criterion, give "
                "CostComplexity, ReducedError or NoPruning");

  /// Throws `OptionError` for a senseless setting.
  explicit Learner(Policies... policies) : policies_(std::move(policies)...) {
    const auto check = []<class P>(const P& policy) {
      if (const auto* plain = detail::Switchable<P>::get(policy)) detail::check_policy(*plain);
    };
    std::apply([&](const auto&... all) { (check(all), ...); }, policies_);
  }

  /// Fits numeric features, a row per case, which are read in place. NaN is a missing value. Class
  /// labels are any integers. A row of weight 0 is a deleted row. Throws `DataError` for no rows,
  /// unequal lengths, a target that is not finite, or a weight that is negative or not finite.
  template <FeatureMatrix M, Series Targets>
  [[nodiscard]] Fitted fit(const M& features, const Targets& targets) const {
    return fit_matrix(features, targets, {});
  }

  template <FeatureMatrix M, Series Targets, Series Weights>
  [[nodiscard]] Fitted fit(const M& features, const Targets& targets,
                           const Weights& weights) const {
    detail::check_length("weights", static_cast<Eigen::Index>(weights.size()), features.rows());
    return fit_matrix(features, targets, detail::to_vector(weights));
  }

  /// Fits a table. The tree keeps its schema. For classes, the target must be categorical or hold
  /// whole numbers; for regression it must not be categorical.
  [[nodiscard]] Fitted fit(const Dataset& data) const {
    return fit_sample<PolicyOf<Role::category_shape>>(
        data.schema(), detail::checked_sample(detail::MatrixView(data.features()), data.targets(),
                                              data.weights()));
  }

  /// Fits some rows of a table that is already sorted. `rows` are ascending and distinct.
  [[nodiscard]] Fitted fit(const Presorted& table, std::span<const Eigen::Index> rows) const {
    return fit_sample<PolicyOf<Role::category_shape>>(table.data().schema(), table.sample(rows),
                                                      &table);
  }

 private:
  static constexpr bool may_hold_out =
      ((NeedsHeldOut<detail::Plain<Policies>> || Answers<detail::Plain<Policies>, HeldOutTrial>) ||
       ...);

  template <class M, class Targets>
  [[nodiscard]] Fitted fit_matrix(const M& features, const Targets& targets,
                                  const Eigen::VectorXd& weights) const {
    static_assert(
        task == Task::regression || std::integral<typename Targets::value_type>,
        "class labels must be integers: write y.cast<int>(), or, to predict numbers, give a "
        "regression criterion, as in cart(SquaredError{})");
    const auto& matrix = detail::stored(features);
    const Eigen::VectorXd values = detail::to_vector(targets);
    detail::check_targets(values);
    detail::check_weights(weights);
    return fit_sample<detail::NoCategories>(
        Schema::numbered(static_cast<std::size_t>(matrix.cols())),
        detail::checked_sample(detail::MatrixView(matrix), values, weights));
  }

  template <class Shape>
  [[nodiscard]] Fitted fit_sample(Schema schema, detail::Sample training,
                                  const Presorted* presorted = nullptr) const {
    TreeParts tree{.task = task, .schema = std::move(schema)};
    prepare_targets(training, tree);
    std::optional<detail::AlignedSample> given;
    std::optional<detail::HeldOut> held_out;
    if constexpr (may_hold_out) {
      if (needs_held_out())
        held_out.emplace(held_out_rows(training, tree, given), task, error_function());
    }

    const auto watch = detail::setting_of<Watch>(policies_);
    detail::Progress progress(watch);
    const detail::Setting setting{training, presorted, held_out ? &*held_out : nullptr,
                                  detail::setting_of<Threads>(policies_), progress};
    detail::grow(search_rules<Shape>(), stops(), setting, tree);
    prune(tree, setting);
    progress.finish();
    return Fitted(Tree(std::move(tree)));
  }

  void prepare_targets(detail::Sample& training, TreeParts& tree) const {
    const Column& target = tree.schema.target;
    if constexpr (task == Task::classification) {
      tree.labels = detail::class_labels(training, target);
      detail::label_cases(training, tree.labels);
    } else if (target.is_categorical()) {
      detail::fail<DataError>({"the target \"", target.name,
                               "\" holds categories, expected numbers for a regression criterion"});
    }
    if constexpr (requires(const C& c) { c.check_target(std::size_t{}, 0.0); }) {
      for (const detail::Case& item : training.cases)
        criterion().check_target(item.row, training.targets[item.row]);
    }
  }

  [[nodiscard]] bool needs_held_out() const {
    bool needed = stops().template answers<HeldOutTrial>();
    detail::for_each_policy<Role::pruner>(
        policies_, [&]<class P>(const P& /*pruner*/) { needed = needed || NeedsHeldOut<P>; });
    return needed;
  }

  /// The rows that were given, kept alive in `given`, or else a share taken out of `training`.
  detail::Sample held_out_rows(detail::Sample& training, const TreeParts& tree,
                               std::optional<detail::AlignedSample>& given) const {
    detail::for_each_policy<Role::held_out_rows>(policies_, [&](const HeldOutRows& held) {
      given.emplace(held.rows, tree.schema, std::vector<bool>(tree.schema.features.size(), true),
                    tree.labels);
    });
    if (given) return given->sample();
    return {training.features, training.targets,
            detail::hold_out(training.cases, detail::setting_of<HoldOut>(policies_))};
  }

  static detail::HeldOut::ErrorFunction error_function() {
    if constexpr (requires { C::error(0.0); }) {
      return C::error;
    } else {
      return detail::HeldOut::squared;
    }
  }

  void prune(TreeParts& tree, const detail::Setting& setting) const {
    Evidence evidence{.training = &setting.training,
                      .held_out = setting.held_out,
                      .tie_margin = detail::setting_of<TieMargin>(policies_).margin};
    if constexpr ((NeedsTraining<detail::Plain<Policies>> || ...) && ClassCriterion<C>) {
      evidence.impurity = [this](std::span<const ClassWeight> classes, double weight) {
        return detail::class_impurity(criterion(), classes, weight);
      };
    }
    detail::for_each_policy<Role::pruner>(
        policies_, [&](const auto& pruner) { pruner.prune(tree, evidence); });
    tree.table = tree.table.subtree(0);
  }

  [[nodiscard]] const C& criterion() const { return detail::policy_of<Role::criterion>(policies_); }

  [[nodiscard]] auto stops() const {
    const auto keep = []<class P>(const P& policy) {
      if constexpr (detail::role_of<P> == Role::stop) {
        return std::tuple<std::optional<detail::Plain<P>>>(policy);
      } else {
        return std::tuple<>();
      }
    };
    return std::apply(
        [](const auto&... all) { return detail::make_stop_set(all...); },
        std::apply([&](const auto&... all) { return std::tuple_cat(keep(all)...); }, policies_));
  }

  template <class Shape>
  [[nodiscard]] auto search_rules() const {
    auto filter = stops().template only<Candidate>();
    return detail::SearchRules<C, Shape, PolicyOf<Role::threshold_rule>, decltype(filter)>{
        criterion(), detail::policy_of<Role::threshold_rule>(policies_), std::move(filter),
        detail::policy_of<Role::missing_rule>(policies_).shares_missing(),
        detail::setting_of<TieMargin>(policies_).margin};
  }

  std::tuple<Policies...> policies_;
};

namespace detail {

inline constexpr MinGain id3_min_gain{1e-6};
inline constexpr MinCases c45_min_cases{2};

/// A learner of the given policies, and of those of the preset that they do not replace.
template <class... Preset, class... Given>
auto complete(const std::tuple<Preset...>& preset, Given... given) {
  const auto unless_replaced = []<class P>(const P& policy) {
    return keep_if<!(replaces<Given, P> || ...)>(policy);
  };
  return std::apply(
      [&]<class... Kept>(Kept... kept) {
        return Learner<Given..., Kept...>(std::move(given)..., kept...);
      },
      std::tuple_cat(unless_replaced(std::get<Preset>(preset))...));
}

}  // namespace detail

// The presets take policies in any order. A stop adds to the preset's stops, replacing only one of
// its own type; any other policy replaces the preset's of its kind.

/// CART (Breiman and others, 1984): binary splits by Gini impurity, grown in full.
template <Policy... Given>
auto cart(Given... given) {
  return detail::complete(std::tuple(Gini{}, CategorySubsets{}, Midpoint{}, LearnMissing{}),
                          std::move(given)...);
}

/// ID3 (Quinlan, 1986): a branch per category by information gain, until no split gains anything.
template <Policy... Given>
auto id3(Given... given) {
  return detail::complete(
      std::tuple(Entropy{}, BranchPerCategory{}, Midpoint{}, ShareMissing{}, detail::id3_min_gain),
      std::move(given)...);
}

/// C4.5 (Quinlan, 1993), as Weka's J48 does it: the gain ratio, and error-based pruning.
template <Policy... Given>
auto c45(Given... given) {
  return detail::complete(
      std::tuple(GainRatio{}, BranchPerCategory{}, TrainingValue{}, ShareMissing{}, TieMargin{1e-6},
                 detail::c45_min_cases, ErrorBased{}),
      std::move(given)...);
}

}  // namespace coppice
