// Reads dates by the pattern that an ARFF attribute declares, in the letters of Java's
// SimpleDateFormat.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/io/table/dates.hpp"
#include "coppice/io/table/scanning.hpp"

namespace coppice::detail::reading {

class DatePattern {
 public:
  /// None if it has a letter that is not supported.
  static std::optional<DatePattern> from(std::string_view text) {
    DatePattern pattern;
    for (bool quoted = false; !text.empty();) {
      const char c = text.front();
      if (take(text, "''")) {
        pattern.parts_.push_back({c, 0});
      } else if (take(text, "'")) {
        quoted = !quoted;
      } else if (quoted || !is_letter(c)) {
        text.remove_prefix(1);
        pattern.parts_.push_back({c, 0});
      } else if (std::string_view("yMdHkhKmsSaEzZX").find(c) != std::string_view::npos) {
        pattern.parts_.push_back(
            {c, take_while(text, [c](char next) { return next == c; }).size()});
      } else {
        return std::nullopt;
      }
    }
    return pattern;
  }

  /// Whether it has any of these letters.
  [[nodiscard]] bool has(std::string_view letters) const {
    return std::any_of(parts_.begin(), parts_.end(), [&](const Part& part) {
      return part.width > 0 && letters.find(part.letter) != std::string_view::npos;
    });
  }

  [[nodiscard]] bool has_short_year() const {
    return std::any_of(parts_.begin(), parts_.end(),
                       [](const Part& p) { return p.is_short_year(); });
  }

  /// Seconds since 1970-01-01 00:00 UTC; NaN if `text` does not fit. A two-digit year is one of the
  /// hundred from `first_year` on.
  [[nodiscard]] double read(std::string_view text, int first_year) const {
    std::map<char, double> found{{'y', 1970}, {'M', 1}, {'d', 1}};
    for (auto part = parts_.begin(); part != parts_.end(); ++part) {
      const bool abuts = part + 1 != parts_.end() && part[1].is_number();
      const std::size_t before = text.size();
      const double value =
          part->is_number() ? take_number(text, abuts ? part->width : 4) : take_other(text, *part);
      if (std::isnan(value)) return missing;
      const bool is_short_year = part->is_short_year() && before - text.size() == 2;
      if (part->width == 0) continue;
      found[part->letter] = is_short_year ? full_year(static_cast<int>(value), first_year) : value;
    }
    const bool in_range = found['H'] < 24 && found['k'] <= 24 && found['h'] <= 12 &&
                          found['K'] < 12 && found['m'] < 60 && found['s'] < 60 &&
                          found['S'] < 1000;
    if (!text.empty() || !in_range) return missing;
    const double hours = has("Hk") ? std::fmod(found['H'] + found['k'], 24)
                                   : std::fmod(found['h'] + found['K'], 12) + found['a'];
    const auto whole = [&](char letter) { return static_cast<int>(found[letter]); };
    double seconds =
        hours * 3600 + found['m'] * 60 + found['s'] - found['z'] - found['Z'] - found['X'];
    if (!has("yMd")) seconds = std::fmod(seconds + 86400, 86400);
    return midnight_of(whole('y'), whole('M'), whole('d')) + seconds + found['S'] / 1000;
  }

 private:
  struct Part {
    char letter;
    std::size_t width;  ///< how often it is repeated; 0 for a character that stands for itself

    [[nodiscard]] bool is_short_year() const { return letter == 'y' && (width == 1 || width == 2); }
    [[nodiscard]] bool is_number() const {
      if (letter == 'M') return width == 1 || width == 2;
      return width > 0 && std::string_view("aEzZX").find(letter) == std::string_view::npos;
    }
  };

  static double take_number(std::string_view& text, std::size_t most_digits) {
    std::string_view digits = text.substr(0, most_digits);
    const DatePart number = take_digits(digits);
    text.remove_prefix(number.digits);
    return number.found() ? number.value : missing;
  }

  static double take_other(std::string_view& text, const Part& part) {
    if (part.width == 0) return take(text, {&part.letter, 1}) ? 0 : missing;
    if (part.letter == 'a') return take(text, "am") ? 0 : take(text, "pm") ? 12 : missing;
    if (part.letter == 'E') return take_while(text, is_letter).empty() ? missing : 0;
    if (part.letter != 'M') return zone_offset(take_while(text, [](char c) { return c != ' '; }));
    const DatePart month = take_date_part(text);
    return month.is_name ? month.value : missing;
  }

  std::vector<Part> parts_;
};

}  // namespace coppice::detail::reading
