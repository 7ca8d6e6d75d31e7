// Fills in a node's `Targets` for its kind of criterion, and converts gains back to the user's
// units.
#pragma once

#include <cmath>
#include <limits>

#include "coppice/criteria/criterion.hpp"
#include "coppice/data/scale.hpp"
#include "coppice/grow/plan.hpp"
#include "coppice/grow/scan/formula.hpp"
#include "coppice/grow/scan/targets.hpp"

namespace coppice::detail {

template <Criterion C>
void prepare(Targets& targets, Formula<C>& formula, const Ground& ground, const OpenNode& node,
             const NodeTable& table) {
  const Node& counts = table.nodes[node.id];
  const auto cases = node.rows.cases();
  const double scale = targets.scale = node.summary.scale;
  targets.set_weights(node.rows, counts.weight);
  targets.cost = targets.removable = node.summary.impurity * targets.weight;
  double size = 0;  // of the numbers that cancel in the formula
  if constexpr (ClassCriterion<C>) {
    formula.table = targets.unit ? ground.terms : nullptr;
    targets.set_classes(cases, counts.class_weights.of(table.class_weights));
    if (node.rows.column_count() > 0) targets.set_channels();
    targets.cost = targets.removable = cost_of(formula, targets.weight, targets.totals);
    size = std::abs(formula.cost(targets.weight, 0.0)) + targets.weight;
  } else if constexpr (MeanCriterion<C>) {
    targets.set_numbers(cases, ground.targets, C::shift_invariant ? counts.value * scale : 0);
    targets.cost = cost_of(formula, targets.weight, targets.totals);
    size = std::abs(targets.cost) + std::abs(targets.totals[0]);
  } else {
    targets.set_numbers(cases, ground.targets, counts.value * scale);
    targets.set_values(cases, ground.targets);
  }
  targets.noise = rounding * targets.removable + 4 * std::numeric_limits<double>::epsilon() * size;
}

/// A gain in the units of `targets` as a fall in impurity.
template <Criterion C>
double true_gain(const Targets& targets, double gain) {
  if constexpr (ClassCriterion<C>) {
    return gain / targets.weight;
  } else {
    return unscaled(gain / targets.weight, targets.scale, C::degree);
  }
}

}  // namespace coppice::detail
