// C4.5's error-based pruning (Quinlan, 1993, chapter 4), with the tolerances of Weka's J48.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/data/sample.hpp"
#include "coppice/prune/case_sorter.hpp"
#include "coppice/prune/collapse.hpp"
#include "coppice/prune/error_estimate.hpp"
#include "coppice/prune/listing.hpp"
#include "coppice/prune/pruner.hpp"
#include "coppice/prune/raising.hpp"
#include "coppice/tree/class_counter.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice {
namespace detail {

/// Sends the training cases down the tree, and on the way back gives each test the choice of
/// staying, becoming a leaf, or being replaced by its heaviest child.
class ErrorBasedWalk {
 public:
  ErrorBasedWalk(TreeParts& tree, const Evidence& evidence, double confidence, bool may_raise)
      : table_(tree.table),
        evidence_(evidence),
        case_weight_(
            case_weight(evidence.training->cases.size(), weight_of(evidence.training->cases))),
        estimate_(confidence, case_weight_),
        may_raise_(may_raise),
        trial_(tree, evidence, estimate_),
        counter_(tree.labels.size()),
        pruned_(tree.table.nodes.size()) {}

  void run() {
    std::vector<Case> cases = evidence_.training->cases;
    const std::size_t size = table_.nodes.size();
    enter(0, cases);
    while (!path_.empty()) {
      Visit& visit = path_.back();
      const Node& node = table_.nodes[visit.id];
      if (visit.entered == node.children.size) {
        leave();
        continue;
      }
      const std::uint32_t branch = visit.entered++;
      const auto part = cases_of(visit, branch);
      if (part.empty()) {
        table_.nodes[node.children.begin + branch] = node.empty_child();
        pruned_[node.children.begin + branch] = {};
      } else {
        enter(node.children.begin + branch, part);
      }
    }
    // Listing categories moves children to the end, behind their own.
    if (table_.nodes.size() > size) table_ = table_.subtree(0);
  }

 private:
  /// A test on the path from the root.
  struct Visit {
    NodeId id = 0;
    std::span<Case> cases;
    std::vector<std::span<Case>> known{};  ///< by branch
    std::vector<double> shares{};          ///< by branch, if any case is shared
    std::vector<Case> child_cases{};       ///< likewise: those of the child being visited
    std::uint32_t entered = 0;
  };

  /// Counts the node again, since raising brings it new cases.
  void enter(NodeId id, std::span<Case> cases) {
    Node& node = table_.nodes[id];
    table_.set_classes(node, cases.size(), counter_.tally(cases),
                       evidence_.tie_margin * case_weight_);
    node.impurity = evidence_.impurity(node.class_weights.of(table_.class_weights), node.weight);
    if (node.is_leaf()) {
      const bool mixed = node.reason == LeafReason::pure && node.class_weights.size > 1;
      if (mixed || node.reason == LeafReason::empty) node.reason = LeafReason::pruned;
      pruned_[id].errors = errors_as_leaf(node);
      return;
    }
    const MatrixView& features = evidence_.training->features;
    if (node.test == Test::subsets) list_in_subsets(table_, node, features, cases);
    sorter_.sort(table_, node, features, cases);
    if (node.unlisted > 0 && !sorter_.branch(node.children.size - 1).empty()) {
      std::vector<std::uint32_t> categories;
      for (const auto run : sorter_.unlisted_runs(node, features)) {
        categories.push_back(static_cast<std::uint32_t>(features(run[0].row, node.feature)));
      }
      list_categories(table_, id, categories);
      pruned_.resize(table_.nodes.size());
      sorter_.sort(table_, table_.nodes[id], features, cases);
    }
    pruned_[id].shared.assign(sorter_.shared().begin(), sorter_.shared().end());
    Visit& visit = path_.emplace_back(Visit{id, cases});
    visit.known.resize(table_.nodes[id].children.size);
    for (std::size_t i = 0; i < visit.known.size(); ++i) visit.known[i] = sorter_.branch(i);
    if (sorter_.shared().empty()) return;
    for (const auto& known : visit.known) visit.shares.push_back(weight_of(known));
    make_shares(visit.shares);
  }

