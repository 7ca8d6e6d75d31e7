#include "score.hpp"

#include <Eigen/Core>
#include <iomanip>
#include <sstream>

#include "coppice/select/evaluate.hpp"

namespace cli {

using namespace coppice;

std::string score_lines(const std::string& part, const Tree& tree, const Dataset& data,
                        Threads threads) {
  std::ostringstream lines;
  if (tree.task() == Task::classification) {
    const Eigen::VectorXi labels = ClassificationTree(tree).predict(data, threads);
    lines << part << " accuracy: " << std::fixed << std::setprecision(4)
          << accuracy(data.targets(), labels, data.weights()) << '\n';
  } else {
    const RegressionReport report = evaluate(RegressionTree(tree), data, threads);
    lines << part << " RMSE: " << report.root_mean_squared_error << '\n';
    lines << part << " MAE: " << report.mean_absolute_error << '\n';
  }
  return lines.str();
}

std::string report_text(const Tree& tree, const Dataset& data, Threads threads) {
  return tree.task() == Task::classification
             ? to_text(evaluate(ClassificationTree(tree), data, threads))
             : to_text(evaluate(RegressionTree(tree), data, threads));
}

}  // namespace cli
