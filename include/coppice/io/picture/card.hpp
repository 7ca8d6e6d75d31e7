// What a picture says about each node, whichever format draws it.
#pragma once

#include <string>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/explain/clause.hpp"
#include "coppice/explain/outline.hpp"
#include "coppice/explain/value_text.hpp"
#include "coppice/explain/wording.hpp"
#include "coppice/io/picture/lettering.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice::detail {

struct Card {
  OutlineEntry entry{};
  bool ends = false;     ///< a leaf, or folded to look like one
  std::string branch{};  ///< the label of the edge from its parent, in full
  Lines label{};         ///< and as much of it as is drawn
  Lines title{};         ///< the feature that it tests, or else its prediction
  Lines details{};
};

inline Card card_of(const Tree& tree, const OutlineEntry& entry, const ClauseWriter& clauses) {
  const Node& node = tree.nodes()[entry.id];
  const auto& features = tree.schema().features;
  Card card{.entry = entry, .ends = node.is_leaf() || entry.folded_leaves > 0};
  if (entry.id > 0) {
    const Clause clause = branch_clause(tree, entry.id);
    card.branch = clauses.values_text(clause, Sets::whole);
    card.label = wrapped(clauses.values_text(clause, Sets::shortened));
    const std::string gaps = clauses.missing_text(clause);
    if (!gaps.empty() && card.label.back().ends_with(" ...")) card.label.push_back(gaps);
  }
  card.title =
      wrapped(card.ends ? prediction_text(tree, node) : printable(features[node.feature].name));
  card.details = wrapped(card.ends ? support_text(tree, node) : size_text(tree, node));
  if (entry.folded_leaves > 0) card.details.push_back(message({entry.folded_leaves, " leaves"}));
  return card;
}

/// A card for each node of the outline.
inline std::vector<Card> cards_of(const Tree& tree, const ShowOptions& options) {
  const ClauseWriter clauses(tree);
  std::vector<Card> cards;
  for (const OutlineEntry& entry : outline(tree, options)) {
    cards.push_back(card_of(tree, entry, clauses));
  }
  return cards;
}

}  // namespace coppice::detail