  std::span<Case> cases_of(Visit& visit, std::uint32_t branch) {
    if (visit.shares.empty()) return visit.known[branch];
    visit.child_cases.assign(visit.known[branch].begin(), visit.known[branch].end());
    append_scaled(visit.child_cases, pruned_[visit.id].shared, visit.shares[branch]);
    return visit.child_cases;
  }

  void leave() {
    const Visit visit = std::move(path_.back());
    path_.pop_back();
    Node& node = table_.nodes[visit.id];
    const NodeId heaviest = table_.heaviest_child(node);
    double as_tree = 0;
    for (const Pruned& child : node.children.of(pruned_)) as_tree += child.errors;
    const double as_leaf = errors_as_leaf(node);
    // Raising a leaf is the same as becoming one.
    const bool tries_raising = may_raise_ && !table_.nodes[heaviest].is_leaf();
    const double raised = tries_raising ? errors_if_raised(visit, heaviest) : infinity;
    if (is_no_worse(as_leaf, as_tree) && is_no_worse(as_leaf, raised)) {
      node.make_leaf(LeafReason::pruned);
      pruned_[visit.id].errors = as_leaf;
    } else if (is_no_worse(raised, as_tree)) {
      node = table_.nodes[heaviest];
      table_.nodes[heaviest].make_leaf(LeafReason::pruned);
      enter(visit.id, visit.cases);
    } else {
      pruned_[visit.id].errors = as_tree;
    }
  }

  double errors_if_raised(const Visit& visit, NodeId child) {
    const std::uint32_t branch = child - table_.nodes[visit.id].children.begin;
    others_.clear();
    for (std::size_t i = 0; i < visit.known.size(); ++i) {
      if (i != branch) others_.insert(others_.end(), visit.known[i].begin(), visit.known[i].end());
    }
    if (!visit.shares.empty()) {
      append_scaled(others_, pruned_[visit.id].shared, 1 - visit.shares[branch]);
    }
    return trial_.errors(pruned_, child, others_);
  }

  [[nodiscard]] double errors_as_leaf(const Node& node) const {
    return estimate_(node.weight, table_.errors(node));
  }

  /// The simpler tree is allowed a tenth of an error more.
  static bool is_no_worse(double simpler, double other) { return simpler - (other + 0.1) < 1e-6; }

  NodeTable& table_;
  const Evidence& evidence_;
  double case_weight_;
  ErrorEstimate estimate_;
  bool may_raise_;
  RaisingTrial trial_;
  ClassCounter counter_;
  CaseSorter sorter_;
  std::vector<Pruned> pruned_;  ///< by node
  std::vector<Visit> path_;
  std::vector<Case> others_;
};

}  // namespace detail

/// Collapses the tree, then prunes every subtree that a pessimistic estimate from the training rows
/// expects to do no better than a leaf. Weights are taken to be numbers of cases; see
/// `NodeTable::case_weight`.
struct ErrorBased {
  static constexpr bool needs_classes = true;
  static constexpr bool needs_training = true;

  double confidence = 0.25;     ///< lower prunes more; above 0.5 there is no pessimism
  bool subtree_raising = true;  ///< whether a test may also be replaced by its heaviest child

  void check() const {
    detail::check_option(confidence > 0 && confidence < 1, "ErrorBased: the confidence", confidence,
                         "a value above 0 and below 1");
  }

  void prune(TreeParts& tree, const Evidence& evidence) const {
    Collapse::prune(tree, evidence);
    detail::ErrorBasedWalk(tree, evidence, confidence, subtree_raising).run();
  }
};
static_assert(Pruner<ErrorBased>);

}  // namespace coppice
