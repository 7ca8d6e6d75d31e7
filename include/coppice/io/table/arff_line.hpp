// Splits ARFF text into lines, and a line into words and punctuation.
#pragma once

#include <string>
#include <string_view>

#include "coppice/io/table/scanning.hpp"
#include "coppice/io/table/source.hpp"
#include "coppice/io/table/wording.hpp"

namespace coppice::detail::reading {

struct ArffWord {
  std::string text;
  bool is_missing = false;  ///< a `?` without quotes
};

/// A cursor over the lines of `text`, which is part of `source`, that hold more than a comment.
class ArffLine {
 public:
  ArffLine(const Source& source, std::string_view text) : source_(&source), below_(text) {}

  /// Moves to the next line, if there is one.
  bool next() {
    while (!below_.empty()) {
      start_ = below_.data();
      rest_ = take_line(below_);
      if (!at_end()) return true;
    }
    return false;
  }

  [[nodiscard]] const char* start() const { return start_; }

  /// Whether nothing but spaces and a comment is left of the line.
  bool at_end() {
    take_while(rest_, is_space);
    return rest_.empty() || rest_.front() == '%';
  }

  bool at(char mark) { return !at_end() && rest_.front() == mark; }

  /// Passes over `mark` if it comes next, and says whether it did.
  bool skip(char mark) { return at(mark) && take(rest_, {&mark, 1}); }

  void expect(char mark) {
    if (!skip(mark)) refuse(in_quotes({&mark, 1}));
  }

  void expect_end() {
    if (!at_end()) refuse("the end of the line");
  }

  /// The next word, bare or in either kind of quotes. `wanted` says what it is to be.
  ArffWord word(std::string_view wanted) {
    const bool has_quotes = at('\'') || at('"');
    const auto is_plain = [](char c) {
      return !is_space(c) && c != ',' && c != '{' && c != '}' && c != '%';
    };
    ArffWord word{has_quotes ? quoted_word() : std::string(take_while(rest_, is_plain))};
    if (!has_quotes && word.text.empty()) refuse(wanted);
    source_->check_field_size(word.text.size(), start_);
    word.is_missing = !has_quotes && word.text == "?";
    return word;
  }

 private:
  [[noreturn]] void refuse(std::string_view wanted) const {
    source_->refuse({start_}, {"found ", rest_.empty() ? "the end of the line" : in_quotes(rest_),
                               ", expected ", wanted});
  }

  char take_quoted_character() {
    if (rest_.empty()) source_->refuse({start_}, {"a quote never closes"});
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  std::string quoted_word() {
    const char quote = take_quoted_character();
    std::string text;
    for (char c = take_quoted_character(); c != quote; c = take_quoted_character()) {
      if (c == '\\') {
        c = take_quoted_character();
        c = c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c;
      }
      text += c;
    }
    return text;
  }

  const Source* source_;
  std::string_view below_;
  std::string_view rest_;
  const char* start_ = nullptr;
};

}  // namespace coppice::detail::reading
