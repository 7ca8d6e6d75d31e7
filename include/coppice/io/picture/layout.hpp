// Where the cards of a tree go. The tree grows from left to right, so that names and conditions,
// which are wide, stack in rows. Each level is a column of edge labels and then one of boxes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "coppice/io/picture/canvas.hpp"
#include "coppice/io/picture/card.hpp"
#include "coppice/io/picture/lettering.hpp"
#include "coppice/io/picture/tidy.hpp"

namespace coppice::detail {

inline constexpr double card_padding = 5;
inline constexpr double class_bar_height = 5;

struct PlacedCard {
  Box box{};
  double fork_x = 0;  ///< where the edge that enters the box leaves those of its siblings
};

/// The box around the text of `card`, at the origin.
inline Box box_for(const Card& card) {
  constexpr double bold = 1.12;
  const double ems = std::max(text_width(card.title) * bold, text_width(card.details));
  return {.width = ems * font_size + 4 * card_padding,
          .height = height_of(card.title) + height_of(card.details) + 2 * card_padding};
}

inline void place_across(const std::vector<Card>& cards, std::vector<PlacedCard>& placed) {
  constexpr double stem = 14;
  struct Level {
    double label_width = 0;
    double box_width = 0;
    double x = page_margin;
  };
  std::vector<Level> levels;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    if (cards[i].entry.depth == levels.size()) levels.emplace_back();
    Level& level = levels[cards[i].entry.depth];
    level.label_width = std::max(level.label_width, text_width(cards[i].label) * font_size + stem);
    level.box_width = std::max(level.box_width, placed[i].box.width);
  }
  for (std::size_t i = 1; i < levels.size(); ++i) {
    levels[i].x = levels[i - 1].x + levels[i - 1].box_width + stem + levels[i].label_width;
  }
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Level& level = levels[cards[i].entry.depth];
    placed[i].box.x = level.x;
    placed[i].box.width = level.box_width;
    placed[i].fork_x = level.x - level.label_width;
  }
}

inline void place_down(const std::vector<Card>& cards, std::vector<PlacedCard>& placed) {
  constexpr double gap = 14;
  std::vector<TidyNode> nodes(cards.size());
  for (std::size_t i = 0; i < cards.size(); ++i) {
    nodes[i] = {cards[i].entry.parent,
                std::max(placed[i].box.height, height_of(cards[i].label)) + gap};
  }
  const std::vector<double> centres = tidy_centres(nodes);
  for (std::size_t i = 0; i < cards.size(); ++i) {
    placed[i].box.y = centres[i] - placed[i].box.height / 2;
  }
}

/// A label of one line stands on its edge. A longer one interrupts the edge.
inline Box label_box(const Lines& label, const PlacedCard& to) {
  const double height = height_of(label);
  const double rise = label.size() == 1 ? height + 1 : height / 2;
  return {to.fork_x + card_padding + 1, to.box.centre().y - rise, text_width(label) * font_size,
          height};
}

/// A place for each card, from y = 0 down.
inline std::vector<PlacedCard> lay_out(const std::vector<Card>& cards) {
  std::vector<PlacedCard> placed;
  placed.reserve(cards.size());
  for (const Card& card : cards) placed.push_back({box_for(card)});
  place_across(cards, placed);
  place_down(cards, placed);
  return placed;
}

}  // namespace coppice::detail
