// What a table reader promises for any text: it throws `FileError` or `OptionError`, or else gives
// a consistent table, and gives the same one again when a tree with its columns is the guide.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "coppice/data/dataset.hpp"
#include "coppice/io/table/guide.hpp"
#include "coppice/io/table/options.hpp"
#include "fuzz/require.hpp"

/// `read(stream, arguments...)` on `text`; nothing if it is refused.
template <class Read, class... Arguments>
std::optional<coppice::Dataset> accepted(const Read& read, const std::string& text,
                                         const Arguments&... arguments) {
  std::istringstream in(text);
  try {
    return read(in, arguments...);
  } catch (const coppice::FileError&) {
    return std::nullopt;
  } catch (const coppice::OptionError&) {
    return std::nullopt;
  }
}

/// The options that both formats have. The seeds call their columns `a` to `d`.
inline std::vector<coppice::TableOptions> column_options() {
  return {{},
          {.target = "a"},
          {.weight = "b"},
          {.ignore = {"c"}},
          {.numeric = {"a"}},
          {.categorical = {"b"}},
          {.date = {"c"}},
          {.missing = {"NA", "0"}}};
}

/// A stump that needs all of the columns: the first for its test and each for a surrogate.
inline coppice::Tree tree_that_tests(const coppice::Schema& schema) {
  using namespace coppice;
  std::vector<Surrogate> tests;
  tests.reserve(schema.features.size());
  for (const Column& column : schema.features) {
    tests.push_back({.test = column.is_categorical() ? Test::subsets : Test::threshold,
                     .feature = static_cast<std::uint32_t>(tests.size())});
  }
  TreeParts parts{.task = Task::regression, .schema = schema};
  const Slice surrogates = parts.table.add(tests);
  parts.table.nodes = {
      {.weight = 2, .children = {1, 2}, .surrogates = surrogates, .test = tests.front().test},
      {.weight = 1},
      {.weight = 1}};
  return Tree(parts);
}

inline bool same_cells(const auto& a, const auto& b) {
  const auto same = [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); };
  return std::equal(a.data(), a.data() + a.size(), b.data(), b.data() + b.size(), same);
}

/// A later reading may learn more of the notation, so that is not compared.
inline bool same_columns(const coppice::Schema& a, const coppice::Schema& b) {
  const auto same = [](const coppice::Column& x, const coppice::Column& y) {
    return x.name == y.name && x.kind == y.kind && x.categories == y.categories;
  };
  return same(a.target, b.target) && std::ranges::equal(a.features, b.features, same);
}

/// `Dataset` itself checks shapes, names, categories, targets and weights, and throws `DataError`.
inline void check_table(const coppice::Dataset& data, const std::string& text) {
  const auto line_ends =
      std::count(text.begin(), text.end(), '\n') + std::count(text.begin(), text.end(), '\r');
  require(data.rows() > 0 && data.has_targets(), "a table has rows, each with a target");
  require(data.features().cols() > 0, "a table has a feature");
  require(data.rows() + static_cast<Eigen::Index>(data.rows_left_out()) <= line_ends + 1,
          "no row is made up");
}

/// Reads `text` to train on, and then for a tree: one with its columns if it has any.
template <class Read>
std::optional<coppice::Dataset> checked_table(const Read& read, const std::string& text,
                                              const coppice::TableOptions& options) {
  using coppice::Kind;
  static const coppice::Schema other{
      {{"a"}, {"b", Kind::categorical, {"1", "TRUE"}}, {"c", Kind::date}}};
  auto data = accepted(read, text, options);
  if (data) check_table(*data, text);
  const coppice::Tree tree = tree_that_tests(data ? data->schema() : other);
  accepted(read, text, to_predict(tree), options);
  return data;
}

template <class Read>
void check_same_for_its_tree(const Read& read, const std::string& text,
                             const coppice::TableOptions& options, const coppice::Dataset& data) {
  const coppice::Tree tree = tree_that_tests(data.schema());
  const auto again = accepted(read, text, to_evaluate(tree), options);
  require(again && same_columns(again->schema(), data.schema()) &&
              same_cells(again->features(), data.features()) &&
              same_cells(again->targets(), data.targets()) &&
              same_cells(again->weights(), data.weights()),
          "a tree reads its training file as the learner did");
}
