#include "support/naive/tally.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace naive {

using coppice::CriterionName;

Cases cases_of(const coppice::Dataset& data) {
  Cases cases;
  for (Eigen::Index row = 0; row < data.rows(); ++row) {
    const double weight = data.weights().size() == 0 ? 1 : data.weights()(row);
    if (weight > 0) cases.push_back({&data, row, weight});
  }
  return cases;
}

Tally Tally::of(const Cases& cases) {
  Tally tally;
  for (const Case& item : cases) tally.add(item);
  return tally;
}

void Tally::add(const Case& item) {
  weights[item.target()] += item.weight;
  ++rows;
}

void Tally::add(const Tally& other) {
  for (const auto& [target, part] : other.weights) weights[target] += part;
  rows += other.rows;
}

double Tally::weight() const {
  double sum = 0;
  for (const auto& [target, part] : weights) sum += part;
  return sum;
}

double Tally::mean() const {
  if (weights.size() == 1) return weights.begin()->first;
  double sum = 0;
  for (const auto& [target, part] : weights) sum += part * target;
  return sum / weight();
}

double Tally::median() const {
  const double half = weight() / 2;
  auto at = weights.begin();
  double running = at->second;
  while (exceeds(half, running)) running += (++at)->second;
  return exceeds(running, half) ? at->first : (at->first + std::next(at)->first) / 2;
}

double Tally::majority() const {
  auto best = weights.begin();
  for (auto at = best; at != weights.end(); ++at) {
    if (exceeds(at->second, best->second)) best = at;
  }
  return best->first;
}

double Tally::errors() const { return rows == 0 ? 0 : weight() - weights.at(majority()); }

double Tally::prediction(CriterionName criterion) const {
  if (!is_regression(criterion)) return majority();
  return criterion == CriterionName::absolute_error ? median() : mean();
}

double Tally::impurity(CriterionName criterion) const {
  if (weights.size() < 2) return 0;
  const double total = weight();
  const double centre = is_regression(criterion) ? prediction(criterion) : 0;
  const auto loss = [&](double target, double share) {
    if (criterion == CriterionName::gini) return 1 - share;
    if (criterion == CriterionName::squared_error) return (target - centre) * (target - centre);
    if (criterion == CriterionName::absolute_error) return std::abs(target - centre);
    if (criterion != CriterionName::poisson) return -std::log2(share);
    return target == 0 ? 0 : target * std::log(target / centre);
  };
  double sum = 0;
  for (const auto& [target, part] : weights) sum += part / total * loss(target, part / total);
  return sum;
}

bool is_regression(CriterionName criterion) {
  return criterion == CriterionName::squared_error || criterion == CriterionName::absolute_error ||
         criterion == CriterionName::poisson;
}

bool exceeds(double a, double b) { return a - b > 1e-12 * std::max(std::abs(a), std::abs(b)); }

}  // namespace naive
