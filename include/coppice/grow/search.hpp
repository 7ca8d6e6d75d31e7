// Finds the best split of a node: prepares its targets, has every feature searched, and picks the
// winner.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "coppice/criteria/criterion.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/columns/survey.hpp"
#include "coppice/grow/finalists.hpp"
#include "coppice/grow/scan/threshold_search.hpp"
#include "coppice/grow/shapes/category_search.hpp"
#include "coppice/grow/shapes/thresholds.hpp"
#include "coppice/grow/summary.hpp"

namespace coppice::detail {

/// The policies that the search follows.
template <class C, class Shape, class Thresholds, class Filter>
struct SearchRules {
  using CriterionType = C;

  C criterion;
  Thresholds thresholds;
  Filter filter;
  bool shares_missing = false;
  double tie_margin = 0;
};

/// What all nodes of one fit read.
struct Ground {
  const Columns& columns;
  const Survey& survey;
  const double* targets;
  const double* terms;  ///< see `Formula::tabulate`
  std::size_t rows;
};

/// A node that is waiting to be split.
struct OpenNode {
  NodeId id = 0;
  NodeSummary facts;
  Summary summary;
  NodeRows rows;
  std::vector<Case> held_out{};
};

/// The best split of a node, if `split.found()`, with its scores in the user's units.
struct Choice {
  Split split{};
  double gain = 0;
  double score = 0;
  double threshold = 0;
};

template <class Rules>
class Search;

template <class C, class Shape, class Thresholds, class Filter>
class Search<SearchRules<C, Shape, Thresholds, Filter>> {
 public:
  using Rules = SearchRules<C, Shape, Thresholds, Filter>;

  Search(const Rules& rules, const Ground& ground, Threads threads)
      : rules_(rules),
        ground_(ground),
        formula_{rules.criterion},
        workers_(static_cast<std::size_t>(threads.count)) {}

  /// May give the node's rows another form.
  Choice best_split(OpenNode& node, const NodeTable& table) {
    const Node& counts = table.nodes[node.id];
    ground_.columns.adapt(node.rows, counts.class_weights.size);
    prepare(node, counts, counts.class_weights.of(table.class_weights));
    Choice choice;
    search_features(node, choice.split);
    choose(choice, node.summary);
    if (choice.split.test == Test::threshold) choice.threshold = threshold(node.rows, choice.split);
    return choice;
  }

 private:
  static constexpr bool has_penalty = requires(const Thresholds& rule) { rule.penalty(1U); };
  static constexpr bool each_feature = Chooser<C> || has_penalty;

  struct Worker {
    ThresholdSearch<C, Filter> thresholds;
    CategorySearch<C, Shape> categories;
    Finalists finalists{each_feature};
  };

  void prepare(const OpenNode& node, const Node& counts, std::span<const ClassWeight> classes) {
    const auto cases = node.rows.cases();
    const double scale = node.summary.scale;
    targets_.set_weights(node.rows, counts.weight);
    targets_.cost = targets_.removable = node.summary.impurity * targets_.weight;
    double size = 0;  // of the numbers that cancel in the formula
    if constexpr (ClassCriterion<C>) {
      formula_.table = targets_.unit ? ground_.terms : nullptr;
      targets_.set_classes(cases, classes);
      if (node.rows.column_count() + ground_.survey.categorical().size() > 0)
        targets_.set_channels();
      targets_.cost = targets_.removable = cost_of(formula_, targets_.weight, targets_.totals);
      size = std::abs(formula_.cost(targets_.weight, 0.0)) + targets_.weight;
    } else if constexpr (MeanCriterion<C>) {
      targets_.set_numbers(cases, ground_.targets, scale,
                           C::shift_invariant ? counts.value * scale : 0);
      targets_.cost = cost_of(formula_, targets_.weight, targets_.totals);
      size = std::abs(targets_.cost) + std::abs(targets_.totals[0]);
    } else {
      targets_.set_numbers(cases, ground_.targets, scale, counts.value * scale);
      targets_.set_values(cases, ground_.targets, scale);
    }
    targets_.margin = targets_.noise =
        rounding * targets_.removable + 4 * std::numeric_limits<double>::epsilon() * size;
    if (rules_.tie_margin > 0) {
      targets_.margin = std::max(targets_.margin, rules_.tie_margin / true_gain(1, node.summary));
    }
  }

  /// A gain in the units of the search as a fall in impurity.
  [[nodiscard]] double true_gain(double gain, const Summary& summary) const {
    if constexpr (ClassCriterion<C>) {
      return gain / targets_.weight;
    } else {
      return unscaled(gain / targets_.weight, summary.scale, C::degree);
    }
  }

