// Divides a node's rows among its children. The order of every sorted column is kept, so nothing is
// sorted again. Children divide their parent's memory in place, except where shared rows make them
// outgrow it: then the largest keeps that memory and the others get their own.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "coppice/data/threads.hpp"
#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/columns/node_rows.hpp"
#include "coppice/grow/split.hpp"

namespace coppice::detail {

/// The rows of a branch that is not empty.
struct Part {
  std::uint32_t branch = 0;
  NodeRows rows;
};

class Divider {
 public:
  Divider(const Columns& columns, Threads threads)
      : columns_(columns), spares_(static_cast<std::size_t>(threads.count)) {}

  /// The branch of each case, which the caller may change before `divide_cases`.
  std::span<std::uint32_t> find_branches(const NodeRows& rows, const Split& split) {
    std::uint32_t* branches = moves_.reserve(rows.size());
    const std::uint32_t for_missing = split.missing_branch.value_or(no_branch);
    gaps_ = 0;
    const auto route = [&](const auto& branch_of) {
      columns_.for_each_rank(rows, split.feature, [=, this](std::uint32_t id, std::uint32_t rank) {
        if (rank == missing_rank) [[unlikely]] {
          branches[id] = for_missing;
          ++gaps_;
        } else {
          branches[id] = branch_of(rank);
        }
      });
    };
    if (split.test == Test::threshold) {
      route([last = split.rank](std::uint32_t rank) { return rank > last ? 1U : 0U; });
    } else if (split.test == Test::categories) {
      route([](std::uint32_t rank) { return rank; });
    } else {
      std::uint32_t* table = routes_.reserve(std::size_t{split.routes.back().category} + 1);
      for (const Route& item : split.routes) table[item.category] = item.branch;
      route([table](std::uint32_t rank) { return table[rank]; });
    }
    return {branches, rows.size()};
  }

  /// Moves the cases alone, which is all that leaves need. If `may_share`, those with `no_branch`
  /// go to every branch that has a case of its own. The result is valid until the next call.
  std::span<Part> divide_cases(const NodeRows& rows, std::uint32_t branches, bool may_share) {
    const std::size_t shared = may_share ? gaps_ : 0;
    parts_.clear();
    in_two_ = branches == 2 && shared == 0;
    if (in_two_) {
      move_cases_in_two(rows);
    } else {
      make_parts(rows, branches, shared);
      move_cases(rows);
    }
    if (shared > 0 || !rows.is_unit()) {
      for (Part& part : parts_) part.rows.check_weights();
    }
    return parts_;
  }

  /// Moves the sorted columns after their cases.
  void divide_columns(const NodeRows& rows) {
    const Threads threads =
        threads_for(rows.size() * rows.column_count(), {static_cast<int>(spares_.size())});
    const std::size_t tasks = threads.count == 1 ? 1 : rows.column_count();
    parallel_for(threads, tasks, [&](std::size_t task, std::size_t worker) {
      Spare& spare = spares_[worker];
      Entry* entries = spare.entries.reserve(rows.size());
      for (std::size_t slot = task; slot < rows.column_count(); slot += tasks) {
        if (!in_two_) {
          move_column(rows.column(slot), slot, spare);
        } else if (!is_constant(rows.column(slot))) {
          move_column_in_two(rows.column(slot), entries);
        }
      }
    });
  }

 private:
  struct Spare {
    Buffer<Entry> entries;
    std::vector<Entry*> cursors;
  };

  // Two branches and nothing shared, the common case. The larger side closes ranks where it is,
  // and the smaller spills out and is put behind it. Every item is written to both places and only
  // one cursor advances, because a branch here would be a coin toss. A move holds the bits in which
  // the new id differs from the old, above a bit for spilling.

  void move_cases_in_two(const NodeRows& rows) {
    const auto cases = rows.cases();
    std::uint32_t* moves = moves_.data();
    std::size_t high = 0;
    for (std::size_t id = 0; id < cases.size(); ++id) high += moves[id];
    const std::uint32_t larger = 2 * high > cases.size() ? 1 : 0;
    Case* spare = cases_.reserve(cases.size() / 2 + 1);
    const bool has_columns = rows.column_count() > 0;
    std::uint32_t spilled = 0;
    for (std::uint32_t id = 0; id < cases.size(); ++id) {
      const std::uint32_t spills = moves[id] ^ larger;
      const std::uint32_t stayed = id - spilled;
      cases[stayed] = spare[spilled] = cases[id];
      if (has_columns)
        moves[id] = 2 * (id ^ (stayed + ((spilled - stayed) & (0 - spills)))) + spills;
      spilled += spills;
    }
    const std::size_t stayed = cases.size() - spilled;
    std::copy_n(spare, spilled, cases.data() + stayed);
    parts_.push_back({larger, rows.part(0, stayed)});
    parts_.push_back({1 - larger, rows.part(stayed, spilled)});
  }

