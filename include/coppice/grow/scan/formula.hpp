// A criterion in the one shape that the scan uses. The rows on a side of a cut add their amounts to
// *channels* (one for each class, or a single sum of targets), and the side costs
// `cost(weight, the sum of term(channel))`.
#pragma once

#include <Eigen/Core>
#include <concepts>
#include <cstddef>
#include <vector>

#include "coppice/criteria/criterion.hpp"

namespace coppice::detail {

inline double lane_of(double shared, Eigen::Index /*lane*/) { return shared; }
inline double lane_of(const Lanes& lanes, Eigen::Index lane) { return lanes[lane]; }

/// A class criterion's term at every whole number of rows, for nodes whose weights are all 1.
struct TermTable {
  std::vector<double> terms;
  std::vector<double> rises;  ///< terms[i + 1] - terms[i]

  TermTable() = default;

  template <ClassCriterion C>
  TermTable(const C& criterion, std::size_t rows) : terms(rows + 1), rises(rows) {
    for (std::size_t i = 1; i <= rows; ++i) {
      terms[i] = criterion.term(static_cast<double>(i));
      rises[i - 1] = terms[i] - terms[i - 1];
    }
  }
};

template <Criterion C>
struct Formula {
  /// Whether `term` is vector arithmetic. If not, it is looked up where it can be.
  static constexpr bool has_vector_term =
      !ClassCriterion<C> || requires(const C& criterion, const Lanes& x) {
    criterion.term(x);
  };

  C criterion;
  const TermTable* table = nullptr;  ///< set if every weight in the node is 1

  template <class T>
  [[nodiscard]] T term(const T& amount) const {
    if constexpr (!ClassCriterion<C>) {
      return amount;
    } else if constexpr (has_vector_term) {
      return criterion.term(amount);
    } else if constexpr (std::same_as<T, double>) {
      if (table == nullptr) return criterion.term(amount);
      return table->terms[static_cast<std::size_t>(static_cast<int>(amount))];
    } else {
      Lanes terms;
      for (Eigen::Index lane = 0; lane < terms.size(); ++lane) terms[lane] = term(amount[lane]);
      return terms;
    }
  }

  /// `weight` is above 0, and either one number for all lanes or one for each.
  template <class Weight, class T>
  [[nodiscard]] T cost(const Weight& weight, const T& terms) const {
    if constexpr (ClassCriterion<C>) {
      return criterion_cost<Weight, T>(weight, term(weight) - terms);
    } else {
      return criterion_cost(weight, terms);
    }
  }

 private:
  template <class Weight, class T>
  [[nodiscard]] T criterion_cost(const Weight& weight, const T& x) const {
    if constexpr (requires { criterion.cost(weight, x); }) {
      return criterion.cost(weight, x);
    } else {
      Lanes costs;
      for (Eigen::Index lane = 0; lane < costs.size(); ++lane) {
        costs[lane] = criterion.cost(lane_of(weight, lane), x[lane]);
      }
      return costs;
    }
  }
};

}  // namespace coppice::detail
