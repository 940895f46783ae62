#pragma once
// The bases of least bending energy.

#include <Eigen/Core>

namespace shapefit {

/// r^2 ln r
struct ThinPlate2 {
  static auto value(const auto& s) { return 0.5F * s * s.max(1e-30F).log(); }
  static auto slope(const Eigen::ArrayXd& s) { return s.max(1e-30).log() + 1; }
};

/// -r
struct ThinPlate3 {
  static auto value(const auto& s) { return -s.sqrt(); }
  static auto slope(const Eigen::ArrayXd& s) { return -s.max(1e-30).rsqrt(); }
};

}  // namespace shapefit
