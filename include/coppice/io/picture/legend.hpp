// The key to a tree's colours, set in rows above it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/explain/value_text.hpp"
#include "coppice/explain/wording.hpp"
#include "coppice/io/picture/canvas.hpp"
#include "coppice/io/picture/lettering.hpp"
#include "coppice/io/picture/palette.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice::detail {

class Legend {
 public:
  /// Starts a new row rather than pass `width`.
  Legend(const Tree& tree, const Palette& palette, double width) : width_(width) {
    add(printable(tree.schema().target.name) + ':', "");
    if (tree.task() == Task::regression) {
      add_values(tree, palette);
    } else {
      add_classes(tree, palette);
    }
  }

  /// The corner opposite the origin.
  [[nodiscard]] Point end() const { return end_; }

  void draw(Canvas& canvas) const {
    for (const Key& key : keys_) {
      if (key.colour.empty()) {
        canvas.write(key.place, key.text);
        continue;
      }
      canvas.fill({key.place.x, key.place.y + 1, font_size, font_size}, key.colour);
      canvas.write({key.place.x + swatch, key.place.y}, key.text);
    }
  }

 private:
  static constexpr double swatch = font_size + 5;

  struct Key {
    Lines text;
    std::string colour;  ///< empty for plain words
    Point place;
  };

  void add_values(const Tree& tree, const Palette& palette) {
    for (const double place : {0.0, 0.5, 1.0}) {
      add(target_text(tree, palette.value_at(place)), Palette::value_fill(place));
      if (palette.value_at(0) == palette.value_at(1)) return;
    }
  }

  void add_classes(const Tree& tree, const Palette& palette) {
    for (const std::uint32_t index : palette.coloured()) {
      add(printable(class_text(tree, index)), colour_text(palette.of_class(index)));
    }
    if (palette.coloured().size() < tree.class_weights(tree.root()).size()) {
      add("other classes", colour_text(Palette::other_classes));
    }
    add("(deeper colour: purer node)", "");
  }

  void add(const std::string& text, std::string colour) {
    constexpr double gap = 12;
    Lines lines = wrapped(text);
    const double width = text_width(lines) * font_size + (colour.empty() ? 0 : swatch);
    if (next_.x + width > width_ && !keys_.empty()) next_ = {page_margin, end_.y + 4};
    end_ = {std::max(end_.x, next_.x + width), std::max(end_.y, next_.y + height_of(lines))};
    keys_.push_back({std::move(lines), std::move(colour), next_});
    next_.x += width + gap;
  }

  double width_;
  std::vector<Key> keys_;
  Point next_{page_margin, page_margin};
  Point end_;
};

}  // namespace coppice::detail
