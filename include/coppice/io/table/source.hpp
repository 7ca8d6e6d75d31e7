// The whole text of a table file, and errors that point into it.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "coppice/data/error.hpp"
#include "coppice/io/table/characters.hpp"
#include "coppice/io/table/limits.hpp"
#include "coppice/io/table/wording.hpp"

namespace coppice::detail::reading {

/// Where a fault is. Its line number is worked out only when it is reported.
struct Place {
  const char* row = nullptr;  ///< points into the source's text; null for the file as a whole
  std::optional<std::string_view> column{};
};

class Source {
 public:
  explicit Source(std::istream& in) { load(in); }

  explicit Source(const std::filesystem::path& path) : name_(path.string()) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) refuse({}, {"a folder, expected a file"});
    std::ifstream in(path, std::ios::binary);
    if (!in) refuse({}, {"cannot be opened: ", std::generic_category().message(errno)});
    const auto size = std::filesystem::file_size(path, unknown);
    load(in, unknown ? 0 : size);
  }

  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() = default;

  /// Without its byte-order mark.
  [[nodiscard]] std::string_view text() const {
    std::string_view text = bytes_;
    take(text, "\xEF\xBB\xBF");
    return text;
  }

  /// The number, from 1, of the line that holds `position`.
  [[nodiscard]] std::size_t line_of(const char* position) const {
    std::size_t line = 1;
    for (const char* c = bytes_.data(); c < position; ++c) {
      if (*c == '\n' || (*c == '\r' && c[1] != '\n')) ++line;
    }
    return line;
  }

  /// Throws an `E` that names the file, the line and the column before the `cause`.
  template <class E = FileError>
  [[noreturn, gnu::cold]] void refuse(const Place& place,
                                      std::initializer_list<MessagePart> cause) const {
    const std::string line = place.row ? message({", line ", line_of(place.row)}) : "";
    const std::string column = place.column ? ", column " + in_quotes(*place.column) : "";
    fail<E>({name_, line, column, ": ", message(cause)});
  }

  void check_utf8(std::string_view text, const Place& place) const {
    if (is_utf8(text)) return;
    const bool has_nul = text.find('\0') != std::string_view::npos;
    refuse(place, {in_quotes(text), has_nul ? " holds a NUL byte, so it" : "",
                   " is not UTF-8 text; save the file as plain text in UTF-8"});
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
  /// Goes through the stream's buffer, so that the caller's exception mask does not matter.
  void load(std::istream& in, std::size_t expected_size = 0) {
    if (!in) refuse({}, {"the stream cannot be read"});
    std::string block(std::size_t{1} << 16U, '\0');
    try {
      while (const auto count = in.rdbuf()->sgetn(block.data(), std::ssize(block))) {
        const bool first = bytes_.empty();
        bytes_.append(block, 0, static_cast<std::size_t>(count));
        if (!first) continue;
        check_is_text();
        bytes_.reserve(expected_size);
      }
    } catch (const std::ios_base::failure& failure) {
      refuse({}, {"cannot be read: ", failure.what()});
    }
  }

  /// UTF-16, workbooks and archives all show a NUL within their first line.
  void check_is_text() const {
    std::string_view rest = bytes_;
    const std::string_view line = take_line(rest);
    if (line.find('\0') != std::string_view::npos) check_utf8(line, {bytes_.data()});
  }

  std::string name_ = "the table";
  std::string bytes_;
};

}  // namespace coppice::detail::reading
