// Scores trees on the two parts of one fold.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "coppice/data/dataset.hpp"
#include "coppice/select/folds.hpp"
#include "coppice/select/metrics.hpp"
#include "coppice/select/trial.hpp"
#include "coppice/tree/classification_tree.hpp"
#include "coppice/tree/regression_tree.hpp"

namespace coppice::detail {

/// A label or a value for each row.
inline Eigen::VectorXd predictions_of(Tree tree, const Eigen::MatrixXd& rows) {
  if (tree.task() == Task::regression) return RegressionTree(std::move(tree)).predict(rows);
  return to_vector(ClassificationTree(std::move(tree)).predict(rows));
}

class FoldScorer {
 public:
  FoldScorer(const Dataset& data, Fold fold, Metric metric)
      : data_(&data),
        metric_(metric),
        training_(part_of(std::move(fold.training))),
        validation_(part_of(std::move(fold.validation))) {}

  [[nodiscard]] const Dataset& data() const { return *data_; }
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] std::span<const Eigen::Index> training_rows() const { return training_.rows; }

  FoldResult operator()(Tree tree) const {
    FoldResult result{.depth = 1.0 * tree.depth(), .leaves = 1.0 * tree.leaf_count()};
    if (needs_probabilities(metric_)) {
      score(result, [&](const std::vector<Eigen::Index>& rows) {
        return TreeOdds(tree, MatrixView(data_->features()), rows);
      });
    } else {
      const Eigen::VectorXd all = predictions_of(std::move(tree), data_->features());
      score(result, [&](const std::vector<Eigen::Index>& rows) { return pick_rows(all, rows); });
    }
    return result;
  }

  /// Sets the two scores, from the values or the `Odds` that `predict(rows)` gives.
  template <class Predict>
  void score(FoldResult& result, const Predict& predict) const {
    const auto score_on = [&](const Part& part) {
      return measure(metric_, part.targets, predict(part.rows), part.weights);
    };
    result.training = score_on(training_);
    result.validation = score_on(validation_);
  }

 private:
  struct Part {
    Eigen::VectorXd targets;
    Eigen::VectorXd weights;
    std::vector<Eigen::Index> rows;
  };

  [[nodiscard]] Part part_of(std::vector<Eigen::Index> rows) const {
    return {pick_rows(data_->targets(), rows), pick_rows(data_->weights(), rows), std::move(rows)};
  }

  const Dataset* data_;
  Metric metric_;
  Part training_;
  Part validation_;
};

}  // namespace coppice::detail
