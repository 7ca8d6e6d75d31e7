// An SVG document, and the few shapes that pictures are made of. Lengths are in pixels.
#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "coppice/explain/value_text.hpp"
#include "coppice/io/picture/lettering.hpp"
#include "coppice/io/xml.hpp"

namespace coppice::detail {

inline constexpr double font_size = 12;
inline constexpr double line_height = 15;
inline constexpr double page_margin = 16;

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
  [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
};

struct TextStyle {
  std::string_view anchor = "start";  ///< or "middle" or "end"
  std::string_view weight = "normal";
};

inline double height_of(const Lines& lines) {
  return line_height * static_cast<double>(lines.size());
}

class Canvas : public XmlWriter {
 public:
  /// A white page whose corner opposite the origin is `size`.
  Canvas(Point size, std::string_view title) {
    const Box page{0, 0, std::ceil(size.x), std::ceil(size.y)};
    open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                 {"width", page.width},
                 {"height", page.height},
                 {"viewBox", "0 0 " + exact_text(page.width) + ' ' + exact_text(page.height)},
                 {"font-family", "Helvetica, Arial, sans-serif"},
                 {"font-size", font_size}});
    element("title", {}, title);
    fill(page, "#ffffff");
  }

  void fill(const Box& box, std::string_view colour) {
    element("rect", {{"x", box.x},
                     {"y", box.y},
                     {"width", box.width},
                     {"height", box.height},
                     {"fill", colour}});
  }

  /// `top` is the top of the first line, at its anchor.
  void write(Point top, const Lines& lines, const TextStyle& style = {}) {
    double baseline = top.y + font_size - 0.5;
    for (const std::string& line : lines) {
      element("text",
              {{"x", top.x},
               {"y", baseline},
               {"text-anchor", style.anchor},
               {"font-weight", style.weight}},
              line);
      baseline += line_height;
    }
  }

  std::string finish() {
    close("svg");
    return XmlWriter::finish();
  }
};

}  // namespace coppice::detail
