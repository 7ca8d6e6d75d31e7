// The training features, prepared once for the whole fit. Each is held in the form that is quickest
// to search: sorted, counted or categorical. All three describe a cell by its rank.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "coppice/data/sample.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/grow/columns/counted.hpp"
#include "coppice/grow/columns/handover.hpp"
#include "coppice/grow/columns/node_rows.hpp"
#include "coppice/grow/columns/sort.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

struct CategoricalColumn {
  std::uint32_t feature = 0;
  std::uint32_t categories = 0;
  Buffer<std::uint32_t> ranks;  ///< by row: the category, or `missing_rank`
};

/// What the search will ask of the columns.
struct ColumnNeeds {
  /// How many sums a bin of a counted column holds; none if the criterion cannot be counted.
  std::optional<std::size_t> channels;
  bool values = false;  ///< whether `Columns::values` is wanted for every numeric feature
  Threads threads;
  std::function<void()> pulse;  ///< called between columns; may throw to give up
};

class Columns {
 public:
  Columns(const Sample& sample, const Schema& schema, const ColumnNeeds& needs)
      : features_(sample.features),
        threads_(threads_for(sample.cases.size() * schema.features.size(), needs.threads)),
        counted_(sample, numeric_features(schema), most_bins(sample, needs), threads_),
        places_(schema.features.size()) {
    for (std::uint32_t i = 0; i < counted_.columns().size(); ++i) {
      const auto& column = counted_.columns()[i];
      if (!column.overflowed) places_[column.feature] = {Form::counted, i};
    }
    for (std::uint32_t feature = 0; feature < places_.size(); ++feature) {
      if (schema.features[feature].is_categorical()) {
        add_categorical(sample, feature, schema.features[feature].categories.size());
      } else if (places_[feature].form == Form::unused) {
        places_[feature] = {Form::sorted, static_cast<std::uint32_t>(slot_features_.size())};
        slot_features_.push_back(feature);
      } else if (values(feature).empty()) {
        set_aside_.push_back({feature, SetAsideReason::all_missing});
      }
    }
    sorted_count_ = slot_features_.size();
    for (const auto& column : counted_.columns()) slot_features_.push_back(column.feature);
    for (const CountedGroup& group : counted_.groups()) bins_ += group.bins;
  }

  /// Sorts the columns that need it, and returns the rows of the root.
  NodeRows sort(std::span<const Case> cases, const ColumnNeeds& needs) {
    const std::vector<std::uint32_t> ids = places_by_class(cases);
    std::vector<Case> by_class(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) by_class[ids[i]] = cases[i];
    NodeRows root(std::move(by_class), sorted_count_);
    write_keys(cases, root);
    std::vector<ColumnSorter> sorters(static_cast<std::size_t>(threads_.count));
    sorted_values_.resize(sorted_count_);
    parallel_for(threads_, sorted_count_, [&](std::size_t slot, std::size_t worker) {
      needs.pulse();
      sorters[worker].sort(root.column(slot), ids);
      if (needs.values) keep_values(root, slot);
    });
    for (std::size_t slot = 0; slot < sorted_count_; ++slot) {
      if (root.column(slot).front().rank != missing_rank) continue;
      const auto later = [&](SetAside other) { return other.feature > slot_features_[slot]; };
      set_aside_.insert(std::find_if(set_aside_.begin(), set_aside_.end(), later),
                        {slot_features_[slot], SetAsideReason::all_missing});
    }
    return root;
  }

  [[nodiscard]] const std::vector<SetAside>& set_aside() const { return set_aside_; }
  [[nodiscard]] const std::vector<CategoricalColumn>& categorical() const { return categorical_; }
  [[nodiscard]] const CountedColumns& counted() const { return counted_; }
  [[nodiscard]] std::size_t feature_count() const { return places_.size(); }
  /// The feature of the sorted column at `slot` of a node's rows.
  [[nodiscard]] std::uint32_t feature_at(std::size_t slot) const { return slot_features_[slot]; }

  /// Of any feature that is not set aside; 0 if one is numeric.
  [[nodiscard]] std::size_t fewest_categories() const {
    if (categorical_.empty() || categorical_.size() + set_aside_.size() < places_.size()) return 0;
    std::uint32_t fewest = categorical_[0].categories;
    for (const auto& column : categorical_) fewest = std::min(fewest, column.categories);
    return fewest;
  }

  /// The groups that are still counted at a node with these rows.
  [[nodiscard]] std::span<const CountedGroup> counted_groups(const NodeRows& rows) const {
    if (rows.column_count() > sorted_count_) return {};
    return counted_.groups();
  }

  /// Hands the counted columns over to sorting if `rows` are too few to be worth counting.
  void adapt(NodeRows& rows, std::size_t channels) const {
    const std::size_t groups = counted_groups(rows).size();
    if (rows.size() > most_handover_rows || rows.size() * groups >= break_even(bins_, channels))
      return;
    if (groups > 0) rows = hand_over(rows, counted_);
  }

  /// The distinct training values of a numeric feature, ascending.
  [[nodiscard]] std::span<const double> values(std::uint32_t feature) const {
    const Place place = places_[feature];
    if (place.form == Form::counted) return counted_.columns()[place.index].values;
    return sorted_values_[place.index];
  }

  /// Calls `visit(id, rank)` for each case of the node, in any order.
  template <class Visit>
  void for_each_rank(const NodeRows& rows, std::uint32_t feature, const Visit& visit) const {
    const Place place = places_[feature];
    const auto cases = rows.cases();
    if (const auto slot = slot_of(rows, place)) {
      for (const Entry entry : rows.column(*slot)) visit(entry.id, entry.rank);
    } else if (place.form == Form::counted) {
      const CountedGroup group = counted_.groups()[place.index / lane_count];
      for (std::uint32_t id = 0; id < cases.size(); ++id) {
        visit(id, group.rank(cases[id].row, place.index % lane_count));
      }
    } else {
      const std::uint32_t* ranks = categorical_[place.index].ranks.data();
      for (std::uint32_t id = 0; id < cases.size(); ++id) visit(id, ranks[cases[id].row]);
    }
  }

