// The same program as with_coppice.cpp, through mlpack's tree header alone.
#include <cstddef>
#include <mlpack/methods/decision_tree.hpp>

std::size_t fit_and_predict(const arma::mat& features, const arma::Row<std::size_t>& labels) {
  arma::Row<std::size_t> predicted;
  mlpack::DecisionTree<>(features, labels, 2).Classify(features, predicted);
  return predicted[0];
}
