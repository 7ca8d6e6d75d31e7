// Grows a tree from a sample: prepares the columns, and sets the builder to work on them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "coppice/criteria/criterion.hpp"
#include "coppice/data/sample.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/grow/builder.hpp"
#include "coppice/grow/columns/root.hpp"
#include "coppice/grow/order/best_first.hpp"
#include "coppice/grow/order/depth_first.hpp"
#include "coppice/grow/plan.hpp"
#include "coppice/grow/presorted.hpp"
#include "coppice/grow/scan/formula.hpp"

namespace coppice::detail {

/// The parts of a fit that are not policies.
struct Setting {
  const Sample& training;
  const Presorted* presorted = nullptr;  ///< the table that `training` is a part of, or null
  const HeldOut* held_out = nullptr;
  Threads threads;
  Progress& progress;
};

inline std::vector<double> weights_by_row(const Sample& sample) {
  std::vector<double> weights(sample.features.rows());
  for (const Case& item : sample.cases) weights[item.row] = item.weight;
  return weights;
}

/// Grows the nodes for `tree`, whose schema, labels and costs are set, and fills in its other
/// parts.
template <class Finder, class Rules, class Stops, class... FinderSettings>
Pieces grow(TreeParts& tree, const Rules& rules, const Stops& stops, const Setting& setting,
            const FinderSettings&... finder_settings) {
  using C = decltype(Rules::criterion);
  const Sample& sample = setting.training;
  const std::size_t rows = sample.cases.size();
  const Threads threads = threads_for(rows * tree.schema.features.size(), setting.threads);
  setting.progress.pulse();

  // A presorted table has counted columns, which a swept criterion cannot use.
  const Presorted* presorted = SweptCriterion<C> ? nullptr : setting.presorted;
  std::optional<Columns> own;
  if (presorted == nullptr) {
    own.emplace(sample, tree.schema,
                SweptCriterion<C> ? std::nullopt : std::optional(tree.labels.size()), threads);
  }
  const Columns& columns = own ? *own : presorted->columns();
  NodeRows root = own ? sort_root(columns, sample.cases, threads, setting.progress)
                      : filter_root(columns, presorted->root(), sample.cases);
  Survey survey(tree.schema, columns, root);
  if (rules.thresholds.needs_values()) survey.list_values(columns, root);
  const std::vector<double> terms = Formula<C>{rules.criterion}.tabulate(rows);

  tree.had_missing = survey.had_missing();
  const bool shares_rows = rules.missing.shares_missing() && !tree.had_missing.empty();
  const std::vector<double> row_weights =
      shares_rows ? weights_by_row(sample) : std::vector<double>();
  const Ground ground{columns, survey, sample.targets,          terms.data(),
                      rows,    tree,   weight_of(sample.cases), row_weights};
  const Plan<Rules, Stops> plan{rules, stops, ground,
                                stops.template answers<HeldOutTrial>() ? setting.held_out : nullptr,
                                setting.progress};
  const auto make_builder = [&](Threads within_nodes) {
    return std::make_unique<Builder<Rules, Stops, Finder>>(plan, within_nodes, finder_settings...);
  };
  tree.set_aside = survey.set_aside();
  tree.stop_names = stops.names();
  if constexpr (Stops::template may_answer<TreeSize>) {
    if (stops.template answers<TreeSize>()) {
      return grow_best_first(*make_builder(threads), stops, std::move(root));
    }
  }
  return grow_depth_first(make_builder, std::move(root), threads,
                          subtree_rows(rows, threads, rules.missing.shares_missing()));
}

}  // namespace coppice::detail
