// Finds the best split of a node: prepares its targets, has every feature searched, and picks the
// winner.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "coppice/criteria/criterion.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/grow/feature_draw.hpp"
#include "coppice/grow/finalists.hpp"
#include "coppice/grow/plan.hpp"
#include "coppice/grow/scan/prepare.hpp"
#include "coppice/grow/scan/threshold_search.hpp"
#include "coppice/grow/shapes/category_search.hpp"
#include "coppice/grow/shapes/thresholds.hpp"

namespace coppice::detail {

template <class Rules>
class Search {
  using C = decltype(Rules::criterion);
  using Filter = decltype(Rules::filter);

 public:
  template <class Stops>
  Search(const Plan<Rules, Stops>& plan, Threads threads)
      : rules_(plan.rules),
        ground_(plan.ground),
        formula_{plan.rules.criterion},
        workers_(static_cast<std::size_t>(threads.count)) {}

  /// May give the node's rows another form.
  Choice best_split(OpenNode& node, const NodeTable& table) {
    ground_.columns.adapt(node.rows, table.nodes[node.id].class_weights.size);
    prepare(targets_, formula_, ground_, node, table);
    if (ClassCriterion<C> && !rules_.max_features) keep_bins(node);
    targets_.margin = targets_.noise;
    if (rules_.tie_margin > 0)
      targets_.margin = std::max(targets_.noise, rules_.tie_margin / true_gain<C>(targets_, 1));

    const bool each_feature = Chooser<C> || rules_.thresholds.is_penalised();
    Split none;
    if (rules_.max_features) {
      draw_.start(*rules_.max_features, node.path, ground_.survey.features(),
                  ground_.columns.feature_count());
    }
    finalists_.clear();
    while (!rules_.max_features || draw_.next()) {
      search_features(node, each_feature, none);
      if (!rules_.max_features || !finalists_.empty()) break;
    }
    if (finalists_.empty()) return {none};
    const auto winner = choose();
    if (!winner) return {};
    Choice choice = complete(node, std::move(*ranked_[winner->index]));
    choice.score = winner->score;
    return choice;
  }

  /// After `best_split` of the same node: the best split of each feature, in any order.
  std::vector<Split> rivals(const OpenNode& node) {
    Split none;
    finalists_.clear();
    search_features(node, true, none);
    return std::move(finalists_);
  }

  /// After `best_split` of the same node: a split with its threshold and its true gain.
  [[nodiscard]] Choice complete(const OpenNode& node, Split split) const {
    const double gain = true_gain<C>(targets_, std::max(split.gain, 0.0));
    const double cut = split.test == Test::threshold ? threshold(node.rows, split) : 0;
    return {std::move(split), gain, gain, cut};
  }

 private:
  struct Worker {
    ThresholdSearch<C, Filter> thresholds;
    CategorySearch<C, decltype(Rules::shape)> categories;
    Finalists finalists;
  };

  void keep_bins(OpenNode& node) const {
    const CountedColumns& counted = ground_.columns.counted();
    if (node.bins || ground_.columns.counted_groups(node.rows).empty()) return;
    if (!ClassBins::pays(counted, node.rows, targets_.classes.size())) return;
    node.bins = std::make_shared<ClassBins>(counted, node.rows.cases(), targets_.classes,
                                            Threads{static_cast<int>(workers_.size())});
  }

