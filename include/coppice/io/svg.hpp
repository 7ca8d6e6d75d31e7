// A tree as a picture that any browser shows, with no other program, font or file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/explain/given_weight.hpp"
#include "coppice/explain/outline.hpp"
#include "coppice/explain/value_text.hpp"
#include "coppice/explain/wording.hpp"
#include "coppice/io/picture/canvas.hpp"
#include "coppice/io/picture/card.hpp"
#include "coppice/io/picture/layout.hpp"
#include "coppice/io/picture/legend.hpp"
#include "coppice/io/picture/palette.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {
namespace detail {

/// All that a card has no room for.
inline std::string tooltip_text(const Tree& tree, const Card& card) {
  const Node& node = tree.nodes()[card.entry.id];
  std::string text = message({"node ", card.entry.id, ": ", outcome_text(tree, node)});
  text += node.is_leaf() ? ", not split: " + tree.why_leaf(node)
                         : ", tests " + tree.schema().features[node.feature].name;
  for (const ClassWeight& item : tree.class_weights(node)) {
    text += "; " + class_text(tree, item.index) + ": " + weight_text(given_weight(tree, item));
  }
  return text;
}

class TreePicture {
 public:
  TreePicture(const Tree& tree, const ShowOptions& options)
      : tree_(&tree), palette_(tree), cards_(cards_of(tree, options)), placed_(lay_out(cards_)) {}

  [[nodiscard]] std::string draw() const {
    constexpr double narrowest = 480;
    const Point end = far_corner();
    const Legend legend(*tree_, palette_, std::clamp(end.x, narrowest, 3 * narrowest));
    const double top = legend.end().y + page_margin;
    Canvas canvas({std::max(end.x, legend.end().x) + page_margin, top + end.y + page_margin},
                  "Decision tree for " + tree_->schema().target.name);
    legend.draw(canvas);
    canvas.open("g", {{"transform", "translate(0 " + tenths_text(top) + ')'}});
    for (std::size_t i = 1; i < cards_.size(); ++i) draw_edge(canvas, cards_[i], placed_[i]);
    for (std::size_t i = 0; i < cards_.size(); ++i) draw_card(canvas, cards_[i], placed_[i].box);
    canvas.close("g");
    return canvas.finish();
  }

 private:
  [[nodiscard]] Point far_corner() const {
    Point end;
    for (std::size_t i = 0; i < cards_.size(); ++i) {
      end = {std::max(end.x, placed_[i].box.right()),
             std::max({end.y, placed_[i].box.bottom(),
                       label_box(cards_[i].label, placed_[i]).bottom()})};
    }
    return end;
  }

  void draw_edge(Canvas& canvas, const Card& card, const PlacedCard& to) const {
    const Box& from = placed_[card.entry.parent].box;
    const double y = to.box.centre().y;
    const std::string path = 'M' + tenths_text(from.right()) + ' ' + tenths_text(from.centre().y) +
                             'H' + tenths_text(to.fork_x) + 'V' + tenths_text(y) + 'H' +
                             tenths_text(to.box.x);
    canvas.open("g");
    canvas.element("title", {}, card.branch);
    canvas.element("path", {{"d", path}, {"fill", "none"}, {"stroke", "#999999"}});
    const Box label = label_box(card.label, to);
    if (card.label.size() > 1) canvas.fill(label, "#ffffff");
    canvas.write({label.x, label.y}, card.label);
    canvas.close("g");
  }

  void draw_card(Canvas& canvas, const Card& card, const Box& box) const {
    const Node& node = tree_->nodes()[card.entry.id];
    canvas.open("g");
    canvas.element("title", {}, tooltip_text(*tree_, card));
    canvas.element("rect", {{"x", box.x},
                            {"y", box.y},
                            {"width", box.width},
                            {"height", box.height},
                            {"fill", palette_.fill(node)},
                            {"stroke", card.ends ? "#222222" : "#999999"},
                            {"stroke-dasharray", card.entry.folded_leaves > 0 ? "4 3" : "none"}});
    draw_classes(canvas, node, box);
    const Point top{box.centre().x, box.y + card_padding / 2};
    canvas.write(top, card.title, {.anchor = "middle", .weight = card.ends ? "bold" : "normal"});
    canvas.write({top.x, top.y + height_of(card.title)}, card.details, {.anchor = "middle"});
    canvas.close("g");
  }

  /// A bar along the foot of the box, divided as the node's weight is.
  void draw_classes(Canvas& canvas, const Node& node, const Box& box) const {
    if (node.weight == 0) return;
    const double total = given_weight(*tree_, node);
    Box part{box.x + 0.5, box.bottom() - class_bar_height - 0.5, 0, class_bar_height};
    for (const ClassWeight& item : tree_->class_weights(node)) {
      part.x = part.right();
      part.width = (box.width - 1) * (given_weight(*tree_, item) / total);
      canvas.fill(part, colour_text(palette_.of_class(item.index)));
    }
  }

  const Tree* tree_;
  Palette palette_;
  std::vector<Card> cards_;
  std::vector<PlacedCard> placed_;
};

}  // namespace detail

/// A node has the colour of its class, deeper when purer, or in regression a deeper blue for a
/// higher value. Long text is cut short, and given in full when the pointer rests on it. Throws
/// `OptionError` for a negative depth.
inline std::string to_svg(const Tree& tree, const ShowOptions& options = {}) {
  return detail::TreePicture(tree, options).draw();
}

}  // namespace coppice
