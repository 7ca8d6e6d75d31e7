// The flags that shape a tree beyond its size: lookahead, costs, constraints and smoothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/select/settings.hpp"

namespace cli {

class ControlFlags {
 public:
  void add_to(Command& command);

  /// Adds what the flags say to `settings`. Throws `OptionError` for a column or class that
  /// `training` does not have.
  void apply(coppice::Settings& settings, const coppice::Dataset& training) const;

 private:
  void add_search(Command& command);
  void add_classes(Command& command);
  void add_predictions(Command& command);

  bool lookahead_ = false;
  bool balanced_ = false;
  std::optional<int> levels_;
  std::optional<int> features_;
  std::optional<int> quantiles_;
  std::optional<int> max_features_;
  std::optional<int> surrogates_;
  std::optional<double> laplace_;
  std::optional<double> shrinkage_;
  std::vector<std::string> class_weights_;
  std::vector<std::string> costs_;
  std::vector<std::string> increasing_;
  std::vector<std::string> decreasing_;
  std::optional<std::string> monotonic_class_;
};

}  // namespace cli
