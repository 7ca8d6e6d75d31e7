// The learner, which grows a tree and then prunes it, and its three presets.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <concepts>
#include <cstddef>

#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include "coppice/criteria/entropy.hpp"
#include "coppice/criteria/gain_ratio.hpp"
#include "coppice/criteria/gini.hpp"

#include "coppice/data/dataset.hpp"
#include "coppice/fitting.hpp"
#include "coppice/grow/shapes/branch_per_category.hpp"
#include "coppice/grow/shapes/category_subsets.hpp"
#include "coppice/policies.hpp"
#include "coppice/prune/error_based.hpp"

#include "coppice/stops/gain.hpp"
#include "coppice/stops/size.hpp"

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

  static_assert(count<Role::criterion> == 1, "give one criterion");
  static_assert(count<Role::category_shape> == 1,
                "give one of BranchPerCategory and CategorySubsets");
  static_assert(count<Role::threshold_rule> == 1, "give one of Midpoint and TrainingValue");
  static_assert(count<Role::missing_rule> == 1, "give one of ShareMissing and LearnMissing");
  static_assert(std::max({count<Role::tie_margin>, count<Role::threads>, count<Role::watch>,
                          count<Role::hold_out>, count<Role::held_out_rows>,
                          count<Role::max_features>, count<Role::lookahead>,
                          (0 + ... + std::same_as<detail::Plain<Policies>, CostMatrix>)}) <= 1,
                "a setting such as Threads, HoldOut or CostMatrix is given twice");

 public:
  static constexpr Task task = task_of<detail::PolicyOf<Role::criterion, Policies...>>;
  using Fitted =
      std::conditional_t<task == Task::classification, ClassificationTree, RegressionTree>;

  static_assert(task == Task::classification || !(NeedsClasses<detail::Plain<Policies>> || ...),
                "a policy for classes, such as C4.5's pruning, is given with a regression "
                "criterion: prune with CostComplexity, ReducedError or NoPruning");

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
    return run(
        data.schema(),
        detail::checked_sample(detail::MatrixView(data.features()), data.targets(), data.weights()),
        shape());
  }

  /// Fits some rows of a table that is already sorted. `rows` are ascending and distinct.
  [[nodiscard]] Fitted fit(const Presorted& table, std::span<const Eigen::Index> rows) const {
    return run(table.data().schema(), table.sample(rows), shape(), &table);
  }

 private:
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
    return run(Schema::numbered(static_cast<std::size_t>(matrix.cols())),
               detail::checked_sample(detail::MatrixView(matrix), values, weights),
               detail::NoCategories{});
  }

  [[nodiscard]] const auto& shape() const {
    return detail::policy_of<Role::category_shape>(policies_);
  }

  template <class Shape>
  [[nodiscard]] Fitted run(Schema schema, detail::Sample training, const Shape& categories,
                           const Presorted* presorted = nullptr) const {
    return Fitted(detail::Fitting<Policies...>(policies_, std::move(schema), std::move(training))
                      .run(categories, presorted));
  }

  std::tuple<Policies...> policies_;
};

namespace detail {

inline constexpr MinGain id3_min_gain{1e-6};
inline constexpr MinCases c45_min_cases{2};
inline constexpr TieMargin c45_margin{1e-6};

/// A learner of the given policies, and of those of the preset that they do not replace.
template <class... Preset, class... Given>
auto complete(const std::tuple<Preset...>& preset, Given... given) {
  const auto unless_replaced = []<class P>(const P& policy) {
    return keep_if<!(replaces<Given, P>() || ...)>(policy);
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
      std::tuple(GainRatio{}, BranchPerCategory{}, TrainingValue{}, ShareMissing{},
                 detail::c45_margin, detail::c45_min_cases, ErrorBased{}),
      std::move(given)...);
}

}  // namespace coppice
