// Finds the best split of a categorical feature, in whatever shape the learner asks for.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/finalists.hpp"
#include "coppice/grow/node_search.hpp"
#include "coppice/grow/shapes/category_groups.hpp"
#include "coppice/grow/split.hpp"
#include "coppice/tree/route.hpp"

namespace coppice {

/// How a categorical feature is split: `BranchPerCategory` or `CategorySubsets`.
template <class S>
concept CategoryShape = std::default_initializable<typename S::Search> && requires(const S& shape) {
  { shape.test() } -> std::same_as<Test>;
};

namespace detail {

/// The working memory of one thread.
template <class C, class Shape>
class CategorySearch {
 public:
  template <class Filter>
  void search(const NodeSearch<C, Filter>& node, const Shape& shape,
              const CategoricalColumn& column, Finalists& finalists) {
    const Targets& targets = node.judge.targets;
    Split& best = finalists.place(0);
    const double bar = best.bar(Split::precedence(column.feature, {}), targets.margin);
    // A perfect split may be known already.
    if (node.skips(column.feature) || bar > targets.removable) return;

    groups_.tally<C>(column, node.rows.cases(), targets);
    side_.start(node.formula, targets, groups_);
    const Group* shared = node.known_only ? groups_.missing() : nullptr;
    const CategoryTask<C, Filter> task{node.judge,
                                       groups_.known(),
                                       node.known_only ? nullptr : groups_.missing(),
                                       targets.classes,
                                       shared != nullptr ? known_cost() : targets.cost,
                                       side_};
    Split split{.test = shape.test(), .feature = column.feature};
    const std::span<const Branch> sizes = shape_(task, split);
    split.note_refusal(best.refusal);
    best.refusal = split.refusal;
    if (split.gain > bar) {
      if (split.test == Test::categories) set_branches(split, column.categories);
      if (node.judge.each_feature) {
        for (const Branch& size : sizes) {
          split.split_information += node.judge.information(size.weight);
        }
        if (shared != nullptr) {
          split.split_information += node.judge.information(shared->size.weight);
        }
      }
      best = std::move(split);
    }
    finalists.end_group(1);
  }

 private:
  /// See `Node::unlisted`.
  void set_branches(Split& split, std::uint32_t categories) const {
    constexpr std::size_t most_empty = 100;
    split.branches = categories;
    if (categories - groups_.known().size() <= most_empty) return;
    for (const Group& group : groups_.known()) {
      split.routes.push_back({group.category, static_cast<std::uint32_t>(split.routes.size())});
    }
    if (split.missing_branch) {
      split.missing_branch = listed_branch(split.routes, *split.missing_branch);
    }
  }

  double known_cost() {
    side_.clear();
    for (const Group& group : groups_.known()) side_.add(group);
    return side_.cost();
  }

  CategoryGroups groups_;
  GroupSide<C> side_;
  typename Shape::Search shape_;
};

/// Stands in for the shape when fitting a plain matrix, so that no code for categories is compiled.
struct NoCategories {};

template <class C>
class CategorySearch<C, NoCategories> {
 public:
  template <class Filter>
  void search(const NodeSearch<C, Filter>& /*node*/, NoCategories /*shape*/,
              const CategoricalColumn& /*column*/, Finalists& /*finalists*/) {}
};

}  // namespace detail
}  // namespace coppice
