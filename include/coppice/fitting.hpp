// One run of a learner: labels and weighs the rows, holds some out, grows, prunes and smooths.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "coppice/data/aligned_sample.hpp"
#include "coppice/data/classes.hpp"
#include "coppice/grow/grow.hpp"
#include "coppice/grow/lookahead_search.hpp"
#include "coppice/grow/search.hpp"
#include "coppice/leaves/estimates.hpp"
#include "coppice/policies.hpp"
#include "coppice/stops/stop_set.hpp"

namespace coppice::detail {

template <class... Policies>
class Fitting {
 public:
  using C = PolicyOf<Role::criterion, Policies...>;

  Fitting(const std::tuple<Policies...>& policies, Schema&& schema, Sample&& training)
      : policies_(policies),
        tree_{.task = task_of<C>, .schema = std::move(schema)},
        training_(std::move(training)) {}

  /// `shape` splits the categorical features. `presorted` is the table of the training rows, or
  /// null.
  template <class Shape>
  Tree run(const Shape& shape, const Presorted* presorted) {
    prepare_targets();
    weigh_classes();
    hold_rows_out();
    const auto watch = setting_of<Watch>(policies_).value_or(Watch{});
    Progress progress(&watch);
    tree_.table = grow_with(shape, {training_, presorted, held_out_ ? &*held_out_ : nullptr,
                                    setting_of<Threads>(policies_).value_or(Threads{}), progress})
                      .join();
    prune();
    finish_leaves();
    progress.finish();
    return Tree(std::move(tree_));
  }

 private:
  template <Role Wanted>
  static constexpr bool has = ((role_of<Policies> == Wanted) || ...);

  void prepare_targets() {
    const Column& target = tree_.schema.target;
    tree_.labels = label_sample(training_, target, tree_.task);
    if (tree_.task == Task::regression && target.is_categorical()) {
      fail<DataError>({"the target \"", target.name,
                       "\" holds categories, expected numbers for a regression criterion"});
    }
    if constexpr (requires { criterion().check_target(std::size_t{}, 0.0); }) {
      for (const Case& item : training_.cases) {
        criterion().check_target(item.row, training_.targets[item.row]);
      }
    }
    for_each_policy<Role::stop>(policies_, [&](const auto& stop) {
      if constexpr (requires { stop.check(tree_); }) stop.check(tree_);
    });
  }

  void weigh_classes() {
    for_each_policy<Role::weighting>(policies_, [&](const auto& weighting) {
      std::vector<double> totals(tree_.labels.size());
      for (const Case& item : training_.cases) totals[item.label] += item.weight;
      const std::vector<double> factors = weighting.factors(tree_, totals);
      scale_classes(training_.cases, factors);
      tree_.class_factors.resize(factors.size(), 1);
      for (std::size_t k = 0; k < factors.size(); ++k) tree_.class_factors[k] *= factors[k];
    });
  }

  /// Takes the rows that were given, or else a share of the training rows, if any policy wants
  /// them.
  void hold_rows_out() {
    if constexpr (((NeedsHeldOut<Plain<Policies>> || Answers<Plain<Policies>, HeldOutTrial>) ||
                   ...)) {
      bool wanted = stops().template answers<HeldOutTrial>();
      for_each_policy<Role::pruner>(
          policies_, [&]<class P>(const P& /*pruner*/) { wanted = wanted || NeedsHeldOut<P>; });
      if (!wanted) return;
      for_each_policy<Role::held_out_rows>(policies_, [&](const HeldOutRows& held) {
        given_.emplace(held.rows, tree_.schema, candidate_features(tree_.schema), tree_.labels);
        given_->scale_classes(tree_.class_factors);
      });
      const HoldOut how = setting_of<HoldOut>(policies_).value_or(HoldOut{});
      Sample rows =
          given_ ? given_->sample()
                 : Sample{training_.features, training_.targets, hold_out(training_.cases, how)};
      if constexpr (requires { C::error(0.0); }) {
        held_out_.emplace(std::move(rows), tree_.task, C::error);
      } else {
        held_out_.emplace(std::move(rows), tree_.task, HeldOut::squared);
      }
    }
  }

  template <class Shape>
  Pieces grow_with(const Shape& shape, const Setting& setting) {
    const auto all_stops = stops();
    auto filter = all_stops.template only<Candidate>();
    using Rules = SearchRules<C, Shape, PolicyOf<Role::threshold_rule, Policies...>,
                              PolicyOf<Role::missing_rule, Policies...>, decltype(filter)>;
    const Rules rules{criterion(),
                      shape,
                      policy_of<Role::threshold_rule>(policies_),
                      policy_of<Role::missing_rule>(policies_),
                      std::move(filter),
                      tie_margin(),
                      setting_of<MaxFeatures>(policies_)};
    if constexpr (has<Role::lookahead>) {
      return grow<LookaheadSearch<Rules, decltype(stops())>>(tree_, rules, all_stops, setting,
                                                             setting_of<Lookahead>(policies_));
    } else {
      return grow<Search<Rules>>(tree_, rules, all_stops, setting);
    }
  }

  void prune() {
    if constexpr (has<Role::pruner>) {
      Evidence evidence{.training = &training_,
                        .held_out = held_out_ ? &*held_out_ : nullptr,
                        .tie_margin = tie_margin()};
      if constexpr (ClassCriterion<C>) {
        evidence.impurity = [this](std::span<const ClassWeight> classes, double weight) {
          return class_impurity(criterion(), classes, weight);
        };
      }
      if (const auto limits = stops().template only<LeafSize>();
          limits.template answers<LeafSize>()) {
        evidence.is_too_small = [limits](const LeafSize& leaf) { return limits(leaf).has_value(); };
      }
      bool pruned = false;
      for_each_policy<Role::pruner>(policies_, [&](const auto& pruner) {
        pruner.prune(tree_, evidence);
        pruned = true;
      });
      if (pruned) tree_.table = tree_.table.subtree(0);
    }
  }

  /// Constraints come last, so that nothing can undo them.
  void finish_leaves() {
    const std::size_t size = tree_.table.class_weights.size();
    if constexpr (has<Role::weighting>) undo_tilts(tree_.table);
    for_each_policy<Role::smoother>(policies_,
                                    [&](const auto& smoother) { smoother.smooth(tree_); });
    for_each_policy<Role::stop>(policies_, [&](const auto& stop) {
      if constexpr (requires { stop.enforce(tree_); }) stop.enforce(tree_);
    });
    if (tree_.table.class_weights.size() != size) tree_.table = tree_.table.subtree(0);
  }

  [[nodiscard]] const C& criterion() const { return policy_of<Role::criterion>(policies_); }
  [[nodiscard]] double tie_margin() const {
    return setting_of<TieMargin>(policies_).value_or(TieMargin{}).margin;
  }

  [[nodiscard]] auto stops() const {
    const auto keep = []<class P>(const P& policy) {
      if constexpr (role_of<P> == Role::stop) {
        return std::tuple<std::optional<Plain<P>>>(policy);
      } else {
        return std::tuple<>();
      }
    };
    return std::apply(
        [](const auto&... all) { return make_stop_set(all...); },
        std::apply([&](const auto&... all) { return std::tuple_cat(keep(all)...); }, policies_));
  }

  const std::tuple<Policies...>& policies_;
  TreeParts tree_;
  Sample training_;
  std::optional<AlignedSample> given_;
  std::optional<HeldOut> held_out_;
};

}  // namespace coppice::detail