  /// A large node is cut into tasks that start from a clean slate, whether or not there are threads
  /// to share them, so that the thread count cannot change the result.
  void search_features(const OpenNode& open, Split& none) {
    const Columns& columns = ground_.columns;
    const NodeSearch<C, Filter> node{columns,
                                     open.rows,
                                     formula_,
                                     {rules_.filter, open.facts, targets_, each_feature},
                                     rules_.shares_missing};
    const std::size_t cells = open.rows.size() * columns.feature_count();
    const bool is_large = cells >= 2 * cells_worth_a_thread;
    const std::size_t sorted = open.rows.column_count();
    const std::size_t chunk = is_large ? lane_count : std::max<std::size_t>(sorted, 1);
    const std::size_t chunks = (sorted + chunk - 1) / chunk;
    const auto groups = columns.counted_groups(open.rows);
    const auto run_task = [&](std::size_t task, std::size_t index) {
      Worker& worker = workers_[index];
      if (task < chunks) {
        worker.thresholds.search_sorted(node, task * chunk, std::min(sorted, (task + 1) * chunk),
                                        worker.finalists);
      } else if (task - chunks >= groups.size()) {
        worker.categories.search(node, *ground_.survey.categorical()[task - chunks - groups.size()],
                                 worker.finalists);
      } else if constexpr (!SweptCriterion<C>) {
        worker.thresholds.search_counted(node, groups[task - chunks], worker.finalists);
      }
      if (is_large) worker.finalists.end_task();
    };
    const Threads threads = threads_for(cells, {static_cast<int>(workers_.size())});
    parallel_for(threads, chunks + groups.size() + ground_.survey.categorical().size(), run_task);
    workers_[0].finalists.end_task();
    finalists_.clear();
    for (Worker& worker : std::span(workers_).first(static_cast<std::size_t>(threads.count))) {
      worker.finalists.hand_in(finalists_, none);
    }
  }

  void choose(Choice& choice, const Summary& summary) {
    rank_finalists();
    std::optional<Winner> winner;
    if constexpr (Chooser<C>) {
      winner = rules_.criterion.choose(contest(summary));
    } else {
      for (std::size_t i = 0; i < ranked_.size(); ++i) {
        const double gain = ranked_[i]->gain;
        if (winner && gain <= ranked_[winner->index]->gain + targets_.margin) continue;
        winner = Winner{i, true_gain(gain, summary)};
      }
    }
    if (!finalists_.empty()) choice.split.refusal.reset();
    if (!winner) return;
    choice.split = std::move(*ranked_[winner->index]);
    choice.gain = true_gain(choice.split.gain, summary);
    choice.score = winner->score;
  }

  /// Lists the finalists that survive their penalty, in order of precedence.
  void rank_finalists() {
    ranked_.clear();
    for (Split& split : finalists_) {
      if constexpr (has_penalty) {
        if (split.test == Test::threshold) {
          split.gain -= rules_.thresholds.penalty(split.alternatives) * targets_.weight_scale;
          if (split.gain < targets_.margin) continue;
        }
      }
      if (split.gain <= targets_.noise) split.gain = 0;
      ranked_.push_back(&split);
      for (auto at = ranked_.end() - 1;
           at != ranked_.begin() && (*at)->precedence() < at[-1]->precedence(); --at) {
        std::iter_swap(at, at - 1);
      }
    }
  }

  Contest contest(const Summary& summary) {
    contenders_.clear();
    for (const Split* split : ranked_) {
      contenders_.push_back({true_gain(split->gain, summary), split->split_information,
                             split->test == Test::categories ? split->branches : 0});
    }
    return {contenders_, ground_.rows, ground_.survey.fewest_categories(),
            true_gain(targets_.margin, summary)};
  }

  [[nodiscard]] double threshold(const NodeRows& rows, const Split& split) const {
    const Columns& columns = ground_.columns;
    const double high = columns.value_from(rows, split.feature, split.rank + 1);
    if (std::isnan(high)) return std::numeric_limits<double>::infinity();
    return rules_.thresholds.threshold({columns.value_from(rows, split.feature, split.rank), high,
                                        ground_.survey.values(split.feature)});
  }

  const Rules& rules_;
  const Ground& ground_;
  Formula<C> formula_;
  Targets targets_;
  std::vector<Worker> workers_;
  std::vector<Split> finalists_;
  std::vector<Split*> ranked_;
  std::vector<Contender> contenders_;
};

}  // namespace coppice::detail
