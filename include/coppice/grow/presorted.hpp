// A table that is sorted once and then fitted many times, on any of its rows.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <span>

#include "coppice/data/classes.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/data/error.hpp"
#include "coppice/data/sample.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/columns/root.hpp"
#include "coppice/grow/watch.hpp"

namespace coppice {

/// `learner.fit(presorted, rows)` gives the same tree as `learner.fit(data.select_rows(rows))`,
/// without copying or sorting, except that `Node::score` may differ by rounding. The dataset must
/// outlive this object, which threads may share.
class Presorted {
 public:
  /// Throws `DataError` if the table cannot be fitted for `task`.
  Presorted(const Dataset& data, Task task, Threads threads = {})
      : Presorted(data, detail::checked_sample(data), task, useful(data, threads)) {}
  Presorted(Dataset&&, Task, Threads = {}) = delete;

  [[nodiscard]] const Dataset& data() const { return *data_; }
  [[nodiscard]] const detail::Columns& columns() const { return columns_; }
  [[nodiscard]] const detail::NodeRows& root() const { return root_; }

  /// The sample of the given rows, which must be ascending and distinct. Throws `DataError`.
  [[nodiscard]] detail::Sample sample(std::span<const Eigen::Index> rows) const {
    Eigen::VectorXd weights(data_->weights().size() == 0 ? 0 : std::ssize(rows));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i] <= (i == 0 ? -1 : rows[i - 1]) || rows[i] >= data_->rows()) {
        detail::fail<DataError>({"rows: item ", i, " is ", rows[i],
                                 ", expected ascending row numbers below ", data_->rows()});
      }
      if (weights.size() > 0) weights.data()[i] = data_->weights()[rows[i]];
    }
    detail::Sample part{columns_.features(), data_->targets().data(),
                        detail::weighted_cases(rows.size(), weights)};
    for (detail::Case& item : part.cases) item.row = static_cast<std::uint32_t>(rows[item.row]);
    return part;
  }

 private:
  Presorted(const Dataset& data, detail::Sample all, Task task, Threads threads)
      : data_(&data),
        columns_(all, data.schema(), detail::label_sample(all, data.schema().target, task).size(),
                 threads) {
    detail::Progress unwatched;
    root_ = detail::sort_root(columns_, all.cases, threads, unwatched);
  }

  static Threads useful(const Dataset& data, Threads threads) {
    threads.check();
    return detail::threads_for(static_cast<std::size_t>(data.features().size()), threads);
  }

  const Dataset* data_;
  detail::Columns columns_;
  detail::NodeRows root_;
};

}  // namespace coppice
