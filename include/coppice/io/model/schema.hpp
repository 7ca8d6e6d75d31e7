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
  return json;
}

inline Column read_column(const Field& json) {
  Column column{json.at("name").text(), json.at("kind").choice<Kind>(kind_names)};
  if (const auto categories = json.find("categories")) column.categories = categories->texts();
  if (const auto flag = json.find("identifier")) column.is_identifier = flag->boolean();
  return column;
}

/// Calls `add(key, value)` for each of the file's fields about the table as a whole.
template <class Add>
void write_table(const Schema& schema, const Add& add) {
  add("target", column_json(schema.target));
}

inline void read_table(const Field& json, Schema& schema) {
  schema.target = read_column(json.at("target"));
}

}  // namespace coppice::detail::model
