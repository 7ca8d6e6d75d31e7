#include "control_flags.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "coppice/data/classes.hpp"
#include "coppice/data/error.hpp"
#include "coppice/data/names.hpp"

namespace cli {

using namespace coppice;

namespace {

using Names = std::vector<std::string>;

/// Splits "NAME=NUMBER" at its last equals sign, since a name may hold others.
std::pair<std::string, double> assignment(const std::string& flag, const std::string& word) {
  const std::size_t at = word.rfind('=');
  const auto number = at == std::string::npos ? std::nullopt : number_in(word.substr(at + 1));
  if (!number) throw OptionError(flag + " is \"" + word + "\", expected it to end in =NUMBER");
  return {word.substr(0, at), *number};
}

[[noreturn]] void refuse_class(const std::string& flag, const std::string& given,
                               const Names& classes) {
  std::string known;
  for (const std::string& name : classes) known += (known.empty() ? "" : ", ") + name;
  throw OptionError(flag + ": \"" + given + "\" does not match the classes: " + known);
}

std::size_t class_index(const std::string& flag, const std::string& name, const Names& classes) {
  const auto found = detail::CategoryNames(classes).find(name);
  if (!found) refuse_class(flag, name, classes);
  return *found;
}

ClassWeights weights_of(const Names& words, const Names& classes) {
  ClassWeights policy{std::vector<double>(classes.size(), 1)};
  for (const std::string& word : words) {
    const auto [name, weight] = assignment("--class-weight", word);
    policy.weights[class_index("--class-weight", name, classes)] = weight;
  }
  return policy;
}

/// The indices of the two classes in "ACTUAL:PREDICTED", whose names may hold colons too.
std::pair<std::uint32_t, std::uint32_t> mistake_of(const std::string& pair, const Names& classes) {
  const detail::CategoryNames names(classes);
  for (std::size_t at = pair.find(':'); at != std::string::npos; at = pair.find(':', at + 1)) {
    const auto actual = names.find(pair.substr(0, at));
    const auto predicted = names.find(pair.substr(at + 1));
    if (!actual || !predicted) continue;
    return {static_cast<std::uint32_t>(*actual), static_cast<std::uint32_t>(*predicted)};
  }
  refuse_class("--mistake-cost", pair, classes);
}

CostMatrix costs_of(const Names& words, const Names& classes) {
  CostMatrix policy;
  for (const std::string& word : words) {
    const auto [pair, cost] = assignment("--mistake-cost", word);
    const auto [actual, predicted] = mistake_of(pair, classes);
    policy.listed.push_back({actual, predicted, cost});
  }
  return policy;
}

std::vector<std::size_t> indices_of(const Names& names, const Schema& schema) {
  const detail::ColumnNames columns(schema);
  std::vector<std::size_t> indices;
  for (const std::string& name : names) {
    const auto found = columns.find(name);
    if (found.empty() || found.front() == schema.features.size()) {
      throw OptionError("there is no feature \"" + name + "\" to constrain");
    }
    indices.push_back(found.front());
  }
  return indices;
}

}  // namespace

void ControlFlags::add_to(Command& command) {
  add_search(command);
  add_classes(command);
  add_predictions(command);
}

void ControlFlags::add_search(Command& command) {
  command.section("Search");
  command.toggle(
      "--lookahead",
      "Judge tests by the subtrees beneath them: slower, and best\nwith --max-depth 2 to 4",
      [this] { lookahead_ = true; });
  command.number({"--lookahead-levels", "N", "Look ahead in the top N levels (default: 3)"},
                 levels_);
  command.number({"--lookahead-features", "N", "Try the N best features (default: 32)"}, features_);
  command.number({"--lookahead-quantiles", "N", "Try N more cuts of each (default: 7)"},
                 quantiles_);
  command.number({"--max-features", "N", "Search N random features at each node; see --seed"},
                 max_features_);
  command.number({"--surrogates", "N", "Place missing values by up to N stand-in tests, such as 5"},
                 surrogates_);
}

void ControlFlags::add_classes(Command& command) {
  command.section("Classes");
  command.toggle("--balance-classes", "Give every class the same total weight",
                 [this] { balanced_ = true; });
  command.list({"--class-weight", "CLASS=W", "Multiply the weight of a class's rows"},
               class_weights_);
  command.list(
      {"--mistake-cost", "A:B=C", "Predicting B for a row of class A costs C; others cost 1"},
      costs_);
}

void ControlFlags::add_predictions(Command& command) {
  command.section("Predictions");
  command.list({"--increasing", "COLUMN",
                "The prediction, or the chance of one of two classes,\nnever falls as this "
                "feature rises"},
               increasing_);
  command.list({"--decreasing", "COLUMN", "Or never rises"}, decreasing_);
  command.text(
      {"--monotonic-class", "CLASS", "The class whose chance that is (default: the second)"},
      monotonic_class_);
  command.number({"--laplace", "N", "Add N rows of each class to every leaf, such as 1"}, laplace_);
  command.number({"--shrinkage", "S", "Shrink leaves towards their ancestors, such as by 10"},
                 shrinkage_);
}

void ControlFlags::apply(Settings& settings, const Dataset& training) const {
  if (lookahead_ || levels_ || features_ || quantiles_) {
    const Lookahead usual;
    settings.lookahead = {levels_.value_or(usual.levels), features_.value_or(usual.features),
                          quantiles_.value_or(usual.quantiles)};
  }
  if (max_features_) settings.max_features = {*max_features_, settings.hold_out.seed};
  if (surrogates_) settings.surrogates = Surrogates{*surrogates_};
  if (laplace_) settings.laplace = Laplace{*laplace_};
  if (shrinkage_) settings.shrinkage = Shrinkage{*shrinkage_};
  settings.balanced_classes = balanced_;
  if (!class_weights_.empty()) {
    settings.class_weights = weights_of(class_weights_, class_names(training));
  }
  if (!costs_.empty()) settings.cost_matrix = costs_of(costs_, class_names(training));
  if (increasing_.empty() && decreasing_.empty()) {
    if (monotonic_class_) throw OptionError("--monotonic-class needs --increasing or --decreasing");
    return;
  }
  settings.monotonic = {indices_of(increasing_, training.schema()),
                        indices_of(decreasing_, training.schema())};
  if (!monotonic_class_) return;
  if (criterion_of(settings) >= CriterionName::squared_error) {
    throw OptionError("--monotonic-class is for classes, but the task is regression");
  }
  settings.monotonic->class_index =
      class_index("--monotonic-class", *monotonic_class_, class_names(training));
}

}  // namespace cli
