// A stratified split in which the rows times the held-out rows are past a 32-bit size.
#include <exception>
#include <iostream>

#include "coppice/data/split.hpp"

int main() try {
  Eigen::VectorXd classes(200'000);
  for (Eigen::Index i = 0; i < classes.size(); ++i) classes[i] = static_cast<double>(i % 2);
  const coppice::Dataset data(Eigen::MatrixXd::Zero(classes.size(), 1), classes);
  const coppice::Dataset held = train_test_split(data).test;
  std::cout << held.targets().sum() << " of " << held.rows() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
