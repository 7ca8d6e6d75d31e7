// The classes of a table, before any tree is fitted to it.
#pragma once

#include <string>
#include <vector>

#include "coppice/data/dataset.hpp"
#include "coppice/data/number_text.hpp"
#include "coppice/data/sample.hpp"

namespace coppice {

/// The names that a tree fitted to `data` gives its classes, in the order of its labels. Throws
/// `DataError` if the targets are not classes.
inline std::vector<std::string> class_names(const Dataset& data) {
  const Column& target = data.schema().target;
  if (target.is_categorical()) return target.categories;
  const auto sample =
      detail::checked_sample(detail::MatrixView(data.features()), data.targets(), data.weights());
  std::vector<std::string> names;
  for (const int label : detail::class_labels(sample, target))
    names.push_back(detail::number_text(label));
  return names;
}

}  // namespace coppice
