#pragma once

#include <Eigen/Core>

namespace shapefit {

/// exp(-r^2)
struct Gaussian {
  static auto value(const auto& s) { return (-s.min(60)).exp(); }
  static auto slope(const Eigen::ArrayXd& s) { return -2 * value(s); }
};

}  // namespace shapefit
