// What every fitted tree offers, whatever it predicts: its nodes, its size and its schema.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "coppice/data/align.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/data/error.hpp"
#include "coppice/data/matrix_view.hpp"
#include "coppice/data/number_text.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/parts.hpp"
#include "coppice/tree/route.hpp"
#include "coppice/tree/router.hpp"

namespace coppice {

/// A fitted tree: a plain value that never changes, so threads can share it. `ClassificationTree`
/// and `RegressionTree` add prediction.
class Tree {
 public:
  /// Every node but the root must be the child of exactly one earlier node, every slice and index
  /// must be in range, and the weights of a node's children must add up to its own.
  explicit Tree(TreeParts parts)
      : parts_(std::move(parts)),
        router_(parts_.table),
        parents_(nodes().size()),
        answers_(nodes().size(), missing),
        tested_(schema().features.size()) {
    std::vector<int> depths(nodes().size());
    for (NodeId id = 0; id < nodes().size(); ++id) {
      const Node& node = nodes()[id];
      depth_ = std::max(depth_, depths[id]);
      leaf_count_ += node.is_leaf() ? 1 : 0;
      if (node.is_leaf()) answers_[id] = labels().empty() ? node.value : labels()[node.majority];
      if (!node.is_leaf()) tested_[node.feature] = true;
      for (const Surrogate& surrogate : surrogates(node)) tested_[surrogate.feature] = true;
      for (NodeId child = node.children.begin; child < node.children.end(); ++child) {
        parents_[child] = id;
        depths[child] = depths[id] + 1;
      }
    }
  }

  [[nodiscard]] Task task() const { return parts_.task; }
  [[nodiscard]] const Schema& schema() const { return parts_.schema; }
  [[nodiscard]] const TreeParts& parts() const { return parts_; }

  /// The number of tests on the longest path: 0 for a lone leaf.
  [[nodiscard]] int depth() const { return depth_; }
  /// Empty branches count as leaves.
  [[nodiscard]] int leaf_count() const { return leaf_count_; }

  [[nodiscard]] const std::vector<Node>& nodes() const { return parts_.table.nodes; }
  [[nodiscard]] const Node& root() const { return nodes().front(); }
  [[nodiscard]] std::span<const Node> children(const Node& node) const {
    return node.children.of(nodes());
  }
  /// The root is its own parent.
  [[nodiscard]] NodeId parent(NodeId id) const { return parents_[id]; }
  /// The classes that reached the node in training, ascending, with their weights.
  [[nodiscard]] std::span<const ClassWeight> class_weights(const Node& node) const {
    return node.class_weights.of(parts_.table.class_weights);
  }
  /// For `Test::subsets`: the categories that reached the node, ascending, with their branches.
  [[nodiscard]] std::span<const Route> routes(const Node& node) const {
    return node.routes.of(parts_.table.routes);
  }

  [[nodiscard]] std::span<const Route> routes(const Surrogate& surrogate) const {
    return surrogate.routes.of(parts_.table.routes);
  }
  /// The tests that stand in for the node's own, best first.
  [[nodiscard]] std::span<const Surrogate> surrogates(const Node& node) const {
    return node.surrogates.of(parts_.table.surrogates);
  }
  /// The class probabilities that node `id` predicts, ascending by class, without the zeros.
  [[nodiscard]] std::vector<ClassWeight> probabilities(NodeId id) const {
    std::vector<ClassWeight> odds;
    parts_.table.for_each_probability(predictor(id), [&](std::uint32_t index, double share) {
      odds.push_back({index, share});
    });
    return odds;
  }

  /// The class labels as they were given, ascending. Empty for a regression tree.
  [[nodiscard]] const std::vector<int>& labels() const { return parts_.labels; }
  /// The name of the class at `index` of `labels()`: its category, or else its label in digits.
  [[nodiscard]] std::string class_name(std::size_t index) const {
    const Column& target = schema().target;
    return target.is_categorical() ? target.categories[index]
                                   : detail::number_text(labels()[index]);
  }

  [[nodiscard]] const std::vector<std::string>& stop_names() const { return parts_.stop_names; }
  /// The features that took no part in growing.
  [[nodiscard]] const std::vector<SetAside>& set_aside() const { return parts_.set_aside; }
  /// For each feature, whether any node tests it. Only those are needed to predict a `Dataset`.
  [[nodiscard]] const std::vector<bool>& tested_features() const { return tested_; }

  /// Why a leaf is a leaf: "pure", "no split possible", "pruned", "empty" or the name of a stop.
  [[nodiscard]] std::string why_leaf(const Node& leaf) const {
    constexpr std::array reasons{"pure", "no split possible", "", "pruned", "empty"};
    if (leaf.reason == LeafReason::stop) return stop_names()[leaf.stop];
    return reasons[static_cast<std::size_t>(leaf.reason)];
  }

