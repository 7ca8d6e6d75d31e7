// The columns of a model file, and how their table was written, to and from JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/io/model/field.hpp"
#include "coppice/io/model/format.hpp"

namespace coppice::detail::model {

inline nlohmann::ordered_json column_json(const Column& column) {
  nlohmann::ordered_json json{{"name", column.name}, {"kind", name_of(column.kind, kind_names)}};
  if (column.is_categorical()) json["categories"] = column.categories;
  if (column.is_identifier) json["identifier"] = true;
  const Notation& notation = column.notation;
  if (notation.is_forced) json["forced"] = true;
  if (notation.decimal) json["decimal"] = std::string(1, *notation.decimal);
  if (!notation.unit.empty()) json["unit"] = notation.unit;
  if (notation.date_order) json["date_order"] = name_of(*notation.date_order, date_order_names);
  if (notation.first_year) json["first_year"] = *notation.first_year;
  if (!notation.date_pattern.empty()) json["date_pattern"] = notation.date_pattern;
  for (const auto& [number, text] : notation.spellings) json["spellings"].push_back({number, text});
  return json;
}

inline Notation read_notation(const Field& json) {
  Notation notation;
  if (const auto flag = json.find("forced")) notation.is_forced = flag->boolean();
  if (const auto mark = json.find("decimal")) notation.decimal = mark->character(".,");
  if (const auto unit = json.find("unit")) notation.unit = unit->text();
  if (const auto order = json.find("date_order")) {
    notation.date_order = order->choice<DateOrder>(date_order_names);
  }
  if (const auto year = json.find("first_year")) notation.first_year = year->whole(0, 9900);
  if (const auto pattern = json.find("date_pattern")) notation.date_pattern = pattern->text();
  if (const auto list = json.find("spellings")) {
    for (const Field& item : list->items()) {
      const auto [number, text] = item.pair();
      notation.spellings[number.number()] = text.text();
    }
  }
  return notation;
}

inline Column read_column(const Field& json) {
  Column column{json.at("name").text(), json.at("kind").choice<Kind>(kind_names)};
  if (const auto categories = json.find("categories")) column.categories = categories->texts();
  if (const auto flag = json.find("identifier")) column.is_identifier = flag->boolean();
  column.notation = read_notation(json);
  return column;
}

/// Calls `add(key, value)` for each of the file's fields about the table as a whole.
template <class Add>
void write_table(const Schema& schema, const Add& add) {
  add("target", column_json(schema.target));
  if (!schema.missing_spellings.empty()) add("missing", schema.missing_spellings);
  if (schema.separator) add("separator", std::string(1, *schema.separator));
}

/// To be called once the features are read.
inline void read_table(const Field& json, Schema& schema) {
  schema.target = read_column(json.at("target"));
  if (const auto list = json.find("missing")) schema.missing_spellings = list->texts();
  if (const auto mark = json.find("separator")) schema.separator = mark->character();
  if (json.at("version").whole() > 1) return;
  // Version 1 knew only one century for two-digit years.
  const auto migrate = [](Column& column) {
    if (column.kind == Kind::date) column.notation.first_year = posix_first_year;
  };
  migrate(schema.target);
  for (Column& column : schema.features) migrate(column);
}

}  // namespace coppice::detail::model