  void move_column_in_two(std::span<Entry> column, Entry* spare) const {
    // An entry is handled as one word, which takes fewer instructions than two halves.
    constexpr int id_shift = std::endian::native == std::endian::little ? 0 : 32;
    const auto moved = [](Entry entry, std::uint32_t move) {
      return std::bit_cast<Entry>(std::bit_cast<std::uint64_t>(entry) ^
                                  (std::uint64_t{move / 2} << id_shift));
    };
    const std::uint32_t* moves = moves_.data();
    Entry* entries = column.data();
    const std::size_t size = column.size();
    std::size_t spilled = 0;
    if (parts_[1].rows.size() * 24 < size) {
      // When few spill, as where a tree peels off noise, a branch is cheaper than the second write.
#pragma GCC unroll 4
      for (std::size_t i = 0; i < size; ++i) {
        const std::uint32_t move = moves[entries[i].id];
        if (move % 2 != 0) [[unlikely]] {
          spare[spilled++] = moved(entries[i], move);
        } else {
          entries[i - spilled] = moved(entries[i], move);
        }
      }
    } else {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < size; ++i) {
        const std::uint32_t move = moves[entries[i].id];
        entries[i - spilled] = spare[spilled] = moved(entries[i], move);
        spilled += move % 2;
      }
    }
    std::copy_n(spare, spilled, entries + size - spilled);
  }

  // Any branches. A shared case has an id in every part.

  void make_parts(const NodeRows& rows, std::uint32_t branches, std::size_t shared) {
    known_.assign(branches, {});
    for (std::size_t id = 0; id < rows.size(); ++id) {
      if (moves_[id] == no_branch) continue;
      ++known_[moves_[id]].rows;
      known_[moves_[id]].weight += rows.cases()[id].weight;
    }
    const auto by_rows = [](const Known& a, const Known& b) { return a.rows < b.rows; };
    const Known* largest = &*std::max_element(known_.begin(), known_.end(), by_rows);
    std::size_t begin = 0;
    for (std::uint32_t branch = 0; branch < branches; ++branch) {
      Known& known = known_[branch];
      if (known.rows == 0) continue;
      known.part = static_cast<std::uint32_t>(parts_.size());
      const std::size_t size = known.rows + shared;
      parts_.push_back({branch, shared == 0 || &known == largest
                                    ? rows.part(begin, size)
                                    : NodeRows(std::vector<Case>(size), rows.column_count())});
      if (shared == 0) begin += size;
    }
  }

  void move_cases(const NodeRows& rows) {
    Case* cases = cases_.reserve(rows.size());
    std::copy_n(rows.cases().data(), rows.size(), cases);
    Place* places = places_.reserve(rows.size());
    double known_weight = 0;
    for (const Part& part : parts_) known_weight += known_[part.branch].weight;
    std::uint32_t shared = 0;
    shared_ids_.clear();
    for (std::size_t id = 0; id < rows.size(); ++id) {
      if (moves_[id] != no_branch) {
        Known& known = known_[moves_[id]];
        places[id] = {known.part, known.placed++};
        parts_[known.part].rows.cases()[places[id].id] = cases[id];
        continue;
      }
      places[id] = {no_branch, shared++};
      for (const Part& part : parts_) {
        Known& known = known_[part.branch];
        Case& share = part.rows.cases()[shared_ids_.emplace_back(known.placed++)] = cases[id];
        share.weight = std::max(share.weight * (known.weight / known_weight),
                                std::numeric_limits<double>::denorm_min());
      }
    }
  }

  void move_column(std::span<const Entry> column, std::size_t slot, Spare& spare) const {
    if (is_constant(column)) {
      const Entry same = column.front();
      for (const Part& part : parts_)
        std::fill_n(part.rows.column(slot).data(), part.rows.size(), same);
      return;
    }
    Entry* copy = spare.entries.data();
    std::copy(column.begin(), column.end(), copy);
    spare.cursors.clear();
    for (const Part& part : parts_) spare.cursors.push_back(part.rows.column(slot).data());
    for (const Entry entry : std::span(copy, column.size())) {
      const Place place = places_[entry.id];
      if (place.part != no_branch) {
        *spare.cursors[place.part]++ = {place.id, entry.rank};
        continue;
      }
      for (std::size_t i = 0; i < parts_.size(); ++i) {
        *spare.cursors[i]++ = {shared_ids_[place.id * parts_.size() + i], entry.rank};
      }
    }
  }

  /// The cases of one branch that are not shared.
  struct Known {
    double weight = 0;
    std::uint32_t rows = 0;
    std::uint32_t placed = 0;
    std::uint32_t part = 0;
  };

  struct Place {
    std::uint32_t part;
    std::uint32_t id;
  };

  const Columns& columns_;
  std::vector<Spare> spares_;
  std::vector<Part> parts_;
  std::size_t gaps_ = 0;
  bool in_two_ = true;
  Buffer<std::uint32_t> moves_;
  Buffer<std::uint32_t> routes_;
  Buffer<Case> cases_;
  Buffer<Place> places_;
  std::vector<Known> known_;
  std::vector<std::uint32_t> shared_ids_;  ///< by shared case, then by part
};

}  // namespace coppice::detail
