// The flags that describe a learner, and how they become `Settings`.
#pragma once

#include <optional>
#include <string>

#include "command.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/select/settings.hpp"

namespace cli {

class LearnerFlags {
 public:
  void add_to(Command& command);

  /// A pruner's flag implies its method. Throws `OptionError` for flags that contradict each other
  /// or would have no effect.
  [[nodiscard]] coppice::Settings settings() const;

  /// The task that the flags name or imply.
  [[nodiscard]] std::optional<coppice::Task> given_task() const;

  /// Whether the flags choose an algorithm, a criterion, a stop or a pruner.
  [[nodiscard]] bool shapes_the_tree() const;

  /// `settings()`, with the criterion that the task calls for.
  [[nodiscard]] coppice::Settings settings_for(coppice::Task task) const;

  [[nodiscard]] const std::optional<std::string>& validation_data() const {
    return validation_data_;
  }

 private:
  void add_learner(Command& command);
  void add_stops(Command& command);
  void add_pruning(Command& command);
  void add_validation(Command& command);
  void check_validation(const coppice::Settings& settings) const;

  coppice::Settings given_;
  std::optional<coppice::Task> task_;
  // `Settings` has defaults for these, but it matters here whether they were given.
  std::optional<coppice::Algorithm> algorithm_;
  std::optional<double> confidence_;
  std::optional<double> alpha_;
  std::optional<coppice::Cost> cost_;
  std::optional<double> validation_share_;
  std::optional<std::string> validation_data_;
};

}  // namespace cli
