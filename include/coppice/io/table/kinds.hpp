// Decides from its census whether a CSV column holds numbers, dates or categories.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "coppice/data/schema.hpp"
#include "coppice/io/table/census.hpp"
#include "coppice/io/table/request.hpp"
#include "coppice/io/table/selection.hpp"
#include "coppice/io/table/wording.hpp"

namespace coppice::detail::reading {

/// Categories if words are the rule. They are not if most cells are values, or if all the words
/// are alike, as `unknown` or `<5` is among numbers.
inline Kind likely_kind(const Census& census) {
  const std::size_t numbers = census.numbers().count();
  const std::size_t dates = census.dates().count();
  const std::size_t values = std::max(numbers, dates);
  const std::size_t others = census.words().count + std::min(numbers, dates);
  if (values == 0 && census.gaps_differ()) return Kind::categorical;
  if (others > values && (values == 0 || !census.words_alike())) return Kind::categorical;
  return dates > numbers ? Kind::date : Kind::numeric;
}

/// How the caller can have a column of numbers or dates read although `cell` is neither.
inline std::string remedies(const Pick& pick, const Census& census) {
  const std::string kind = the_option(pick.column.kind == Kind::date ? "date" : "numeric");
  const std::string as_text =
      pick.kind_is_set ? "" : ", or in " + the_option("categorical") + " to read categories";
  if (pick.column.kind == Kind::numeric && census.all_measures()) {
    return "name the column in " + kind + " to drop the unit" + as_text;
  }
  return "correct it, or list it in " + the_option("missing") + ", or name the column in " + kind +
         " to read all such cells as missing" + as_text;
}

/// Throws `FileError` for the first cell that is not of the column's kind. A column that the
/// options force needs only one cell that is, and none if the kind is a tree's.
inline void check_strays(const Request& request, const Pick& pick, const Census& census) {
  const Source& source = request.source;
  const bool dated = pick.column.kind == Kind::date;
  const Rivals& own = dated ? census.dates() : census.numbers();
  const Tally& stray = earlier(census.words(), (dated ? census.numbers() : census.dates()).first());
  if (stray.count == 0 || (pick.forced && (own.count() > 0 || request.guide))) return;

  const Place place{stray.row, pick.column.name};
  const char* wanted = dated ? "a date" : "a number";
  source.check_utf8(stray.text, place);
  if (pick.forced) {
    source.refuse(place, {in_quotes(stray.text), " is not ", wanted, ", nor is any other cell"});
  }
  const bool on_top = own.count() > 0 && stray.count == 1 && stray.row < own.first().row;
  source.refuse(place, {in_quotes(stray.text), " is not ", wanted, "; ", remedies(pick, census),
                        on_top ? "; pass over a title with " + the_option("skip_lines") : ""});
}

}  // namespace coppice::detail::reading
