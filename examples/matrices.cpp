// Eigen matrices in, predictions out.
#include <coppice/coppice.hpp>
#include <iostream>

int main() {
  using namespace coppice;
  // A row for each flat: its floor area and its distance from the centre, which may be missing.
  const Eigen::MatrixXd flats{{35, 2}, {42, 9}, {55, 3}, {61, 12}, {80, 4}, {95, missing}};
  const Eigen::VectorXi sold_fast{{1, -1, 1, -1, 1, -1}};
  const Eigen::VectorXd prices{{210, 150, 320, 190, 450, 400}};
  const Eigen::MatrixXd offers{{50, 2.5}, {90, 10}};

  const ClassificationTree sales = cart().fit(flats, sold_fast);
  std::cout << "labels: " << sales.predict(offers).transpose() << '\n';
  std::cout << "odds of -1 and 1:\n" << sales.predict_proba(offers) << '\n';

  const RegressionTree values = cart(SquaredError{}, MinSamplesLeaf{2}).fit(flats, prices);
  std::cout << "price of the second: " << values.predict(offers.row(1)) << '\n';
  std::cout << values.leaf_count() << " leaves, depth " << values.depth() << '\n';
}
