// Depth, split size, minimum gain and alpha only cut a grown tree short, so one tree can score all
// their values. Rows go down it once; each cut then just says which node stands in for which.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "coppice/prune/cost_complexity.hpp"
#include "coppice/select/search/fold_scorer.hpp"
#include "coppice/stops/gain.hpp"
#include "coppice/stops/size.hpp"
#include "coppice/tree/router.hpp"

namespace coppice::detail {

/// Stops, and then a pruner, to apply to a tree that was grown without them.
struct Cut {
  std::optional<MaxDepth> depth{};
  std::optional<MinSamplesSplit> split{};
  std::optional<MinGain> gain{};
  std::optional<CostComplexity> pruner{};

  /// Whether the stops would have kept the builder from giving `test` its children.
  [[nodiscard]] bool refuses(const Node& test, int level) const {
    const NodeSummary facts{.depth = level, .rows = test.rows};
    return (depth && (*depth)(facts)) || (split && (*split)(facts)) ||
           (gain && (*gain)(ChosenSplit{facts, test.feature, 0, test.score}));
  }
};

class CutScorer {
 public:
  /// Both must outlive this object.
  CutScorer(const Tree& tree, const FoldScorer& scorer)
      : tree_(tree),
        scorer_(scorer),
        levels_(tree.nodes().size()),
        ends_(static_cast<std::size_t>(scorer.data().rows())) {
    for (NodeId id = 1; id < levels_.size(); ++id) levels_[id] = levels_[tree.parent(id)] + 1;
    route_rows();
  }

  /// What `FoldScorer` says of the tree that a learner with these policies would have fitted.
  FoldResult operator()(const Cut& cut) {
    const std::vector<bool> is_leaf = leaves_after(cut);
    // A row that a test shares has no one leaf, so then the cut tree itself has to predict.
    if (shares_rows_ || needs_probabilities(scorer_.metric())) {
      TreeParts parts = cut_short(is_leaf);
      parts.table = parts.table.subtree(0);
      return scorer_(Tree(std::move(parts)));
    }
    FoldResult result;
    const std::vector<double> by_node = predictions_by_node(is_leaf, result);
    scorer_.score(result, [&](const std::vector<Eigen::Index>& rows) {
      Eigen::VectorXd values(std::ssize(rows));
      std::transform(rows.begin(), rows.end(), values.data(),
                     [&](Eigen::Index row) { return by_node[ends_.data()[row]]; });
      return values;
    });
    return result;
  }

 private:
  void route_rows() {
    const NodeTable& table = tree_.parts().table;
    const auto note = [&](Eigen::Index row, NodeId end, const auto& /*values*/) {
      ends_.data()[row] = end;
      shares_rows_ = shares_rows_ || !table.nodes[end].is_leaf();
    };
    Router(table).route_all(table, MatrixView(scorer_.data().features()), Threads{1}, note);
  }

  /// For each node, whether it is a leaf if it is reached at all.
  std::vector<bool> leaves_after(const Cut& cut) {
    std::vector<bool> is_leaf(levels_.size());
    for (NodeId id = 0; id < is_leaf.size(); ++id) {
      is_leaf[id] = tree_.nodes()[id].is_leaf() || cut.refuses(tree_.nodes()[id], levels_[id]);
    }
    if (!cut.pruner) return is_leaf;
    if (!links_ || weighed_ != is_leaf || cost_ != cut.pruner->cost) {
      weighed_ = is_leaf;
      cost_ = cut.pruner->cost;
      links_.emplace(cut_short(is_leaf), cost_);
    }
    for (NodeId id = 0; id < is_leaf.size(); ++id) {
      is_leaf[id] = is_leaf[id] || links_->is_cut(id, cut.pruner->alpha);
    }
    return is_leaf;
  }

  [[nodiscard]] TreeParts cut_short(const std::vector<bool>& is_leaf) const {
    TreeParts parts = tree_.parts();
    for (NodeId id = 0; id < is_leaf.size(); ++id) {
      if (is_leaf[id]) parts.table.nodes[id].make_leaf(LeafReason::pruned);
    }
    return parts;
  }

  /// What the leaf at or above each node predicts. Also measures the cut tree, into `size`.
  std::vector<double> predictions_by_node(const std::vector<bool>& is_leaf,
                                          FoldResult& size) const {
    std::vector<double> values(is_leaf.size(), missing);
    for (NodeId id = 0; id < values.size(); ++id) {
      values[id] = values[tree_.parent(id)];
      if (!std::isnan(values[id])) continue;
      const Node& node = tree_.nodes()[id];
      size.leaves += is_leaf[id] ? 1 : node.branch_count() - node.children.size;
      if (!is_leaf[id]) continue;
      values[id] = tree_.task() == Task::regression ? node.value : tree_.labels()[node.majority];
      size.depth = std::max<double>(size.depth, levels_[id]);
    }
    return values;
  }

  const Tree& tree_;
  const FoldScorer& scorer_;
  std::vector<int> levels_;
  std::vector<NodeId> ends_;  ///< by row: its leaf, or the first test that shares it
  bool shares_rows_ = false;

  // The last weakest links, with the leaves and the cost that they were found for.
  std::optional<WeakestLinks> links_;
  std::vector<bool> weighed_;
  Cost cost_ = Cost::impurity;
};

inline std::vector<FoldResult> score_cuts(const Tree& tree, std::span<const Cut> cuts,
                                          const FoldScorer& scorer) {
  CutScorer score(tree, scorer);
  std::vector<FoldResult> results;
  for (const Cut& cut : cuts) results.push_back(score(cut));
  return results;
}

}  // namespace coppice::detail
