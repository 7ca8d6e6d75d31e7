// Rows and cells that read well but are probably not what their author meant as data.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/data/names.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/io/table/header.hpp"
#include "coppice/io/table/layout.hpp"
#include "coppice/io/table/request.hpp"

namespace coppice::detail::reading {

/// The first row of data that has `text` in `field`.
inline const char* first_row_with(const Layout& layout, std::size_t field, std::string_view text) {
  const char* found = nullptr;
  layout.for_each_row([&](const Records& records) {
    if (found == nullptr && records.fields()[field] == text) found = records.row();
  });
  return found;
}

inline bool is_total_label(std::string_view text) {
  if (text.ends_with(':')) text.remove_suffix(1);
  take(text, "grand ");
  return same_word(text, "total") || same_word(text, "totals") || same_word(text, "sum");
}

/// A label such as `Total`, if the last row is numbers under it and no other row has it.
inline std::optional<std::string> totals_label(const Request& request, const Layout& layout,
                                               const char* last_row) {
  if (request.options.skip_footer || last_row == nullptr) return std::nullopt;
  const std::string_view text = request.source.text();
  const auto rows =
      preview(request.source, {last_row, text.data() + text.size()}, layout.separator());
  if (rows.empty()) return std::nullopt;
  const auto& cells = rows.front().cells;
  const auto label = std::find_if(cells.begin(), cells.end(), is_word);
  const auto field = static_cast<std::size_t>(label - cells.begin());
  const bool is_totals = label != cells.end() && is_total_label(*label) &&
                         std::none_of(label + 1, cells.end(), is_word) &&
                         std::any_of(label, cells.end(), is_number) &&
                         first_row_with(layout, field, *label) == last_row;
  return is_totals ? std::optional(*label) : std::nullopt;
}

/// Doubts two of a few categories that look alike, as `yes` and `Yes.` do. Among many, as in free
/// text, that is no sign of an oversight.
inline void check_spellings(const Source& source, const Layout& layout, std::size_t field,
                            const Column& column, Doubts& doubts) {
  constexpr std::size_t most_labels = 100;
  const auto& labels = column.categories;
  if (labels.size() > most_labels) return;
  const std::vector<FoldedText> folded(labels.begin(), labels.end());
  for (std::size_t j = 0; j < labels.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (!folded[i].looks_like(folded[j])) continue;
      return doubts.add(
          field, {first_row_with(layout, field, labels[j]), column.name},
          {in_quotes(labels[j]), " and ", in_quotes(labels[i]), " of line ",
           source.line_of(first_row_with(layout, field, labels[i])),
           " look like one category spelled in two ways; correct one, or name the column in ",
           the_option("categorical"), " to keep them apart"});
    }
  }
}

}  // namespace coppice::detail::reading
