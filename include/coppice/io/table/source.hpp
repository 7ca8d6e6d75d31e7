// Errors that point into the text of a table.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "coppice/data/error.hpp"
#include "coppice/io/table/limits.hpp"
#include "coppice/io/table/scanning.hpp"
#include "coppice/io/table/text.hpp"
#include "coppice/io/table/wording.hpp"

namespace coppice::detail::reading {

/// Where a fault is. Its line number is worked out only when it is reported.
struct Place {
  const char* row = nullptr;  ///< points into the source's text; null for the file as a whole
  std::optional<std::string_view> column{};
};

class Source {
 public:
  explicit Source(const TableText& table) : table_(&table) {}

  [[nodiscard]] std::string_view text() const { return table_->text(); }

  /// The number, from 1, of the line that holds `position`.
  [[nodiscard]] std::size_t line_of(const char* position) const {
    std::size_t line = 1;
    for (const char* c = text().data(); c < position; ++c) {
      if (*c == '\n' || (*c == '\r' && c[1] != '\n')) ++line;
    }
    return line;
  }

  /// The file, the line and the column, to go before a cause.
  [[nodiscard]] std::string where(const Place& place) const {
    const std::string line = place.row ? message({", line ", line_of(place.row)}) : "";
    const std::string column = place.column ? ", column " + in_quotes(*place.column) : "";
    return table_->name() + line + column + ": ";
  }

  template <class E = FileError>
  [[noreturn, gnu::cold]] void refuse(const Place& place,
                                      std::initializer_list<MessagePart> cause) const {
    fail<E>({where(place), message(cause)});
  }

  void check_utf8(std::string_view text, const Place& place) const {
    if (!is_utf8(text)) refuse(place, {not_utf8(text)});
  }

  void check_field_size(std::size_t bytes, const char* row) const {
    if (bytes <= table_limits::field_bytes) return;
    refuse({row}, {"a field of ", bytes, " bytes, expected at most ", table_limits::field_bytes});
  }

  void check_width(std::size_t columns, const char* row) const {
    if (columns <= table_limits::columns) return;
    refuse({row}, {"too many columns, expected at most ", table_limits::columns});
  }

 private:
  const TableText* table_;
};

/// The columns that allow two readings, gathered so that one error names them all.
class Doubts {
 public:
  /// `last_resort` ends the message.
  Doubts(const Source& source, std::string last_resort)
      : source_(source), last_resort_(std::move(last_resort)) {}

  /// Keeps the first doubt about each column, by its position `field`.
  void add(std::size_t field, const Place& place, std::initializer_list<MessagePart> cause) {
    if (has(field)) return;
    const bool is_shown = lines_.size() < most_shown;
    lines_[field] = is_shown ? source_.where(place) + message(cause) : "";
  }

  [[nodiscard]] bool has(std::size_t field) const { return lines_.contains(field); }

  /// Throws `FileError` if there are any.
  void report() const {
    if (lines_.empty()) return;
    std::string text;
    for (const auto& [field, line] : lines_) {
      if (!line.empty()) text += (text.empty() ? "" : "\n") + line;
    }
    if (lines_.size() > most_shown) {
      text += message({"\nand so on, in ", lines_.size() - most_shown, " more columns"});
    }
    throw FileError(text + last_resort_);
  }

 private:
  static constexpr std::size_t most_shown = 20;

  Source source_;
  std::string last_resort_;
  std::map<std::size_t, std::string> lines_;
};

}  // namespace coppice::detail::reading
