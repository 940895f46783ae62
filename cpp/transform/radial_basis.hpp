#pragma once
// The basis functions of warps, as functions of the squared distance s = r^2.

#include <Eigen/Core>
#include <cstdint>

namespace shapefit {

enum class Basis : uint8_t {
  kThinPlate2,  // r^2 ln r
  kThinPlate3,  // -r
  kGaussian,    // exp(-r^2)
};

/// Replaces each squared distance by the basis function's value.
template <class Array>
void evaluate_basis(Basis basis, Array&& s) {
  using Scalar = typename std::remove_cvref_t<Array>::Scalar;
  switch (basis) {
    case Basis::kThinPlate2:
      s = Scalar(0.5) * s * s.max(Scalar(1e-30)).log();
      break;
    case Basis::kThinPlate3:
      s = -s.sqrt();
      break;
    case Basis::kGaussian:
      s = (-s.min(Scalar(60))).exp();
      break;
  }
}

/// The basis function's gradient at an offset d from its centre is this slope times d.
inline Eigen::ArrayXd basis_slope(Basis basis, const Eigen::ArrayXd& s) {
  if (basis == Basis::kThinPlate2) return s.max(1e-30).log() + 1;
  if (basis == Basis::kThinPlate3) return -s.max(1e-30).rsqrt();
  return -2 * (-s.min(60)).exp();
}

/// The function of control j at point i, in row i and column j.
template <class Rows>
Eigen::Matrix<typename Rows::Scalar, Eigen::Dynamic, Eigen::Dynamic> basis_matrix(
    Basis basis, const Rows& points, const Rows& controls) {
  Eigen::Matrix<typename Rows::Scalar, Eigen::Dynamic, Eigen::Dynamic> values(points.rows(),
                                                                              controls.rows());
  for (int control = 0; control < controls.rows(); ++control) {
    auto squared = values.col(control).array();
    squared = (points.col(0).array() - controls(control, 0)).square();
    for (int axis = 1; axis < points.cols(); ++axis) {
      squared += (points.col(axis).array() - controls(control, axis)).square();
    }
  }
  evaluate_basis(basis, values.array());
  return values;
}

}  // namespace shapefit
