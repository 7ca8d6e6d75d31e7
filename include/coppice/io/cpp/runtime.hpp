// The code in every exported header. It repeats tree/route.hpp and the two kinds of prediction
// operation for operation, so that sums round alike; tests/output/cpp_test.cpp holds it to that.
#pragma once

#include <string_view>

namespace coppice::detail::cpp {

inline constexpr std::string_view preamble = R"(
#include <cstdint>
#include <limits>

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "missing values are NaN: compile without -ffast-math and -ffinite-math-only"
#endif
static_assert(std::numeric_limits<double>::digits == 53, "the thresholds need a 64-bit double");
)";

inline constexpr std::string_view types = R"(
// A row is an array of feature_count doubles: a number, a date in seconds since 1970, the result
// of category(), or missing.
constexpr double missing = std::numeric_limits<double>::quiet_NaN();

namespace detail {

using Index = std::uint32_t;
constexpr double inf = std::numeric_limits<double>::infinity();
constexpr Index shared = 0xffffffff;
enum Test { leaf, threshold, categories, subsets, reversed, listed };

struct Node {
  Test test;
  double number;  // the threshold, what a leaf predicts, or how many categories a listed test has
  double share;   // of its parent's training weight
  Index feature, first_child, children, heaviest_child;
  Index missing_child;     // or shared, among all children
  Index first_item, items;  // a leaf's classes or blend, or the categories that a test lists
  Index surrogate;          // the test to try if this one has no answer, or 0
};

struct Item {
  Index key;     // a class, or a category
  double value;  // its probability, or its branch
};

struct Cost {
  int actual, predicted;
  double cost;
};
)";

inline constexpr std::string_view routing = R"(
inline Index child_for(const Node& node, double value) {
  if (node.test == threshold || node.test == reversed) {
    if (value <= node.number) return node.first_child + (node.test == threshold ? 0 : 1);
    if (value > node.number) return node.first_child + (node.test == threshold ? 1 : 0);
  } else if (node.test == categories) {
    if (value >= 0 && value < node.children && value == static_cast<Index>(value)) {
      return node.first_child + static_cast<Index>(value);
    }
  } else {
    for (Index low = node.first_item, high = low + node.items; low < high;) {
      const Index middle = low + (high - low) / 2;
      const Item& item = items()[middle];
      if (item.key == value) return node.first_child + static_cast<Index>(item.value);
      if (item.key < value) low = middle + 1; else high = middle;
    }
    if (node.test == listed && value >= 0 && value < node.number &&
        value == static_cast<Index>(value)) {
      return node.first_child + node.children - 1;
    }
  }
  return shared;
}

// The row's leaf, or the first node that shares it among its children.
inline const Node* descend(const Node* node, const double* row) {
  while (node->test != leaf) {
    Index child = child_for(*node, row[node->feature]);
    for (Index next = node->surrogate; child == shared && next != 0; next = nodes()[next].surrogate) {
      child = child_for(nodes()[next], row[nodes()[next].feature]);
    }
    if (child == shared) child = node->missing_child;
    if (child == shared) break;
    node = nodes() + child;
  }
  return node;
}

inline void add_leaf(const Node& node, double share, double* sums);

// Recurses only into the lighter children, so the stack stays small.
inline void add_leaves(const Node* node, const double* row, double share, double* sums) {
  for (node = descend(node, row); node->test != leaf; node = descend(node, row)) {
    for (Index child = node->first_child; child < node->first_child + node->children; ++child) {
      if (child == node->heaviest_child || nodes()[child].share == 0) continue;
      add_leaves(nodes() + child, row, share * nodes()[child].share, sums);
    }
    node = nodes() + node->heaviest_child;
    share *= node->share;
  }
  add_leaf(*node, share, sums);
}

inline bool same_text(const char* a, const char* b) {
  while (*a != 0 && *a == *b) ++a, ++b;
  return *a == *b;
}

}  // namespace detail

inline const char* feature_name(int feature) { return detail::feature_names()[feature]; }

// The value that stands for a category of a feature; missing if training never saw it.
inline double category(int feature, const char* name) {
  const detail::Index* first = detail::first_categories() + feature;
  for (detail::Index i = first[0]; i < first[1]; ++i) {
    if (detail::same_text(detail::category_names()[i], name)) return i - first[0];
  }
  return missing;
}
)";

inline constexpr std::string_view regression = R"(
inline void detail::add_leaf(const Node& node, double share, double* sums) {
  *sums += share * node.number;
}

inline double predict(const double* row) {
  const detail::Node* node = detail::descend(detail::nodes(), row);
  if (node->test == detail::leaf) return node->number;
  double mean = 0;
  detail::add_leaves(node, row, 1, &mean);
  const double largest = (std::numeric_limits<double>::max)();
  return mean > largest ? largest : mean < -largest ? -largest : mean;
}
)";

inline constexpr std::string_view classification = R"(
namespace detail {

// The first item is what every class gets, and the others are nodes with their factors.
inline void add_blend(const Item* blend, Index count, double share, double* sums) {
  double odds[class_count];
  for (int k = 0; k < class_count; ++k) odds[k] = blend->value;
  for (const Item* term = blend + 1; term < blend + count; ++term) {
    for (Index i = first_own_odds()[term->key]; i < first_own_odds()[term->key + 1]; ++i) {
      odds[own_odds()[i].key] += term->value * own_odds()[i].value;
    }
  }
  for (int k = 0; k < class_count; ++k) sums[k] += share * odds[k];
}

}  // namespace detail

inline void detail::add_leaf(const Node& node, double share, double* sums) {
  if (has_blends) return add_blend(items() + node.first_item, node.items, share, sums);
  for (Index i = node.first_item; i < node.first_item + node.items; ++i) {
    sums[items()[i].key] += share * items()[i].value;
  }
}

// Writes class_count probabilities.
inline void predict_proba(const double* row, double* probabilities) {
  for (int i = 0; i < class_count; ++i) probabilities[i] = 0;
  detail::add_leaves(detail::nodes(), row, 1, probabilities);
}

// The index of the most probable class, or the cheapest if there are costs; the first wins a tie.
inline int predict_index(const double* row) {
  const detail::Node* node = detail::descend(detail::nodes(), row);
  if (node->test == detail::leaf) return static_cast<int>(node->number);
  double odds[class_count] = {};
  detail::add_leaves(node, row, 1, odds);
  int best = 0;
  double least = 0, total = 0;
  for (int i = 0; i < class_count; ++i) total += odds[i];
  const detail::Cost* next = detail::costs();  // the mistakes that do not have the usual cost
  for (int j = 0; j < class_count; ++j) {
    const bool is_listed = next->predicted == j;
    double cost = is_listed ? 0 : detail::usual_cost * (total - odds[j]);
    for (int i = 0; is_listed && i < class_count; ++i) {
      const bool is_next = next->predicted == j && next->actual == i;
      cost += odds[i] * (is_next ? next++->cost : i == j ? 0 : detail::usual_cost);
    }
    const bool wins = detail::has_costs ? cost < least * (1 - detail::rounding)
                                        : odds[j] - odds[best] > odds[best] * detail::rounding;
    if (j == 0 || wins) best = j, least = cost;
  }
  return best;
}

// The label of that class, as the library gives it: for named classes, the index again.
inline std::int32_t predict(const double* row) { return detail::labels()[predict_index(row)]; }

inline const char* class_name(int index) { return detail::class_names()[index]; }
)";

}  // namespace coppice::detail::cpp
