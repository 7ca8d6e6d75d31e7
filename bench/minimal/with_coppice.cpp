// The least program that fits and predicts. Only its compile time is measured.
#include <coppice/coppice.hpp>

int fit_and_predict(const Eigen::MatrixXd& features, const Eigen::VectorXi& labels) {
  return coppice::cart().fit(features, labels).predict(features)[0];
}
