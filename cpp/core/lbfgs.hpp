#pragma once
// Limited-memory BFGS with backtracking, for variables scaled so that the Hessian is near 1.

#include <Eigen/Core>
#include <algorithm>
#include <deque>
#include <functional>
#include <vector>

namespace shapefit {

struct Slope {
  double cost;
  Eigen::VectorXd gradient;
};

struct Minimum {
  Eigen::VectorXd at;
  Slope slope;
  bool settled;  // false if the iterations ran out
};

inline Minimum minimise(const std::function<Slope(const Eigen::VectorXd&)>& evaluate,
                        Eigen::Index variables, int iterations, double tolerance) {
  constexpr size_t kMemory = 10;
  struct Change {
    Eigen::VectorXd step;
    Eigen::VectorXd gradient;
    double curvature;
  };
  std::deque<Change> changes;  // the newest first
  Minimum now{Eigen::VectorXd::Zero(variables), evaluate(Eigen::VectorXd::Zero(variables)), false};

  for (int iteration = 0; iteration < iterations && !now.settled; ++iteration) {
    Eigen::VectorXd step = -now.slope.gradient;
    std::vector<double> shares;
    for (const Change& change : changes) {
      shares.push_back(change.step.dot(step) / change.curvature);
      step -= shares.back() * change.gradient;
    }
    if (!changes.empty()) step *= changes[0].curvature / changes[0].gradient.squaredNorm();
    for (size_t k = changes.size(); k-- > 0;) {
      step += (shares[k] - changes[k].gradient.dot(step) / changes[k].curvature) * changes[k].step;
    }
    step /= std::max(step.norm(), 1.0);  // the scaling holds no farther than this

    Slope next = evaluate(now.at + step);
    const auto falls = [&] {
      return next.cost <= now.slope.cost + 1e-4 * step.dot(now.slope.gradient);
    };
    for (int retreat = 0; retreat < 4 && !falls(); ++retreat)
      next = evaluate(now.at + (step *= 0.3));
    if (!falls()) return {now.at, now.slope, true};  // rounding hides what is left

    const Eigen::VectorXd turn = next.gradient - now.slope.gradient;
    if (turn.dot(step) > 1e-3 * step.squaredNorm())
      changes.push_front({step, turn, turn.dot(step)});
    if (changes.size() > kMemory) changes.pop_back();
    now = {now.at + step, next, step.norm() < tolerance};
  }
  return now;
}

}  // namespace shapefit