  /// The least value of a numeric feature in the node whose rank is at least `rank`, or NaN.
  [[nodiscard]] double value_from(const NodeRows& rows, std::uint32_t feature,
                                  std::uint32_t rank) const {
    const Place place = places_[feature];
    if (const auto slot = slot_of(rows, place)) {
      const auto column = rows.column(*slot);
      const auto found = std::partition_point(column.begin(), column.end(),
                                              [&](Entry entry) { return entry.rank < rank; });
      return found == column.end() ? missing : value_of(rows, *found, feature);
    }
    const CountedGroup& group = counted_.groups()[place.index / lane_count];
    std::uint32_t least = missing_rank;
    for (const Case& item : rows.cases()) {
      const std::uint32_t found = group.rank(item.row, place.index % lane_count);
      least = std::min(least, found >= rank ? found : missing_rank);
      if (least == rank) break;
    }
    return least == missing_rank ? missing : values(feature)[least];
  }

 private:
  enum class Form : std::uint8_t { unused, sorted, counted, categorical };

  struct Place {
    Form form = Form::unused;
    std::uint32_t index = 0;
  };

  /// The number of rows at which counting a column of `bins` bins costs as much as scanning and
  /// dividing it in sorted form. Fitted to the benchmarks `letter`, `satellite` and `fashion`.
  static std::size_t break_even(std::size_t bins, std::size_t channels) {
    return bins * (channels + 6) / 16;
  }

  /// Counting must pay for the first few levels at least, and its table must stay in the cache.
  static std::size_t most_bins(const Sample& sample, const ColumnNeeds& needs) {
    if (!needs.channels) return 0;
    const std::size_t rows = std::min<std::size_t>(sample.cases.size() / 4, most_handover_rows);
    return rows * 16 / break_even(16, *needs.channels);
  }

  static std::vector<std::uint32_t> numeric_features(const Schema& schema) {
    std::vector<std::uint32_t> features;
    for (std::uint32_t feature = 0; feature < schema.features.size(); ++feature) {
      if (!schema.features[feature].is_categorical()) features.push_back(feature);
    }
    return features;
  }

  [[nodiscard]] std::optional<std::size_t> slot_of(const NodeRows& rows, Place place) const {
    if (place.form == Form::sorted) return place.index;
    if (place.form != Form::counted || !counted_groups(rows).empty()) return std::nullopt;
    return sorted_count_ + place.index;
  }

  [[nodiscard]] double value_of(const NodeRows& rows, Entry entry, std::uint32_t feature) const {
    return features_(rows.cases()[entry.id].row, feature) + 0.0;  // -0 becomes 0
  }

  void add_categorical(const Sample& sample, std::uint32_t feature, std::size_t categories) {
    constexpr std::size_t least_identifier_rows = 20;
    CategoricalColumn column{feature, static_cast<std::uint32_t>(categories),
                             Buffer<std::uint32_t>(features_.rows())};
    std::vector<char> seen(categories);
    std::size_t known = 0;
    for (const Case& item : sample.cases) {
      const double value = features_(item.row, feature);
      column.ranks[item.row] = std::isnan(value) ? missing_rank : static_cast<std::uint32_t>(value);
      if (std::isnan(value)) continue;
      seen[column.ranks[item.row]] = 1;
      ++known;
    }
    const auto distinct = static_cast<std::size_t>(std::count(seen.begin(), seen.end(), 1));
    if (known == 0) {
      set_aside_.push_back({feature, SetAsideReason::all_missing});
    } else if (known >= least_identifier_rows && distinct == known) {
      set_aside_.push_back({feature, SetAsideReason::identifier});
    } else {
      places_[feature] = {Form::categorical, static_cast<std::uint32_t>(categorical_.size())};
      categorical_.push_back(std::move(column));
    }
  }

  /// Works through blocks of rows, so that either storage order is read from the cache.
  void write_keys(std::span<const Case> all, const NodeRows& root) const {
    constexpr std::size_t block_rows = 512;
    const auto write_block = [&](std::size_t block, std::size_t /*worker*/) {
      const std::size_t begin = block * block_rows;
      const auto cases = all.subspan(begin, std::min(block_rows, root.size() - begin));
      for (std::size_t slot = 0; slot < sorted_count_; ++slot) {
        features_.visit([&, feature = slot_features_[slot]](auto cells) {
          Entry* key = root.column(slot).data() + begin;
          for (const Case& item : cases) *key++ = sort_key(cells(item.row, feature));
        });
      }
    };
    parallel_for(threads_, (root.size() + block_rows - 1) / block_rows, write_block);
  }

  void keep_values(const NodeRows& root, std::size_t slot) {
    std::vector<double>& values = sorted_values_[slot];
    for (const Entry entry : root.column(slot)) {
      if (entry.rank == values.size())
        values.push_back(value_of(root, entry, slot_features_[slot]));
    }
  }

  MatrixView features_;
  Threads threads_;
  CountedColumns counted_;
  std::vector<Place> places_;  ///< by feature
  std::vector<std::uint32_t> slot_features_;
  std::vector<std::vector<double>> sorted_values_;
  std::vector<CategoricalColumn> categorical_;
  std::vector<SetAside> set_aside_;
  std::size_t sorted_count_ = 0;
  std::size_t bins_ = 0;  ///< of all the counted groups
};

}  // namespace coppice::detail
