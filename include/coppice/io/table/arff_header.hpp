// The declarations that open an ARFF file.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/io/table/arff_line.hpp"
#include "coppice/io/table/date_pattern.hpp"
#include "coppice/io/table/dictionary.hpp"
#include "coppice/io/table/source.hpp"

namespace coppice::detail::reading {

struct Attribute {
  Column column;
  bool is_nominal = false;  ///< its categories are declared, unlike those of a string
  Dictionary declared{};
  std::optional<DatePattern> pattern{};  ///< without one, dates are read as in CSV
};

inline void read_nominal_values(const Source& source, ArffLine& line, Attribute& attribute) {
  const Place place{line.start(), attribute.column.name};
  attribute.column.kind = Kind::categorical;
  attribute.is_nominal = true;
  for (; !line.skip('}'); line.skip(',')) {
    std::string value = line.word("a category or \"}\"").text;
    source.check_utf8(value, place);
    if (attribute.declared.find(value)) {
      source.refuse(place, {in_quotes(value), " is declared twice"});
    }
    attribute.declared.add(value);
    attribute.column.categories.push_back(std::move(value));
  }
}

inline void read_date_pattern(const Source& source, ArffLine& line, Attribute& attribute) {
  attribute.column.kind = Kind::date;
  if (line.at_end()) return;
  const std::string text = line.word("a date pattern").text;
  attribute.pattern = DatePattern::from(text);
  if (!attribute.pattern) {
    source.refuse({line.start(), attribute.column.name},
                  {"the date pattern ", in_quotes(text),
                   " has a letter other than y M d H k h K m s S a E z Z X"});
  }
  if (!attribute.pattern->has("yMd")) attribute.column.kind = Kind::time;
  source.check_utf8(text, {line.start()});
  attribute.column.notation.date_pattern = text;
}

inline Attribute read_attribute(const Source& source, ArffLine& line) {
  Attribute attribute{{line.word("the attribute's name").text}};
  const Place place{line.start(), attribute.column.name};
  const std::string type =
      line.skip('{') ? "{" : lower_case(line.word("the attribute's type").text);
  if (type == "{") {
    read_nominal_values(source, line, attribute);
  } else if (type == "date") {
    read_date_pattern(source, line, attribute);
  } else if (type == "string") {
    attribute.column.kind = Kind::categorical;
  } else if (type != "numeric" && type != "real" && type != "integer") {
    source.refuse(place, {"the type is ", in_quotes(type),
                          ", expected numeric, string, date or a list in braces"});
  }
  // A number's type may be followed by its range, which says nothing that the data does not.
  if (attribute.column.kind != Kind::numeric) line.expect_end();
  return attribute;
}

/// Reads up to and including `@data`.
inline std::vector<Attribute> read_attributes(const Source& source, ArffLine& line) {
  std::vector<Attribute> attributes;
  std::set<std::string> names{""};
  while (line.next()) {
    const std::string keyword = line.word("@relation, @attribute or @data").text;
    if (same_word(keyword, "@relation")) continue;
    if (same_word(keyword, "@data") && !attributes.empty()) {
      line.expect_end();
      return attributes;
    }
    if (!same_word(keyword, "@attribute")) {
      source.refuse({line.start()},
                    {"found ", in_quotes(keyword), ", expected @attribute lines and then @data"});
    }
    source.check_width(attributes.size() + 1, line.start());
    const std::string& name = attributes.emplace_back(read_attribute(source, line)).column.name;
    source.check_utf8(name, {line.start()});
    if (!names.insert(name).second) {
      source.refuse({line.start(), name}, {"the name is empty or declared twice"});
    }
  }
  source.refuse({}, {"there is no @data line"});
}

}  // namespace coppice::detail::reading
