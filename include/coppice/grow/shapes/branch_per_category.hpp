// The categorical split of ID3 and C4.5.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/grow/shapes/category_groups.hpp"
#include "coppice/grow/split.hpp"
#include "coppice/stops/stop.hpp"

namespace coppice {

/// A branch for every category of the feature, whether it reaches the node or not.
struct BranchPerCategory {
  [[nodiscard]] static constexpr Test test() { return Test::categories; }

  /// The working memory of one thread.
  class Search {
   public:
    /// Leaves the gain and the branch for missing values in `best`, if a split is admitted, and
    /// returns the sizes of its branches.
    template <class Task>
    std::span<const Branch> operator()(const Task& task, detail::Split& best) {
      if (task.known.size() < 2) return {};
      costs_.clear();
      double gain = task.cost;
      for (const detail::Group& group : task.known) {
        task.side.clear();
        task.side.add(group);
        gain -= costs_.emplace_back(task.side.cost());
      }
      if (task.missing == nullptr) {
        if (admits(task, nullptr, best)) best.gain = gain;
        return sizes(task, nullptr);
      }
      return sizes(task, place_missing(task, gain, best));
    }

   private:
    /// Tries the missing values in each branch, and returns the group that they join.
    template <class Task>
    const detail::Group* place_missing(const Task& task, double gain_apart, detail::Split& best) {
      const detail::Group* host = nullptr;
      for (std::size_t i = 0; i < task.known.size(); ++i) {
        task.side.clear();
        task.side.add(task.known[i]);
        task.side.add(*task.missing);
        const double gain = gain_apart + costs_[i] - task.side.cost();
        if (!(gain > best.gain + task.judge.targets.margin)) continue;
        if (!admits(task, &task.known[i], best)) continue;
        host = &task.known[i];
        best.gain = gain;
        best.missing_branch = host->category;
      }
      return host;
    }

    template <class Task>
    bool admits(const Task& task, const detail::Group* host, detail::Split& best) {
      return task.judge.admits(test(), sizes(task, host), best, best.feature);
    }

    template <class Task>
    std::span<Branch> sizes(const Task& task, const detail::Group* host) {
      sizes_.clear();
      for (const detail::Group& group : task.known) {
        sizes_.push_back(&group == host ? group.size + task.missing->size : group.size);
      }
      return sizes_;
    }

    std::vector<double> costs_;
    std::vector<Branch> sizes_;
  };
};

}  // namespace coppice
