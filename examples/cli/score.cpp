#include "score.hpp"

#include <Eigen/Core>
#include <iomanip>
#include <sstream>

#include "coppice/tree/classification_tree.hpp"
#include "coppice/tree/regression_tree.hpp"

namespace cli {

using namespace coppice;

std::string score_lines(const std::string& part, const Tree& tree, const Dataset& data,
                        Threads threads) {
  Eigen::ArrayXd shares = data.weights();
  if (shares.size() == 0) shares.setOnes(data.rows());
  shares /= shares.sum();
  std::ostringstream lines;
  if (tree.task() == Task::classification) {
    const Eigen::ArrayXd labels = ClassificationTree(tree).predict(data, threads).cast<double>();
    const double accuracy = (labels == data.targets().array()).select(shares, 0).sum();
    lines << part << " accuracy: " << std::fixed << std::setprecision(4) << accuracy << '\n';
  } else {
    const Eigen::ArrayXd errors = RegressionTree(tree).predict(data, threads) - data.targets();
    lines << part << " RMSE: " << (errors * shares.sqrt()).matrix().stableNorm() << '\n';
    lines << part << " MAE: " << (errors.abs() * shares).sum() << '\n';
  }
  return lines.str();
}

}  // namespace cli