  /// A large node is cut into tasks that start from a clean slate, whether or not there are threads
  /// to share them, so that the thread count cannot change the result.
  void search_features(const OpenNode& open, bool each_feature, Split& none) {
    const NodeSearch<C, Filter> node{ground_.columns,
                                     open.rows,
                                     open.bins.get(),
                                     formula_,
                                     {rules_.filter, open.facts, targets_, each_feature},
                                     rules_.missing.scores_known_only(),
                                     rules_.max_features ? draw_.drawn() : nullptr};
    const std::size_t cells = open.rows.size() * ground_.columns.feature_count();
    const bool is_large = cells >= 2 * cells_worth_a_thread;
    const std::size_t sorted = open.rows.column_count();
    const std::size_t chunk =
        is_large && !rules_.max_features ? lane_count : std::max<std::size_t>(sorted, 1);
    const std::size_t chunks = (sorted + chunk - 1) / chunk;
    const auto groups = ground_.columns.counted_groups(open.rows);
    const auto categorical = ground_.survey.categorical();
    const auto run_task = [&](std::size_t task, std::size_t index) {
      Worker& worker = workers_[index];
      if (task < chunks) {
        worker.thresholds.search_sorted(node, task * chunk, std::min(sorted, (task + 1) * chunk),
                                        worker.finalists);
      } else if (task - chunks >= groups.size()) {
        worker.categories.search(node, rules_.shape, *categorical[task - chunks - groups.size()],
                                 worker.finalists);
      } else if constexpr (!SweptCriterion<C>) {
        worker.thresholds.search_counted(node, groups[task - chunks], worker.finalists);
      }
      if (is_large) worker.finalists.end_task();
    };
    const Threads threads = threads_for(cells, {static_cast<int>(workers_.size())});
    const auto busy = std::span(workers_).first(static_cast<std::size_t>(threads.count));
    for (Worker& worker : busy) worker.finalists.start(each_feature);
    parallel_for(threads, chunks + groups.size() + categorical.size(), run_task);
    for (Worker& worker : busy) worker.finalists.hand_in(finalists_, none);
  }

  std::optional<Winner> choose() {
    rank_finalists();
    if constexpr (Chooser<C>) {
      contenders_.clear();
      for (const Split* split : ranked_) {
        contenders_.push_back({true_gain<C>(targets_, split->gain), split->split_information,
                               split->test == Test::categories ? split->branches : 0});
      }
      return rules_.criterion.choose({contenders_, ground_.rows, ground_.survey.fewest_categories(),
                                      true_gain<C>(targets_, targets_.margin)});
    } else {
      if (ranked_.empty()) return std::nullopt;
      std::size_t best = 0;
      for (std::size_t i = 1; i < ranked_.size(); ++i) {
        if (ranked_[i]->gain > ranked_[best]->gain + targets_.margin) best = i;
      }
      return Winner{best, true_gain<C>(targets_, ranked_[best]->gain)};
    }
  }

  /// Lists the best finalist of each feature that survives its penalty, in order.
  void rank_finalists() {
    ranked_.clear();
    for (Split& split : finalists_) {
      if (rules_.thresholds.is_penalised() && split.test == Test::threshold) {
        split.gain -= std::log2(static_cast<double>(split.alternatives)) * targets_.weight_scale;
        if (split.gain < targets_.margin) continue;
      }
      if (split.gain <= targets_.noise) split.gain = 0;
      const auto follows = [&](const Split* other) {
        return other->precedence() < split.precedence();
      };
      ranked_.insert(std::partition_point(ranked_.begin(), ranked_.end(), follows), &split);
    }
    // A feature with missing values may have come twice, once for each side that they can join.
    std::size_t kept = 0;
    for (Split* split : ranked_) {
      if (kept == 0 || ranked_[kept - 1]->feature != split->feature) {
        ranked_[kept++] = split;
      } else if (split->gain > ranked_[kept - 1]->gain + targets_.margin) {
        ranked_[kept - 1] = split;
      }
    }
    ranked_.resize(kept);
  }

  [[nodiscard]] double threshold(const NodeRows& rows, const Split& split) const {
    const Columns& columns = ground_.columns;
    const double high = columns.value_from(rows, split.feature, split.rank + 1);
    if (std::isnan(high)) return std::numeric_limits<double>::infinity();
    return rules_.thresholds.threshold({columns.value_at(rows, split.feature, split.rank), high,
                                        ground_.survey.values(split.feature)});
  }

  const Rules& rules_;
  const Ground& ground_;
  Formula<C> formula_;
  Targets targets_;
  FeatureDraw draw_;
  std::vector<Worker> workers_;
  std::vector<Split> finalists_;
  std::vector<Split*> ranked_;
  std::vector<Contender> contenders_;
};

}  // namespace coppice::detail
