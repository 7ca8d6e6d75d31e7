// The search that `Lookahead` asks for.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "coppice/data/threads.hpp"
#include "coppice/grow/builder.hpp"
#include "coppice/grow/lookahead.hpp"
#include "coppice/grow/plan.hpp"
#include "coppice/grow/search.hpp"

namespace coppice::detail {

/// The cuts that divide the known values of `best.feature` into `parts` equal parts, where the
/// stops admit them. Missing values go as they do in `best`.
template <class Filter>
void add_quantile_cuts(const Columns& columns, const OpenNode& node, const Filter& filter,
                       const Split& best, std::uint64_t parts, std::vector<Split>& cuts) {
  std::vector<std::pair<std::uint32_t, double>> known;  // ranks and weights
  Branch gaps;
  Branch all;
  columns.for_each_rank(node.rows, best.feature, [&](std::uint32_t id, std::uint32_t rank) {
    const double weight = node.rows.cases()[id].weight;
    Branch& sum = rank == missing_rank ? gaps : all;
    sum = sum + Branch{1, weight};
    if (rank != missing_rank) known.emplace_back(rank, weight);
  });
  if (!columns.is_sorted(node.rows, best.feature)) std::sort(known.begin(), known.end());
  Branch low;
  std::uint64_t next = 1;
  for (std::size_t i = 0; i + 1 < known.size(); ++i) {
    low = low + Branch{1, known[i].second};
    if (low.rows * parts < next * known.size() || known[i].first == known[i + 1].first) continue;
    next = low.rows * parts / known.size() + 1;
    std::array<Branch, 2> sides{low, all - low};
    if (best.missing_branch) sides[*best.missing_branch] = sides[*best.missing_branch] + gaps;
    if (known[i].first == best.rank ||
        filter(Candidate{node.facts, Test::threshold, sides, best.feature})) {
      continue;
    }
    cuts.push_back(best);
    cuts.back().rank = known[i].first;
  }
}

template <class Rules, class Stops>
class LookaheadSearch {
 public:
  /// Without `settings` it is the greedy search.
  LookaheadSearch(const Plan<Rules, Stops>& plan, Threads threads,
                  const std::optional<Lookahead>& settings)
      : plan_(plan),
        trial_plan_{plan.rules, plan.stops, plan.ground, nullptr, unwatched_},
        settings_(settings),
        search_(plan, threads),
        builders_(static_cast<std::size_t>(threads.count)) {}

  Choice best_split(OpenNode& node, const NodeTable& table) {
    Choice greedy = search_.best_split(node, table);
    if (!settings_ || node.facts.depth >= settings_->levels) return greedy;
    std::vector<Choice> choices{greedy};
    for (Split& split : candidates(node, *settings_)) {
      choices.push_back(search_.complete(node, std::move(split)));
    }

    std::vector<Outcome> outcomes(choices.size());
    const std::size_t cells =
        choices.size() * node.facts.rows * plan_.ground.columns.feature_count();
    parallel_for(threads_for(cells, {static_cast<int>(builders_.size())}), choices.size(),
                 [&](std::size_t i, std::size_t worker) {
                   plan_.progress.pulse();
                   outcomes[i] = try_out(node, table, choices[i], worker);
                 });
    const std::size_t best = best_of(outcomes, node.facts.impurity);
    Choice choice = std::move(choices[best]);
    choice.gain = std::max(node.facts.impurity - outcomes[best].impurity, greedy.gain);
    choice.score = std::max(choice.gain, greedy.score);
    return choice;
  }

 private:
  using Greedy = Builder<Rules, Stops, Search<Rules>>;

  /// The leaves of a subtree, for each unit of its weight.
  struct Outcome {
    double impurity = 0;
    double errors = 0;
    std::size_t leaves = 0;
  };

  std::vector<Split> candidates(const OpenNode& node, const Lookahead& settings) {
    std::vector<Split> splits = search_.rivals(node);
    const auto by_precedence = [](const Split& a, const Split& b) {
      return a.precedence() < b.precedence();
    };
    std::sort(splits.begin(), splits.end(), [&](const Split& a, const Split& b) {
      return a.gain != b.gain ? a.gain > b.gain : by_precedence(a, b);
    });
    std::vector<Split> kept;
    for (Split& split : splits) {
      const auto same = [&](const Split& other) { return other.feature == split.feature; };
      if (std::ssize(kept) < settings.features && std::none_of(kept.begin(), kept.end(), same)) {
        kept.push_back(std::move(split));
      }
    }
    std::sort(kept.begin(), kept.end(), by_precedence);
    std::vector<Split> all = kept;
    for (const Split& best : kept) {
      if (best.test != Test::threshold) continue;
      add_quantile_cuts(plan_.ground.columns, node, plan_.rules.filter, best,
                        static_cast<std::uint64_t>(settings.quantiles) + 1, all);
    }
    return all;
  }

  /// Grows a copy of the node, starting with `choice`.
  Outcome try_out(const OpenNode& node, const NodeTable& table, const Choice& choice,
                  std::size_t worker) {
    auto& builder = builders_[worker];
    if (!builder) builder = std::make_unique<Greedy>(trial_plan_, Threads{1});
    builder->table = table.subtree(node.id);
    if (choice.split.found()) {
      const OpenNode copy{0, node.facts, node.summary, node.rows.copy(node.rows.column_count()),
                          node.path};
      for (OpenNode& child : builder->split(copy, choice)) {
        builder->grow(std::move(child), [](const OpenNode& /*node*/) { return false; });
      }
    }
    Outcome outcome;
    for (const Node& leaf : builder->table.nodes) {
      outcome.leaves += leaf.is_leaf() ? 1 : leaf.branch_count() - leaf.children.size;
      if (!leaf.is_leaf()) continue;
      outcome.impurity += leaf.weight / node.facts.weight * leaf.impurity;
      outcome.errors += builder->table.errors(leaf) / node.facts.weight;
    }
    return outcome;
  }

  /// The greedy choice comes first, and wins a tie.
  static std::size_t best_of(std::span<const Outcome> outcomes, double impurity) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < outcomes.size(); ++i) {
      if (outcomes[i].errors > outcomes[0].errors + rounding) continue;
      const double saved = outcomes[best].impurity - outcomes[i].impurity;
      const double margin = rounding * impurity;
      if (saved > margin || (saved >= -margin && outcomes[i].leaves < outcomes[best].leaves)) {
        best = i;
      }
    }
    return best;
  }

  const Plan<Rules, Stops>& plan_;
  Progress unwatched_;
  Plan<Rules, Stops> trial_plan_;
  std::optional<Lookahead> settings_;
  Search<Rules> search_;
  std::vector<std::unique_ptr<Greedy>> builders_;
};

}  // namespace coppice::detail
