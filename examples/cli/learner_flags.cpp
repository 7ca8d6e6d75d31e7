#include "learner_flags.hpp"

#include "coppice/data/error.hpp"
#include "coppice/select/settings_code.hpp"

namespace cli {

using namespace coppice;

namespace {

Task task_of(CriterionName criterion) {
  const bool classifies = criterion == CriterionName::gini || criterion == CriterionName::entropy ||
                          criterion == CriterionName::gain_ratio;
  return classifies ? Task::classification : Task::regression;
}

void imply(Settings& settings, Pruning method, const char* otherwise) {
  if (settings.pruning.value_or(method) != method) throw OptionError(otherwise);
  settings.pruning = method;
}

}  // namespace

void LearnerFlags::add_to(Command& command) {
  add_learner(command);
  add_stops(command);
  add_pruning(command);
  add_validation(command);
}

void LearnerFlags::add_learner(Command& command) {
  command.section("Learner");
  command.choice<Algorithm>(
      {"--algorithm", "NAME",
       "cart (default): two-way tests, Gini, no pruning\n"
       "c45: a branch per category, gain ratio, pruned; classes only\n"
       "id3: a branch per category, entropy, no pruning"},
      algorithm_, {{"cart", Algorithm::cart}, {"c45", Algorithm::c45}, {"id3", Algorithm::id3}});
  command.choice<Task>({"--task", "classify|regress",
                        "Default: that of --criterion; else classify if the target is\n"
                        "text or has at most 20 distinct whole numbers"},
                       task_, {{"classify", Task::classification}, {"regress", Task::regression}});
  command.choice<CriterionName>({"--criterion", "NAME",
                                 "To classify: gini, entropy, gain-ratio (default: by algorithm)\n"
                                 "To regress: squared-error (default), absolute-error, poisson"},
                                given_.criterion,
                                {{"gini", CriterionName::gini},
                                 {"entropy", CriterionName::entropy},
                                 {"gain-ratio", CriterionName::gain_ratio},
                                 {"squared-error", CriterionName::squared_error},
                                 {"absolute-error", CriterionName::absolute_error},
                                 {"poisson", CriterionName::poisson}});
}

void LearnerFlags::add_stops(Command& command) {
  command.section("Stops, in any combination");
  command.number({"--max-depth", "N", "At most N tests on any path"}, given_.max_depth);
  command.number({"--max-leaves", "N", "At most N leaves, making the best tests first"},
                 given_.max_leaves);
  command.number({"--min-gain", "G", "A test must score G under the criterion (id3: 1e-6)"},
                 given_.min_gain);
  command.number({"--min-samples-split", "N", "Split only nodes of N rows or more"},
                 given_.min_samples_split);
  command.number({"--min-samples-leaf", "N", "Each branch needs N rows"}, given_.min_samples_leaf);
  command.number({"--min-cases", "N", "Two branches need a weight of N each (c45: 2)"},
                 given_.min_cases);
  command.number({"--min-impurity-decrease", "D",
                  "A test's gain times its node's share of the weight must reach D"},
                 given_.min_impurity_decrease);
  command.number({"--min-weight-fraction-leaf", "F", "Each branch needs this share of all weight"},
                 given_.min_weight_fraction_leaf);
  command.toggle("--validation-stop", "Split only if it helps on the validation rows",
                 [this] { given_.validation_stop = true; });
}

void LearnerFlags::add_pruning(Command& command) {
  command.section("Pruning (a method's own flag implies the method)");
  command.choice<Pruning>({"--prune", "METHOD",
                           "none: c45 still collapses tests that save no training error\n"
                           "error-based: by C4.5's pessimistic estimate; for classes only\n"
                           "reduced-error: by the error on the validation rows\n"
                           "cost-complexity: by a price of --alpha for each leaf"},
                          given_.pruning,
                          {{"none", Pruning::none},
                           {"error-based", Pruning::error_based},
                           {"reduced-error", Pruning::reduced_error},
                           {"cost-complexity", Pruning::cost_complexity}});
  command.number({"--confidence", "C", "error-based: smaller prunes more (default: 0.25)"},
                 confidence_);
  command.toggle("--no-subtree-raising", "error-based: never replace a test by its largest branch",
                 [this] { given_.subtree_raising = false; });
  command.number({"--alpha", "A", "cost-complexity: larger prunes more (default: 0)"}, alpha_);
  command.choice<Cost>(
      {"--cost", "NAME", "cost-complexity: impurity (default) or misclassification"}, cost_,
      {{"impurity", Cost::impurity}, {"misclassification", Cost::misclassification}});
  command.toggle("--merge-leaves", "Lastly, merge sibling leaves that predict the same class",
                 [this] { given_.merge_leaves = true; });
}

void LearnerFlags::add_validation(Command& command) {
  command.section("Validation rows, for --validation-stop and --prune reduced-error");
  command.number({"--validation-share", "F", "Take this share of the rows (default: 0.25)"},
                 validation_share_);
  command.text({"--validation-data", "FILE", "Or take them from a table written like DATA"},
               validation_data_);
  command.number({"--seed", "N", "Picks the rows of this and any other share (default: 0)"},
                 given_.hold_out.seed);
}

void LearnerFlags::check_validation(const Settings& settings) const {
  if (validation_share_ && validation_data_) {
    throw OptionError("give --validation-share or --validation-data, not both");
  }
  const bool used = settings.validation_stop || settings.pruning == Pruning::reduced_error;
  if (!used && (validation_share_ || validation_data_)) {
    throw OptionError(
        "validation rows need --validation-stop or --prune reduced-error; "
        "to score the tree on held-out rows, use --test-share");
  }
}

Settings LearnerFlags::settings() const {
  Settings settings = given_;
  settings.algorithm = algorithm_.value_or(settings.algorithm);
  if (confidence_ || !settings.subtree_raising) {
    imply(settings, Pruning::error_based,
          "--confidence and --no-subtree-raising go only with --prune error-based");
  }
  if (alpha_ || cost_) {
    imply(settings, Pruning::cost_complexity,
          "--alpha and --cost go only with --prune cost-complexity");
  }
  if (task_ && settings.criterion && task_of(*settings.criterion) != *task_) {
    throw OptionError("--criterion is one for the other --task");
  }
  check_validation(settings);
  settings.confidence = confidence_.value_or(settings.confidence);
  settings.alpha = alpha_.value_or(settings.alpha);
  settings.cost = cost_.value_or(settings.cost);
  settings.hold_out.share = validation_share_.value_or(settings.hold_out.share);
  return settings;
}

std::optional<Task> LearnerFlags::given_task() const {
  return given_.criterion ? task_of(*given_.criterion) : task_;
}

bool LearnerFlags::shapes_the_tree() const {
  return algorithm_ || given_.pruning || to_code(settings()) != to_code({});
}

Settings LearnerFlags::settings_for(Task task) const {
  Settings chosen = settings();
  if (task == Task::classification) return chosen;
  if (chosen.cost == Cost::misclassification) {
    throw OptionError("--cost misclassification is for classes, but the task is regression");
  }
  chosen.criterion = chosen.criterion.value_or(CriterionName::squared_error);
  return chosen;
}

}  // namespace cli
