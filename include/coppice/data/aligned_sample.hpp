// A second table, with targets, as a sample in the terms of the first.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "coppice/data/align.hpp"
#include "coppice/data/classes.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/data/error.hpp"
#include "coppice/data/sample.hpp"

namespace coppice {

/// Held-out rows that are given outright, in place of a `HoldOut` share of the training rows. Their
/// columns, categories and classes are matched by name.
struct HeldOutRows {
  Dataset rows;
};

namespace detail {

class AlignedSample {
 public:
  /// `labels` is empty in regression. A class that is not among them gets the index past the last.
  AlignedSample(const Dataset& data, const Schema& schema, const std::vector<bool>& needed,
                const std::vector<int>& labels)
      : features_(aligned_features(data, schema, needed)),
        targets_(aligned_targets(data, schema, labels)),
        sample_(checked_sample(MatrixView(features_), targets_, data.weights())) {
    if (!labels.empty()) label_cases(sample_, labels);
  }

  AlignedSample(const AlignedSample&) = delete;
  AlignedSample& operator=(const AlignedSample&) = delete;

  [[nodiscard]] const Sample& sample() const { return sample_; }

  void scale_classes(const std::vector<double>& factors) {
    detail::scale_classes(sample_.cases, factors);
  }

  void check_classes_known(const std::vector<int>& labels) const {
    for (const Case& item : sample_.cases) {
      if (labels.empty() || item.label < labels.size()) continue;
      fail<DataError>({"targets: row ", item.row, " has a class that the tree was not trained on"});
    }
  }

 private:
  Eigen::MatrixXd features_;
  Eigen::VectorXd targets_;
  Sample sample_;
};

}  // namespace detail
}  // namespace coppice
