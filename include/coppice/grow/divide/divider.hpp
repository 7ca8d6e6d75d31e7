// Divides a node's rows among its children, in place where it can. The order of every sorted column
// is kept, so nothing is sorted again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/data/threads.hpp"
#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/columns/node_rows.hpp"
#include "coppice/grow/divide/many_way.hpp"
#include "coppice/grow/divide/two_way.hpp"
#include "coppice/grow/split.hpp"

namespace coppice::detail {

class Divider {
 public:
  Divider(const Columns& columns, Threads threads)
      : columns_(columns), spares_(static_cast<std::size_t>(threads.count)) {}

  /// The branch of each case, which the caller may change before `divide_cases`.
  std::span<std::uint32_t> find_branches(const NodeRows& rows, const Split& split) {
    std::uint32_t* branches = branches_.reserve(rows.size());
    const std::uint32_t for_missing = split.missing_branch.value_or(no_branch);
    gaps_ = 0;
    const auto route = [&](const auto& branch_of) {
      columns_.for_each_rank(rows, split.feature, [=, this](std::uint32_t id, std::uint32_t rank) {
        if (rank == missing_rank) [[unlikely]] {
          branches[id] = for_missing;
          ++gaps_;
        } else {
          branches[id] = branch_of(rank);
        }
      });
    };
    if (split.test == Test::threshold) {
      route([last = split.rank](std::uint32_t rank) { return rank > last ? 1U : 0U; });
    } else if (split.routes.empty()) {
      route([](std::uint32_t rank) { return rank; });
    } else {
      std::uint32_t* table = routes_.reserve(std::size_t{split.routes.back().category} + 1);
      for (const Route& item : split.routes) table[item.category] = item.branch;
      route([table](std::uint32_t rank) { return table[rank]; });
    }
    return {branches, rows.size()};
  }

  /// Moves the cases alone, which is all that leaves need. `may_share` says that the caller has
  /// left the missing values without a branch. The result is valid until the next call.
  std::span<Part> divide_cases(const NodeRows& rows, std::uint32_t count, bool may_share) {
    const bool shares = may_share && gaps_ > 0;
    const std::span branches(branches_.data(), rows.size());
    in_two_ = count == 2 && !shares;
    const auto parts =
        in_two_ ? two_way_.move_cases(rows, branches) : many_way_.move_cases(rows, branches, count);
    if (shares || !rows.is_unit()) {
      for (Part& part : parts) part.rows.check_weights();
    }
    return parts;
  }

  /// Moves the sorted columns after their cases.
  void divide_columns(const NodeRows& rows) {
    const Threads threads =
        threads_for(rows.size() * rows.column_count(), {static_cast<int>(spares_.size())});
    const std::size_t tasks = threads.count == 1 ? 1 : rows.column_count();
    parallel_for(threads, tasks, [&](std::size_t task, std::size_t worker) {
      Entry* spare = spares_[worker].entries.reserve(rows.size());
      for (std::size_t slot = task; slot < rows.column_count(); slot += tasks) {
        if (in_two_) {
          two_way_.move_column(rows.column(slot), spare);
        } else {
          many_way_.move_column(rows.column(slot), slot, spare, spares_[worker].cursors);
        }
      }
    });
  }

 private:
  struct Spare {
    Buffer<Entry> entries;
    std::vector<Entry*> cursors;
  };

  const Columns& columns_;
  std::vector<Spare> spares_;  ///< by thread
  Buffer<std::uint32_t> branches_;
  Buffer<std::uint32_t> routes_;
  std::size_t gaps_ = 0;
  bool in_two_ = true;
  TwoWay two_way_;
  ManyWay many_way_;
};

}  // namespace coppice::detail
