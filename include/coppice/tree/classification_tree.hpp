// A fitted tree that predicts classes.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "coppice/data/matrix_view.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/route.hpp"
#include "coppice/tree/rows.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

/// NaN is a missing value, and so is a category that a node has not seen. Every prediction throws
/// `DataError` for rows of the wrong width.
class ClassificationTree : public Tree {
 public:
  /// Throws `DataError` if `tree` is a regression tree.
  explicit ClassificationTree(Tree tree) : Tree(std::move(tree)) {
    check_task(Task::classification);
  }

  /// The most probable label, or the cheapest under a `CostMatrix`; the lowest wins a tie. For a
  /// categorical target a label is the category's index, and `class_name` gives its name. Allocates
  /// only if the row is shared among branches.
  template <FeatureRow Row>
  [[nodiscard]] int predict(const Row& row) const {
    const auto values = detail::values_of(*this, row);
    return label_from(route_row(values), values);
  }

  /// A label for each row.
  template <Rows Data>
  [[nodiscard]] Eigen::VectorXi predict(const Data& rows, Threads threads = {}) const {
    return detail::with_view(*this, rows,
                             [&](const auto& view) { return labels_of(view, threads); });
  }

  /// The probability of each class, in the order of `labels()`: the shares of the training weight
  /// in the row's leaf, unless they were smoothed.
  template <FeatureRow Row>
  [[nodiscard]] Eigen::RowVectorXd predict_proba(const Row& row) const {
    const auto values = detail::values_of(*this, row);
    return probabilities_from(route_row(values), values);
  }

  /// A row of probabilities for each row.
  template <Rows Data>
  [[nodiscard]] Eigen::MatrixXd predict_proba(const Data& rows, Threads threads = {}) const {
    return detail::with_view(*this, rows,
                             [&](const auto& view) { return probabilities_of(view, threads); });
  }

 private:
  /// Calls `add(class index, probability)` for every class of every leaf that the row reaches.
  template <class Values, class Add>
  void add_probabilities(NodeId from, const Values& values, const Add& add) const {
    detail::for_each_leaf(parts().table, from, values, [&](NodeId id, double share) {
      for_each_probability(id, [&](std::uint32_t index, double part) { add(index, share * part); });
    });
  }

  template <class Values>
  [[nodiscard]] Eigen::RowVectorXd probabilities_from(NodeId from, const Values& values) const {
    Eigen::RowVectorXd odds(std::ssize(labels()));
    std::fill_n(odds.data(), odds.size(), 0.0);
    add_probabilities(from, values, [&](std::uint32_t index, double part) { odds[index] += part; });
    return odds;
  }

  template <class Values>
  [[nodiscard]] int label_from(NodeId from, const Values& values) const {
    return std::isnan(answer(from)) ? shared_label(from, values) : static_cast<int>(answer(from));
  }

  template <class Values>
  [[nodiscard]] int shared_label(NodeId from, const Values& values) const {
    std::vector<ClassWeight> odds(labels().size());
    for (std::uint32_t index = 0; index < odds.size(); ++index) odds[index].index = index;
    add_probabilities(from, values,
                      [&](std::uint32_t index, double part) { odds[index].weight += part; });
    return labels()[parts().table.costs.choose_by_probabilities(odds)];
  }

  [[nodiscard]] Eigen::VectorXi labels_of(const detail::MatrixView& view, Threads threads) const {
    Eigen::VectorXi predicted(static_cast<Eigen::Index>(view.rows()));
    route_rows(view, threads, [&](Eigen::Index row, NodeId end, const auto& values) {
      predicted[row] = label_from(end, values);
    });
    return predicted;
  }

  [[nodiscard]] Eigen::MatrixXd probabilities_of(const detail::MatrixView& view,
                                                 Threads threads) const {
    Eigen::MatrixXd odds(static_cast<Eigen::Index>(view.rows()), std::ssize(labels()));
    std::fill_n(odds.data(), odds.size(), 0.0);
    route_rows(view, threads, [&](Eigen::Index row, NodeId end, const auto& values) {
      add_probabilities(end, values,
                        [&](std::uint32_t index, double part) { odds(row, index) += part; });
    });
    return odds;
  }
};

}  // namespace coppice
