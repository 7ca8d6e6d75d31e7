// A tree as one C++11 header that needs no library, no heap and no exceptions.
#pragma once

#include <string>
#include <string_view>

#include "coppice/data/error.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/io/cpp/names.hpp"
#include "coppice/io/cpp/runtime.hpp"
#include "coppice/io/cpp/tables.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

/// The header defines `predict(const double* row)` and its helpers in the namespace `name`. They
/// give what the library gives, bit for bit, unless a compiler fuses multiplications with additions
/// in only one of the two; that can move the last digit for a row that is shared among branches.
///
/// Different trees may have the same `name` in different source files of one program; in the same
/// file, using it does not compile. Throws `OptionError` if `name` cannot name a namespace.
inline std::string to_cpp(const Tree& tree, std::string_view name = "model") {
  namespace cpp = detail::cpp;
  using detail::message;
  cpp::check_namespace(name);
  const bool classifies = tree.task() == Task::classification;
  std::string text =
      message({"constexpr int feature_count = ", tree.schema().features.size(), ";\n"});
  if (classifies) text += message({"constexpr int class_count = ", tree.labels().size(), ";\n"});
  text += cpp::types;
  text += cpp::feature_tables(tree.schema());
  if (classifies) text += cpp::class_tables(tree) + cpp::blend_tables(tree);
  text += cpp::node_tables(tree);
  text += message({cpp::routing, classifies ? cpp::classification : cpp::regression});
  // The linker keeps one of all inline functions of the same name, so each tree needs its own
  // names.
  const std::string mark = cpp::fingerprint(text);
  const std::string guard = message({"COPPICE_TREE_", mark, "_", name});
  return message({"// A decision tree exported by coppice. Its functions are at the end.\n#ifndef ",
                  guard, "\n#define ", guard, "\n", cpp::preamble, "\nnamespace ", name,
                  " {\ninline namespace tree_", mark, " {\n\n", text, "\n}  // namespace tree_",
                  mark, "\n}  // namespace ", name, "\n#endif\n"});
}

}  // namespace coppice
