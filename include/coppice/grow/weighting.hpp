// Policies that make some classes, or some mistakes, matter more than others. They multiply the
// weights of the rows, so growing, the stops and pruning all follow them.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <set>
#include <span>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice {

/// `factors` is given the training weight of each class, and returns what to multiply it by.
template <class W>
concept Weighting = requires(const W& weighting, TreeParts& tree, std::span<const double> totals) {
  { weighting.factors(tree, totals) } -> std::same_as<std::vector<double>>;
};

namespace detail {

inline void check_class_count(const char* name, std::size_t given, std::size_t classes) {
  if (given == classes) return;
  fail<OptionError>({name, " is for ", given, " classes, but the data has ", classes});
}

}  // namespace detail

/// A weight for each class, in the order of `Tree::labels()`. As in scikit-learn, it is the same as
/// weighting the rows, and so it shifts the predicted probabilities too.
struct ClassWeights {
  static constexpr bool needs_classes = true;
  std::vector<double> weights;

  void check() const {
    for (const double weight : weights) {
      detail::check_option(std::isfinite(weight) && weight >= 0, "ClassWeights: a weight", weight,
                           "a finite value >= 0");
    }
    if (std::any_of(weights.begin(), weights.end(), [](double weight) { return weight > 0; })) {
      return;
    }
    detail::fail<OptionError>({"ClassWeights: no weight is above 0"});
  }

  [[nodiscard]] std::vector<double> factors(TreeParts& /*tree*/,
                                            std::span<const double> totals) const {
    detail::check_class_count("ClassWeights", weights.size(), totals.size());
    return weights;
  }
};

/// Class weights that give every class the same total, and leave the sum of all as it is.
struct BalancedClasses {
  static constexpr bool needs_classes = true;

  [[nodiscard]] static std::vector<double> factors(TreeParts& /*tree*/,
                                                   std::span<const double> totals) {
    const auto present =
        std::count_if(totals.begin(), totals.end(), [](double total) { return total > 0; });
    const double each =
        std::accumulate(totals.begin(), totals.end(), 0.0) / static_cast<double>(present);
    std::vector<double> result(totals.size(), 1);
    for (std::size_t k = 0; k < totals.size(); ++k) {
      if (totals[k] > 0) result[k] = each / totals[k];
    }
    return result;
  }
};

/// `costs(i, j)` is the cost of predicting class j for a row of class i, in the order of
/// `Tree::labels()`. Only their ratios matter. Each class is weighted by the mean cost of getting
/// it wrong (Breiman and others, 1984, section 4.4), pruning counts costs in place of errors, and
/// the prediction is the class of least expected cost. The predicted probabilities are not shifted.
struct CostMatrix {
  static constexpr bool needs_classes = true;
  Eigen::MatrixXd costs{};
  /// In place of the matrix, for many classes: the mistakes that do not cost 1. A later one
  /// replaces an earlier one of the same classes.
  std::vector<MistakeCost> listed{};

  void check() const {
    if (costs.rows() != costs.cols()) {
      detail::fail<OptionError>(
          {"CostMatrix is ", costs.rows(), " by ", costs.cols(), ", expected a square"});
    }
    if (costs.size() > 0 && !listed.empty()) {
      detail::fail<OptionError>({"CostMatrix has a matrix and a list, expected one of them"});
    }
    static_cast<void>(as_given(static_cast<std::size_t>(costs.rows())));
  }

  /// Scales the costs so that the total weight stays as it is, since C4.5 counts cases by it.
  [[nodiscard]] std::vector<double> factors(TreeParts& tree, std::span<const double> totals) const {
    if (listed.empty()) {
      detail::check_class_count("CostMatrix", static_cast<std::size_t>(costs.rows()),
                                totals.size());
    }
    for (const MistakeCost& item : listed) {
      const std::uint32_t last = std::max(item.actual, item.predicted);
      detail::check_option(last < totals.size(), "CostMatrix: a class", last,
                           "the index of a class");
    }
    Costs& kept = tree.table.costs = as_given(totals.size());
    const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
    double mean = 0;
    for (std::size_t k = 0; k < totals.size(); ++k) mean += totals[k] / total * kept.tilts[k];
    for (double& tilt : kept.tilts) tilt /= mean;
    for (MistakeCost& item : kept.listed) item.cost /= mean;
    kept.usual /= mean;
    return kept.tilts;
  }

 private:
  /// The costs before scaling, with the tilts of the first `classes`. Throws for senseless ones.
  [[nodiscard]] Costs as_given(std::size_t classes) const {
    Costs given{mistakes(), listed.empty() ? 0.0 : 1.0, std::vector<double>(classes)};
    const auto others = static_cast<double>(classes) - 1;
    std::vector<double> unlisted(classes, others);
    for (const MistakeCost& item : given.listed) {
      if (item.actual >= classes) continue;
      given.tilts[item.actual] += item.cost / others;
      --unlisted[item.actual];
    }
    for (std::size_t k = 0; k < classes; ++k) {
      if (unlisted[k] > 0) given.tilts[k] += given.usual * (unlisted[k] / others);
      if (given.tilts[k] > 0) continue;
      detail::fail<OptionError>({"CostMatrix: row ", k, " has no cost, expected one above 0"});
    }
    return given;
  }

  /// Those of the matrix or the list, each once and in order.
  [[nodiscard]] std::vector<MistakeCost> mistakes() const {
    std::vector<MistakeCost> all(listed.rbegin(), listed.rend());
    for (std::uint32_t j = 0; j < costs.cols(); ++j) {
      for (std::uint32_t i = 0; i < costs.rows(); ++i) all.push_back({i, j, costs(i, j)});
    }
    for (const auto& [actual, predicted, cost] : all) {
      detail::check_option(actual == predicted ? cost == 0 : std::isfinite(cost) && cost >= 0,
                           "CostMatrix: a cost", cost,
                           actual == predicted ? "0 on the diagonal" : "a finite value >= 0");
    }
    std::erase_if(all, [](const MistakeCost& item) { return item.actual == item.predicted; });
    const auto precedes = [](MistakeCost a, MistakeCost b) { return a.precedes(b); };
    const std::set<MistakeCost, decltype(precedes)> firsts(all.begin(), all.end());
    return {firsts.begin(), firsts.end()};
  }
};

static_assert(Weighting<ClassWeights> && Weighting<BalancedClasses> && Weighting<CostMatrix>);

}  // namespace coppice
