// A tree as JSON text, a feature or a node to a line.
#pragma once

#include <cmath>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/io/model/format.hpp"
#include "coppice/io/model/schema.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/parts.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice::detail::model {

using OrderedJson = nlohmann::ordered_json;

/// JSON has no infinite numbers, so they are written as text.
inline OrderedJson number_json(double value) {
  return std::isinf(value) ? OrderedJson(value > 0 ? "inf" : "-inf") : OrderedJson(value);
}

inline OrderedJson set_aside_json(const SetAside& item) {
  return {{"feature", item.feature}, {"reason", name_of(item.reason, set_aside_names)}};
}

inline OrderedJson constraint_json(const Constraint& item) {
  return {{"feature", item.feature}, {"increasing", item.increasing}, {"class", item.class_index}};
}

inline OrderedJson smoothing_json(const SmoothingStep& step) {
  return {{"towards", name_of(step.towards, towards_names)}, {"weight", step.weight}};
}

inline OrderedJson routes_json(std::span<const Route> routes) {
  OrderedJson json = OrderedJson::array();
  for (const Route& route : routes) json.push_back(std::pair(route.category, route.branch));
  return json;
}

inline OrderedJson classes_json(std::span<const ClassWeight> classes) {
  OrderedJson json = OrderedJson::array();
  for (const ClassWeight& item : classes) json.push_back(std::pair(item.index, item.weight));
  return json;
}

inline OrderedJson surrogate_json(const Tree& tree, const Surrogate& test) {
  if (test.test == Test::subsets) {
    return OrderedJson::array({test.feature, test.agreement, routes_json(tree.routes(test))});
  }
  return OrderedJson::array(
      {test.feature, test.agreement, number_json(test.threshold), test.reversed ? 1 : 0});
}

inline void add_test(OrderedJson& json, const Tree& tree, const Node& node) {
  json["feature"] = node.feature;
  if (node.test == Test::threshold) json["threshold"] = number_json(node.threshold);
  if (node.test == Test::subsets || node.unlisted > 0)
    json["routes"] = routes_json(tree.routes(node));
  if (node.unlisted > 0) json["unlisted"] = node.unlisted;
  for (const Surrogate& test : tree.surrogates(node)) {
    json["surrogates"].push_back(surrogate_json(tree, test));
  }
  if (node.missing_branch) json["missing_branch"] = *node.missing_branch;
  json["first_child"] = node.children.begin;
  json["children"] = node.children.size;
  json["score"] = number_json(node.score);
}

inline void add_prediction(OrderedJson& json, const Tree& tree, const Node& node) {
  if (tree.task() == Task::regression) {
    json["value"] = node.value;
    return;
  }
  json["class"] = node.majority;
  json["class_weights"] = classes_json(tree.class_weights(node));
  if (node.probabilities.size == 0) return;
  json["probabilities"] = classes_json(node.probabilities.of(tree.parts().table.class_weights));
}

inline OrderedJson node_json(const Tree& tree, const Node& node) {
  OrderedJson json;
  json["test"] = name_of(node.test, test_names);
  if (node.is_leaf()) {
    json["reason"] = name_of(node.reason, reason_names);
    if (node.reason == LeafReason::stop) json["stop"] = node.stop;
  } else {
    add_test(json, tree, node);
  }
  json["rows"] = node.rows;
  json["weight"] = node.weight;
  json["impurity"] = node.impurity;
  add_prediction(json, tree, node);
  return json;
}

/// The outermost object. It is written a piece at a time, so that no more than one node is ever
/// held as a JSON value.
class Document {
 public:
  void add(std::string_view key, const OrderedJson& value) {
    begin(key);
    text_ += value.dump();
  }

  template <class Item, class ToJson>
  void add_list(std::string_view key, const std::vector<Item>& items, const ToJson& to_json) {
    begin(key);
    text_ += '[';
    for (const Item& item : items) {
      text_ += &item == items.data() ? "\n    " : ",\n    ";
      text_ += to_json(item).dump();
    }
    text_ += items.empty() ? "]" : "\n  ]";
  }

  std::string finish() { return std::move(text_ += "\n}\n"); }

 private:
  void begin(std::string_view key) {
    text_.append(text_.empty() ? "{" : ",").append("\n  \"").append(key).append("\": ");
  }

  std::string text_;
};

inline std::string write(const Tree& tree) {
  Document document;
  document.add("format", format_name);
  document.add("version", version);
  document.add("task", name_of(tree.task(), task_names));
  write_table(tree.schema(), [&](auto key, const OrderedJson& value) { document.add(key, value); });
  document.add("labels", tree.labels());
  document.add("stops", tree.stop_names());
  const TreeParts& parts = tree.parts();
  if (!parts.had_missing.empty()) document.add("had_missing", parts.had_missing);
  if (!parts.class_factors.empty()) document.add("class_factors", parts.class_factors);
  if (!parts.table.costs.tilts.empty()) {
    document.add("usual_cost", parts.table.costs.usual);
    document.add_list("listed_costs", parts.table.costs.listed, [](const MistakeCost& item) {
      return OrderedJson::array({item.actual, item.predicted, item.cost});
    });
    document.add("cost_tilts", parts.table.costs.tilts);
  }
  if (!parts.constraints.empty()) {
    document.add_list("constraints", parts.constraints, constraint_json);
  }
  if (!parts.smoothing.empty()) document.add_list("smoothing", parts.smoothing, smoothing_json);
  document.add_list("features", tree.schema().features, column_json);
  document.add_list("set_aside", tree.set_aside(), set_aside_json);
  document.add_list("nodes", tree.nodes(), [&](const Node& node) { return node_json(tree, node); });
  return document.finish();
}

}  // namespace coppice::detail::model
