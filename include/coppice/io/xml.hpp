// Writing XML in which users' names stay text.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "coppice/data/number_text.hpp"
#include "coppice/explain/value_text.hpp"

namespace coppice::detail {

/// UTF-8 `text` as the content of an element or an attribute. Characters that XML forbids are
/// spelled out as `printable` does.
inline std::string xml_escaped(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  std::string escaped;
  for (const char letter : printable(text)) {
    if (special.find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += "&#" + number_text(int{letter}) + ';';
    }
  }
  return escaped;
}

/// A name, with text or with a number that is written to a tenth.
struct XmlAttribute {
  XmlAttribute(std::string_view key, std::string_view text) : name(key), value(xml_escaped(text)) {}
  XmlAttribute(std::string_view key, double number) : name(key), value(tenths_text(number)) {}

  std::string_view name;
  std::string value;
};

/// Appends elements to a document, one to a line, escaping all that it is given.
class XmlWriter {
 public:
  using Attributes = std::initializer_list<XmlAttribute>;

  void open(std::string_view tag, Attributes attributes = {}) { start(tag, attributes) += ">\n"; }
  void close(std::string_view tag) { text_.append("</").append(tag).append(">\n"); }

  void element(std::string_view tag, Attributes attributes) { start(tag, attributes) += "/>\n"; }
  void element(std::string_view tag, Attributes attributes, std::string_view content) {
    start(tag, attributes).append(">").append(xml_escaped(content));
    close(tag);
  }

  std::string finish() { return std::move(text_); }

 private:
  std::string& start(std::string_view tag, Attributes attributes) {
    text_.append("<").append(tag);
    for (const XmlAttribute& attribute : attributes) {
      text_.append(" ").append(attribute.name).append("=\"").append(attribute.value).append("\"");
    }
    return text_;
  }

  std::string text_;
};

}  // namespace coppice::detail