  /// Each feature's share of the impurity that the tests remove. They sum to 1, or are all 0.
  [[nodiscard]] Eigen::VectorXd importances() const {
    const auto cost = [&](const Node& node) { return node.weight / root().weight * node.impurity; };
    Eigen::VectorXd shares(std::ssize(schema().features));
    std::fill_n(shares.data(), shares.size(), 0.0);
    double total = 0;
    for (const Node& node : nodes()) {
      if (node.is_leaf() || root().impurity == 0) continue;
      double removed = cost(node);
      for (const Node& child : children(node)) removed -= cost(child);
      if (removed <= detail::rounding * cost(node)) continue;
      shares[node.feature] += removed / root().impurity;
      total += removed / root().impurity;
    }
    for (double& share : shares) share = total > 0 ? share / total : 0;
    return shares;
  }

  /// The features of `data` as a matrix in this tree's order and numbering, matched by name. An
  /// unseen category becomes missing. Throws `DataError` naming a tested feature that is absent.
  [[nodiscard]] Eigen::MatrixXd align(const Dataset& data) const {
    return detail::aligned_features(data, schema(), tested_);
  }

  bool operator==(const Tree& other) const { return parts_ == other.parts_; }

 protected:
  /// A leaf's label or value, and NaN for a test. Kept apart from the nodes to stay in the cache.
  [[nodiscard]] double answer(NodeId id) const { return answers_[id]; }

  /// The node itself, or the parent of an empty leaf.
  [[nodiscard]] const Node& predictor(NodeId id) const {
    return nodes()[nodes()[id].weight > 0 ? id : parent(id)];
  }

  void check_task(Task wanted) const {
    if (task() == wanted) return;
    detail::fail<DataError>({task() == Task::regression
                                 ? "this is a regression tree, expected a classification tree"
                                 : "this is a classification tree, expected a regression tree"});
  }

  void check_width(std::size_t width) const {
    if (width == schema().features.size()) return;
    detail::fail<DataError>({"the rows have ", width, " features, but the tree was trained on ",
                             schema().features.size()});
  }

  /// The leaf of one row, or the first node that shares it.
  template <class Values>
  [[nodiscard]] NodeId route_row(const Values& values) const {
    return router_.route(parts_.table, values);
  }

  /// One row as a function from feature to value.
  template <FeatureRow Row>
  [[nodiscard]] auto values_of(const Row& row) const {
    check_width(static_cast<std::size_t>(row.size()));
    return [&row](std::uint32_t feature) { return static_cast<double>(row(feature)); };
  }

  /// Calls `function` with a view of the rows of `data` in this tree's terms.
  template <class Function>
  [[nodiscard]] auto with_view(const Dataset& data, const Function& function) const {
    if (data.schema().features == schema().features) return with_view(data.features(), function);
    return with_view(align(data), function);
  }

  template <FeatureMatrix M, class Function>
  [[nodiscard]] auto with_view(const M& features, const Function& function) const {
    check_width(static_cast<std::size_t>(features.cols()));
    const auto& matrix = detail::stored(features);
    return function(detail::MatrixView(matrix));
  }

  /// Calls `finish(row, node, values)` for each row, with the node where `descend` ends.
  template <class Finish>
  void route_rows(const detail::MatrixView& view, Threads threads, const Finish& finish) const {
    constexpr std::size_t block = detail::Router::block_rows;
    threads.check();
    const Threads useful = detail::threads_for(view.rows() * 8, threads);
    const auto route_block = [&](std::size_t index, std::size_t /*worker*/) {
      std::array<NodeId, block> storage;  // NOLINT(*-member-init): `route` fills it
      const std::size_t first = index * block;
      const auto ends = std::span(storage).first(std::min(block, view.rows() - first));
      view.visit([&](auto cells) { router_.route(parts_.table, cells, first, ends); });
      for (std::size_t row = first; row < first + ends.size(); ++row) {
        finish(static_cast<Eigen::Index>(row), ends[row - first],
               [&](std::uint32_t feature) { return view(row, feature); });
      }
    };
    detail::parallel_for(useful, (view.rows() + block - 1) / block, route_block);
  }

 private:
  TreeParts parts_;
  detail::Router router_;
  std::vector<NodeId> parents_;
  std::vector<double> answers_;
  std::vector<bool> tested_;
  int depth_ = 0;
  int leaf_count_ = 0;
};

/// Rows to predict: a matrix with the training features in order, or a `Dataset`, whose columns
/// and categories are matched by name.
template <class T>
concept Rows = (FeatureMatrix<T> && !FeatureRow<T>) || std::same_as<T, Dataset>;

}  // namespace coppice
