// Finding columns by name, and naming those that have none.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/data/names.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/io/table/scanning.hpp"
#include "coppice/io/table/source.hpp"
#include "coppice/io/table/wording.hpp"

namespace coppice::detail::reading {

/// The columns of a file, with errors for those that are not there once.
class FileColumns : public ColumnNames {
 public:
  /// `row` is where the names stand in the source, if they do.
  FileColumns(const Source& source, std::vector<std::string> names, const char* row)
      : ColumnNames(std::move(names)), source_(source), row_(row) {}

  [[nodiscard]] const char* row() const { return row_; }

  /// Whether the first column only labels the rows.
  bool has_row_labels = false;

  /// The one column that `find` gives. Throws an `E` if there is none, saying who `asks` for it,
  /// and `FileError` if there are two. `wanted` names the columns of training, in a later file.
  template <class E>
  [[nodiscard]] std::size_t only(const std::string& name, std::string_view asks,
                                 const ColumnNames* wanted = nullptr) const {
    const auto found = find(name, wanted);
    if (found.empty() || name.empty()) refuse_absent<E>(name, asks);
    if (found.size() == 1) return found.front();
    source_.refuse({row_, name}, {"columns ", found[0] + 1, " and ", found[1] + 1,
                                  " have the same name; rename one",
                                  wanted ? "" : ", or leave both out with " + the_option("ignore"),
                                  "; if the line is data, turn off ", the_option("header")});
  }

  template <class E>
  [[noreturn]] void refuse_absent(const std::string& name, std::string_view asks) const {
    constexpr std::size_t most_shown = 20;
    std::string list;
    for (std::size_t j = 0; j < size(); ++j) {
      source_.check_utf8((*this)[j], {row_});
      if (j < most_shown && !(*this)[j].empty()) {
        list += (list.empty() ? "" : ", ") + in_quotes((*this)[j]);
      }
    }
    source_.refuse<E>({}, {"there is no column ", in_quotes(name), " for ", asks,
                           "; the columns are ", list, size() > most_shown ? ", ..." : ""});
  }

 private:
  Source source_;
  const char* row_;
};

/// The position that a name such as `x3` stands for.
inline std::optional<std::size_t> named_position(const std::string& name) {
  std::string_view digits = name;
  if (!take(digits, "x") || digits.size() > 7) return std::nullopt;
  std::size_t position = 0;
  for (const char digit : take_while(digits, is_digit)) {
    position = position * 10 + static_cast<std::size_t>(digit - '0');
  }
  return name == position_name(position) ? std::optional(position) : std::nullopt;
}

/// Whether the features are named as those of a matrix or of a file without a header are.
inline bool is_positional(const Schema& schema) {
  return std::all_of(schema.features.begin(), schema.features.end(),
                     [](const Column& column) { return named_position(column.name).has_value(); });
}

/// Names `width` columns without a header after a tree's. They are its features alone, or the
/// columns of its training file, with or without the target. Empty if the width fits none of these.
inline std::vector<std::string> names_after(const Schema& schema, std::size_t width) {
  std::vector<std::string> names;
  names.reserve(width);
  for (const Column& column : schema.features) names.push_back(column.name);
  if (width == names.size()) return names;

  const auto target = named_position(schema.target.name);
  if (!target || !is_positional(schema)) {
    names.push_back(schema.target.name);
    return width == names.size() ? names : std::vector<std::string>{};
  }
  std::size_t last = *target;
  for (const std::string& name : names) last = std::max(last, named_position(name).value_or(0));
  names.clear();
  for (std::size_t j = 0; width >= last && names.size() < width; ++j) {
    if (j != *target || width > last) names.push_back(position_name(j));
  }
  return names;
}

}  // namespace coppice::detail::reading
