// Decides each CSV column's decimal mark and order of day and month, and reads cells by them.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/io/table/census.hpp"
#include "coppice/io/table/selection.hpp"
#include "coppice/io/table/source.hpp"
#include "coppice/io/table/wording.hpp"

namespace coppice::detail::reading {

/// How a column of numbers or dates is written.
struct Notation {
  std::size_t side = 0;  ///< indexes `decimal_marks` or `date_orders`
  bool with_unit = false;

  /// NaN for text that is not of the `kind`.
  [[nodiscard]] double read(std::string_view text, Kind kind) const {
    if (kind == Kind::date) return read_date(text, date_orders[side]);
    if (with_unit) return read_number(as_measure(text).number, decimal_marks[side]);
    return read_number(text, decimal_marks[side]);
  }
};

/// A column follows its own cells; where those fit both conventions, the rest of the file.
class Conventions {
 public:
  Conventions(const Source& source, char separator) : source_(&source), separator_(separator) {}

  /// To be called for every column before `notation` is for any.
  void learn_from(const Column& column, const Census& census) {
    auto& proven = column.kind == Kind::date ? orders_proven_ : marks_proven_;
    for (std::size_t side = 0; side < proven.size(); ++side) {
      proven[side] = proven[side] || rivals_of(column, census).only[side].count > 0;
    }
  }

  /// Throws `FileError` if the column mixes two conventions, or if nothing tells which it has.
  [[nodiscard]] Notation notation(const Column& column, const Census& census) const {
    const Rivals& rivals = rivals_of(column, census);
    const bool first = rivals.only[0].count > 0;
    const bool second = rivals.only[1].count > 0;
    if (first && second) refuse_mixture(column, rivals);
    const bool open = !first && !second && rivals.disputed.count > 0;
    return {open ? side_of_file(column, rivals.disputed) : second ? 1U : 0U, census.all_measures()};
  }

 private:
  static const Rivals& rivals_of(const Column& column, const Census& census) {
    return column.kind == Kind::date ? census.dates() : census.numbers();
  }

  [[nodiscard]] std::size_t side_of_file(const Column& column, const Tally& disputed) const {
    const Place place{disputed.row, column.name};
    const auto& proven = column.kind == Kind::date ? orders_proven_ : marks_proven_;
    if (proven[0] != proven[1]) return proven[1] ? 1 : 0;
    if (column.kind == Kind::date) {
      source_->refuse(place, {"in ", in_quotes(disputed.text),
                              " day and month could be swapped; say which is first with ",
                              the_option("date_order")});
    }
    // Semicolons are the mark of places where 1.234 is over a thousand.
    const bool has_point = disputed.text.find(',') == std::string::npos;
    if (has_point && separator_ != ';' && !proven[1]) return 0;
    source_->refuse(place, {"the mark in ", in_quotes(disputed.text),
                            " could start decimals or group thousands; give the decimal mark with ",
                            the_option("decimal")});
  }

  [[noreturn]] void refuse_mixture(const Column& column, const Rivals& rivals) const {
    const bool dated = column.kind == Kind::date;
    const std::size_t rarer = rivals.only[0].count < rivals.only[1].count ? 0 : 1;
    const Tally& odd = rivals.only[rarer];
    const Tally& usual = rivals.only[1 - rarer];
    source_->refuse(
        {odd.row, column.name},
        {in_quotes(odd.text), " has another ", dated ? "order of day and month" : "decimal mark",
         " than ", in_quotes(usual.text), " in line ", source_->line_of(usual.row),
         "; correct one, or choose with ", the_option(dated ? "date_order" : "decimal"),
         ", or name the column in ", the_option("categorical")});
  }

  const Source* source_;
  char separator_;
  std::array<bool, 2> marks_proven_{};
  std::array<bool, 2> orders_proven_{};
};

}  // namespace coppice::detail::reading
