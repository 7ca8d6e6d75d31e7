// A tree's nodes and names as constant C++ arrays.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "coppice/data/error.hpp"
#include "coppice/data/number_text.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/explain/wording.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice::detail::cpp {

/// Infinity comes out as `inf`, which the exported header defines.
inline std::string double_literal(double value) {
  const std::string digits = number_text(value);
  return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

/// Plain ASCII with the same bytes under any compiler: no trigraph, and no escape that runs on.
inline std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20 || byte > 0x7e) {
      literal += message({"\\", byte / 64, byte / 8 % 8, byte % 8});
      continue;
    }
    if (letter == '"' || letter == '\\' || letter == '?') literal += '\\';
    literal += letter;
  }
  return literal + '"';
}

/// An array inside an inline function, which C++11 lets every source file share.
class Table {
 public:
  Table(std::string_view type, std::string_view name)
      : text_(message({"\ninline ", type, " const* ", name, "() {\n  static ", type,
                       " const table[] = {\n"})) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  void add(std::string_view item) {
    text_.append("    ").append(item).append(",\n");
    ++size_;
  }

  /// C++ has no empty arrays.
  [[nodiscard]] std::string text() const {
    return text_ + (size_ == 0 ? "    {},\n" : "") + "  };\n  return table;\n}\n";
  }

 private:
  std::string text_;
  std::size_t size_ = 0;
};

/// The fields of the exported `Node` from `feature` to `missing_child`.
inline std::string branch_fields(const Tree& tree, const Node& node) {
  if (node.is_leaf()) return "0, 0, 0, 0, 0";
  const Slice children = node.children;
  return message(
      {node.feature, ", ", children.begin, ", ", children.size, ", ",
       tree.parts().table.heaviest_child(node), ", ",
       node.missing_branch ? number_text(children.begin + *node.missing_branch) : "shared"});
}

inline void add_routes(Table& items, std::span<const Route> routes) {
  for (const Route& route : routes) {
    items.add(message({"{", route.category, ", ", route.branch, "}"}));
  }
}

inline void add_item(Table& items, std::uint32_t key, double value) {
  items.add(message({"{", key, ", ", double_literal(value), "}"}));
}

/// A test's routes, or a leaf's probabilities or else its blend: the floor and then the terms.
inline void add_items(Table& items, const Tree& tree, NodeId id) {
  add_routes(items, tree.routes(tree.nodes()[id]));
  if (!tree.nodes()[id].is_leaf()) return;
  if (tree.parts().smoothing.empty()) {
    for (const ClassWeight& item : tree.probabilities(id)) add_item(items, item.index, item.weight);
    return;
  }
  const Blend blend = tree.blend(id);
  add_item(items, 0, blend.floor());
  for (const Blend::Term& term : blend.terms()) add_item(items, term.id, term.factor);
}

/// What the blends are made of, if there are any: the probabilities of each node before smoothing.
inline std::string blend_tables(const Tree& tree) {
  const bool has_blends = !tree.parts().smoothing.empty();
  Table odds("Item", "own_odds");
  Table firsts("Index", "first_own_odds");
  firsts.add("0");
  for (NodeId id = 0; has_blends && id < tree.nodes().size(); ++id) {
    tree.parts().table.for_each_probability(
        tree.nodes()[id], [&](std::uint32_t index, double share) { add_item(odds, index, share); });
    firsts.add(number_text(odds.size()));
  }
  return odds.text() + firsts.text() +
         "\nconstexpr bool has_blends = " + (has_blends ? "true;\n" : "false;\n");
}

inline const char* test_name(Test test) {
  constexpr std::array tests{"leaf", "threshold", "categories", "subsets"};
  return tests[static_cast<std::size_t>(test)];
}

/// Surrogates are nodes too, after those of the tree, each leading to the next.
inline void add_surrogates(Table& nodes, Table& items, const Tree& tree, const Node& node) {
  for (const Surrogate& test : tree.surrogates(node)) {
    const std::size_t first_item = items.size();
    add_routes(items, tree.routes(test));
    const bool is_last = &test == &tree.surrogates(node).back();
    nodes.add(message({"{", test.reversed ? "reversed" : test_name(test.test), ", ",
                       double_literal(test.threshold), ", 0, ", test.feature, ", ",
                       node.children.begin, ", 2, 0, 0, ", first_item, ", ",
                       items.size() - first_item, ", ", is_last ? 0 : nodes.size() + 1, "}"}));
  }
}

inline std::string node_tables(const Tree& tree) {
  Table nodes("Node", "nodes");
  Table items("Item", "items");
  std::size_t next_surrogate = tree.nodes().size();
  for (NodeId id = 0; id < tree.nodes().size(); ++id) {
    const Node& node = tree.nodes()[id];
    const double prediction = tree.task() == Task::regression ? node.value : node.majority;
    const std::size_t first_item = items.size();
    add_items(items, tree, id);
    const double bound = node.unlisted > 0 ? node.branch_count() : node.threshold;
    nodes.add(message({"{", node.unlisted > 0 ? "listed" : test_name(node.test), ", ",
                       double_literal(node.is_leaf() ? prediction : bound), ", ",
                       double_literal(node.weight / tree.nodes()[tree.parent(id)].weight), ", ",
                       branch_fields(tree, node), ", ", first_item, ", ", items.size() - first_item,
                       ", ", node.surrogates.size > 0 ? next_surrogate : 0, "}"}));
    next_surrogate += node.surrogates.size;
  }
  for (const Node& node : tree.nodes()) add_surrogates(nodes, items, tree, node);
  return nodes.text() + items.text();
}

inline std::string feature_tables(const Schema& schema) {
  Table names("const char*", "feature_names");
  Table categories("const char*", "category_names");
  Table firsts("Index", "first_categories");
  firsts.add("0");
  for (const Column& column : schema.features) {
    names.add(string_literal(column.name));
    for (const std::string& name : column.categories) categories.add(string_literal(name));
    firsts.add(number_text(categories.size()));
  }
  return names.text() + categories.text() + firsts.text();
}

inline std::string class_tables(const Tree& tree) {
  Table names("const char*", "class_names");
  Table labels("std::int32_t", "labels");
  for (const int label : tree.labels()) {
    names.add(string_literal(class_text(tree, names.size())));
    labels.add(number_text(label));
  }
  const Costs& costs = tree.parts().table.costs;
  Table listed("Cost", "costs");
  for (const auto& [actual, predicted, cost] : costs.listed) {
    listed.add(message({"{", actual, ", ", predicted, ", ", double_literal(cost), "}"}));
  }
  listed.add("{-1, -1, 0}");
  return names.text() + labels.text() + listed.text() +
         "\nconstexpr bool has_costs = " + (costs.tilts.empty() ? "false;" : "true;") +
         "\nconstexpr double usual_cost = " + double_literal(costs.usual) + ';' +
         "\nconstexpr double rounding = " + double_literal(rounding) + ";\n";
}

}  // namespace coppice::detail::cpp
