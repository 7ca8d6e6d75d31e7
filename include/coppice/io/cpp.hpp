// A tree as one C++11 header that needs no library, no heap and no exceptions.
#pragma once

#include <string>
#include <string_view>

#include "coppice/data/error.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/io/cpp/runtime.hpp"
#include "coppice/io/cpp/tables.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {
namespace detail::cpp {

inline void check_identifier(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::string_view allowed =
      "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (name.empty() || name.find_first_of(digits) == 0 ||
      name.find_first_not_of(allowed) != std::string_view::npos) {
    fail<OptionError>({"the namespace is \"", name, "\", expected a C++ identifier"});
  }
}

}  // namespace detail::cpp

/// The header defines `predict(const double* row)` and its helpers in the namespace `name`. They
/// give what the library gives, bit for bit, unless a compiler fuses multiplications with additions
/// in only one of the two; that can move the last digit for a row that is shared among branches.
/// Throws `OptionError` if `name` is not an identifier.
inline std::string to_cpp(const Tree& tree, std::string_view name = "model") {
  namespace cpp = detail::cpp;
  using detail::message;
  cpp::check_identifier(name);
  const bool classifies = tree.task() == Task::classification;
  std::string text = "// A decision tree exported by coppice. Its functions are at the end.\n";
  text += message({"#ifndef COPPICE_TREE_", name, "\n#define COPPICE_TREE_", name, "\n"});
  text += message({cpp::preamble, "\nnamespace ", name, " {\n\n"});
  text += message({"constexpr int feature_count = ", tree.schema().features.size(), ";\n"});
  if (classifies) text += message({"constexpr int class_count = ", tree.labels().size(), ";\n"});
  text += cpp::types;
  text += cpp::feature_tables(tree.schema());
  if (classifies) text += cpp::class_tables(tree);
  text += cpp::node_tables(tree);
  text += message({cpp::routing, classifies ? cpp::classification : cpp::regression});
  text += message({"\n}  // namespace ", name, "\n#endif\n"});
  return text;
}

}  // namespace coppice
