// What the tests of the controls share.
#pragma once

#include <Eigen/Core>

#include "coppice/tree/classification_tree.hpp"
#include "coppice/tree/regression_tree.hpp"
#include "support/catch.hpp"
#include "support/fit.hpp"
#include "support/random_table.hpp"
#include "support/small_tables.hpp"

/// A column for the probability of each class, or one for the value.
inline Eigen::MatrixXd outputs_of(const coppice::Tree& tree, const Eigen::MatrixXd& rows) {
  if (tree.task() == coppice::Task::regression) return coppice::RegressionTree(tree).predict(rows);
  return coppice::ClassificationTree(tree).predict_proba(rows);
}

/// The largest difference between two matrices of one shape; NaN if either holds one.
inline double distance(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  REQUIRE(a.rows() == b.rows());
  REQUIRE(a.cols() == b.cols());
  return (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

/// CART for the task of a recipe.
inline coppice::Settings settings_for(const TableRecipe& recipe) {
  return recipe.classes == 0 ? regression : coppice::Settings{};
}

/// Branches per category, and shared missing values, under the same criterion.
inline coppice::Settings multiway(coppice::Settings settings) {
  settings.criterion = criterion_of(settings);
  settings.algorithm = coppice::Algorithm::id3;
  return settings;
}
