// Runs the builder on one thread or several. Near the root, threads share the features of each
// node; below that, each grows whole subtrees.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "coppice/criteria/criterion.hpp"
#include "coppice/data/sample.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/grow/builder.hpp"
#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/columns/root.hpp"
#include "coppice/grow/columns/survey.hpp"
#include "coppice/grow/presorted.hpp"
#include "coppice/grow/watch.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

/// The nodes of a tree, in an order that may depend on the threads.
template <class Rules, class Stops>
NodeTable grow_nodes(const Plan<Rules, Stops>& plan, NodeRows rows, Threads threads) {
  const std::size_t subtree_rows =
      threads.count == 1 ? 0 : rows.size() / (4 * static_cast<std::size_t>(threads.count));
  std::vector<OpenNode> subtrees;
  const auto postponer = [&](std::size_t most_rows) {
    return [&subtrees, most_rows](OpenNode& node) {
      if (node.facts.rows > most_rows) return false;
      subtrees.push_back(std::move(node));
      return true;
    };
  };
  NodeTable table;
  {
    Builder<Rules, Stops> top(plan, threads);
    if (auto root = top.plant(std::move(rows))) top.grow(std::move(*root), postponer(subtree_rows));
    table = std::move(top.table);
  }

  // The largest go first, so that no thread is left with a large one at the end.
  std::vector<std::uint64_t> order(subtrees.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    order[i] = std::uint64_t{subtrees[i].facts.rows} << 32U | i;
  std::sort(order.begin(), order.end());
  std::vector<std::unique_ptr<Builder<Rules, Stops>>> builders(
      static_cast<std::size_t>(threads.count));
  std::vector<NodeTable> grown(subtrees.size());
  parallel_for(threads, subtrees.size(), [&](std::size_t turn, std::size_t worker) {
    const auto i = static_cast<std::uint32_t>(order[order.size() - 1 - turn]);
    auto& builder = builders[worker];
    if (!builder) builder = std::make_unique<Builder<Rules, Stops>>(plan, Threads{1});
    OpenNode node = std::move(subtrees[i]);
    builder->table = table.subtree(std::exchange(node.id, 0));
    builder->grow(std::move(node), postponer(0));
    grown[i] = std::move(builder->table);
  });
  for (std::size_t i = 0; i < subtrees.size(); ++i) table.graft(subtrees[i].id, grown[i]);
  return table;
}

/// The parts of a fit that are not policies.
struct Setting {
  const Sample& training;
  const Presorted* presorted;  ///< the table that `training` is a part of, or null
  const HeldOut* held_out;
  Threads threads;
  Progress& progress;
};

/// Grows the nodes of `tree`, whose schema and labels are set.
template <class Rules, class Stops>
void grow(const Rules& rules, const Stops& stops, const Setting& setting, TreeParts& tree) {
  using C = typename Rules::CriterionType;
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
  Survey survey(columns, root);
  if constexpr (decltype(rules.thresholds)::needs_values) survey.list_values(columns, root);
  const std::vector<double> terms = Formula<C>{rules.criterion}.tabulate(rows);

  const Plan<Rules, Stops> plan{rules,
                                stops,
                                {columns, survey, sample.targets, terms.data(), rows},
                                tree.labels.size(),
                                stops.template answers<HeldOutTrial>() ? setting.held_out : nullptr,
                                setting.progress};
  tree.table = grow_nodes(plan, std::move(root), threads);
  tree.set_aside = survey.set_aside();
  tree.stop_names = stops.names();
}

}  // namespace coppice::detail
