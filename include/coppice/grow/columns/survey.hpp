// What the rows of one fit say about each feature as a whole.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/columns/node_rows.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

class Survey {
 public:
  Survey(const Schema& schema, const Columns& columns, const NodeRows& root)
      : values_(columns.feature_count()) {
    for (std::uint32_t feature = 0; feature < columns.feature_count(); ++feature) {
      const auto is_missing = [&](const Case& item) {
        return std::isnan(columns.features()(item.row, feature));
      };
      const CategoricalColumn* column = columns.categorical(feature);
      if (std::any_of(root.cases().begin(), root.cases().end(), is_missing)) {
        had_missing_.push_back(feature);
      }
      if (std::all_of(root.cases().begin(), root.cases().end(), is_missing)) {
        set_aside_.push_back({feature, SetAsideReason::all_missing});
      } else if (schema.features[feature].is_identifier ||
                 (column != nullptr && is_identifier(*column, root.cases()))) {
        set_aside_.push_back({feature, SetAsideReason::identifier});
      } else if (column == nullptr) {
        features_.push_back(feature);
        fewest_categories_ = 0;
      } else {
        features_.push_back(feature);
        categorical_.push_back(column);
        fewest_categories_ = std::min<std::size_t>(fewest_categories_, column->categories);
      }
    }
  }

  /// Notes the distinct values of every numeric feature.
  void list_values(const Columns& columns, const NodeRows& root) {
    std::vector<std::uint32_t> holders;  // by rank: a case that has it
    for (std::uint32_t feature = 0; feature < values_.size(); ++feature) {
      if (columns.categorical(feature) != nullptr) continue;
      holders.assign(columns.rank_limit(feature) + 1, missing_rank);
      columns.for_each_rank(root, feature, [&](std::uint32_t id, std::uint32_t rank) {
        holders[std::min<std::size_t>(rank, holders.size() - 1)] = id;
      });
      holders.pop_back();
      std::erase(holders, missing_rank);
      values_[feature].resize(holders.size());
      for (std::uint32_t& holder : holders) holder = root.cases()[holder].row;
      std::transform(holders.begin(), holders.end(), values_[feature].begin(),
                     [&](std::uint32_t row) { return columns.value_of(row, feature); });
    }
  }

  [[nodiscard]] const std::vector<SetAside>& set_aside() const { return set_aside_; }
  [[nodiscard]] const std::vector<std::uint32_t>& had_missing() const { return had_missing_; }
  /// The features that are not set aside, and the categorical ones among them.
  [[nodiscard]] std::span<const std::uint32_t> features() const { return features_; }
  [[nodiscard]] std::span<const CategoricalColumn* const> categorical() const {
    return categorical_;
  }
  /// Of any feature that is not set aside; 0 if one is numeric.
  [[nodiscard]] std::size_t fewest_categories() const { return fewest_categories_; }
  /// Ascending; empty before `list_values`.
  [[nodiscard]] std::span<const double> values(std::uint32_t feature) const {
    return values_[feature];
  }

 private:
  /// A column in which no value repeats cannot predict a new row.
  static bool is_identifier(const CategoricalColumn& column, std::span<const Case> cases) {
    constexpr std::size_t least_rows = 20;
    std::vector<char> seen(column.categories);
    std::size_t known = 0;
    for (const Case& item : cases) {
      const std::uint32_t rank = column.ranks[item.row];
      if (rank == missing_rank) continue;
      if (seen[rank] != 0) return false;
      seen[rank] = 1;
      ++known;
    }
    return known >= least_rows;
  }

  std::vector<SetAside> set_aside_;
  std::vector<std::uint32_t> had_missing_;
  std::vector<std::uint32_t> features_;
  std::vector<const CategoricalColumn*> categorical_;
  std::vector<std::vector<double>> values_;
  std::size_t fewest_categories_ = missing_rank;
};

}  // namespace coppice::detail
