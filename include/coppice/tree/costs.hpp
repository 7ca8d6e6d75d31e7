// What each kind of mistake costs, and so which class a node should predict.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/tree/node.hpp"

namespace coppice {

/// Empty unless the tree was fitted with a `CostMatrix`; then every mistake costs 1.
struct Costs {
  /// The cost of predicting class j for a row of class i is at i * classes + j.
  std::vector<double> matrix{};
  /// The mean cost of a mistake on each class. The weights in the nodes have been multiplied by it.
  std::vector<double> tilts{};

  /// The cost of a prediction for each unit of weight in a node. `actual` may be an unknown class.
  [[nodiscard]] double per_weight(std::uint32_t actual, std::uint32_t predicted) const {
    if (actual >= tilts.size()) return actual == predicted ? 0 : 1;
    return matrix[actual * tilts.size() + predicted] / tilts[actual];
  }

  [[nodiscard]] double of_weights(std::span<const ClassWeight> classes,
                                  std::uint32_t predicted) const {
    double sum = 0;
    for (const ClassWeight& item : classes) sum += item.weight * per_weight(item.index, predicted);
    return sum;
  }

  /// The cheapest class for these weights of a node. The first wins a tie; see `majority_of`.
  [[nodiscard]] std::uint32_t choose_by_weights(std::span<const ClassWeight> classes,
                                                double margin = 0) const {
    if (tilts.empty()) return detail::majority_of(classes, margin);
    return cheapest(classes, [&](std::uint32_t index) { return tilts[index]; });
  }

  /// The class of least expected cost. The first wins a tie.
  [[nodiscard]] std::uint32_t choose_by_probabilities(std::span<const ClassWeight> classes) const {
    if (tilts.empty()) return detail::majority_of(classes);
    return cheapest(classes, [](std::uint32_t /*index*/) { return 1.0; });
  }

  bool operator==(const Costs&) const = default;

 private:
  template <class Divisor>
  [[nodiscard]] std::uint32_t cheapest(std::span<const ClassWeight> classes,
                                       const Divisor& divisor) const {
    std::uint32_t best = 0;
    double least = 0;
    for (std::uint32_t predicted = 0; predicted < tilts.size(); ++predicted) {
      double cost = 0;
      for (const ClassWeight& item : classes) {
        cost += item.weight / divisor(item.index) * matrix[item.index * tilts.size() + predicted];
      }
      if (predicted > 0 && cost >= least * (1 - detail::rounding)) continue;
      best = predicted;
      least = cost;
    }
    return best;
  }
};

}  // namespace coppice
