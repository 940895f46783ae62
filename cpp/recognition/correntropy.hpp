#pragma once
// The affine fit by maximum correntropy (equations 3 and 4), and the score of equation 7.

#include <Eigen/Core>
#include <Eigen/LU>
#include <cmath>
#include <complex>

#include "core/cloud.hpp"

namespace shapefit {

struct AffineSettings {
  float width;
  float annealing;
  int annealing_iterations;
  int iterations;
};

/// y = [x 1] A
using Affine2 = Eigen::Matrix<float, 3, 2>;

inline Points<2> apply(const Affine2& map, const Points<2>& points) {
  Points<2> moved(points.rows(), 2);
  for (int axis = 0; axis < 2; ++axis) {
    moved.col(axis) =
        points.col(0).array() * map(0, axis) + points.col(1).array() * map(1, axis) + map(2, axis);
  }
  return moved;
}

/// G(moved_i, partner_i), with a peak of 1.
inline Eigen::VectorXf correntropy(const Points<2>& moved, const Points<2>& partners, float width) {
  const auto squared = (moved.col(0) - partners.col(0)).array().square() +
                       (moved.col(1) - partners.col(1)).array().square();
  // The floor keeps denormal numbers, which are slow, out of the sums that follow.
  return (squared * (-0.5F / (width * width))).max(-40.0F).exp();
}

/// The nearest linear map with the wanted handedness that shrinks no direction below
/// kLeastScale. A free fit can squash any shape onto a sliver, or onto a few of its partners.
inline Eigen::Matrix2d limit_shrinking(const Eigen::Matrix2d& m, bool mirrored) {
  constexpr double kLeastScale = 0.5;  // both outlines are normalised to the same size
  // m = rotation + reflection, and its singular values are the sum and difference of their sizes.
  std::complex<double> rotation((m(0, 0) + m(1, 1)) / 2, (m(0, 1) - m(1, 0)) / 2);
  std::complex<double> reflection((m(0, 0) - m(1, 1)) / 2, (m(0, 1) + m(1, 0)) / 2);
  std::complex<double>& major = mirrored ? reflection : rotation;
  std::complex<double>& minor = mirrored ? rotation : reflection;
  if (std::norm(major) < 1e-12) major = 1e-6;
  const double major_size = std::sqrt(std::norm(major));
  const double minor_size = std::sqrt(std::norm(minor));
  if (major_size - minor_size < kLeastScale) {
    const double greatest = std::max(major_size + minor_size, kLeastScale);
    major *= (greatest + kLeastScale) / (2 * major_size);
    minor *= (greatest - kLeastScale) / (2 * minor_size + 1e-30);
  }
  return Eigen::Matrix2d{
      {rotation.real() + reflection.real(), reflection.imag() + rotation.imag()},
      {reflection.imag() - rotation.imag(), rotation.real() - reflection.real()}};
}

/// Weighted least squares between matched points. The products are formed once for all weights.
class AffineSolver {
 public:
  AffineSolver(const Points<2>& from, const Points<2>& to) : products_(from.rows(), 12) {
    products_.col(0).setOnes();
    products_.middleCols<2>(1) = from;
    products_.middleCols<2>(3) = to;
    products_.middleCols<4>(5) = products_.middleCols<4>(1).array().colwise() * from.col(0).array();
    products_.middleCols<3>(9) = products_.middleCols<3>(2).array().colwise() * from.col(1).array();
  }

  [[nodiscard]] Affine2 solve(const Eigen::VectorXf& weights, bool mirrored) const {
    Eigen::Matrix<double, 12, 1> m = (products_.transpose() * weights).cast<double>();
    m /= m[0];
    const Eigen::RowVector2d from_mean(m[1], m[2]);
    const Eigen::RowVector2d to_mean(m[3], m[4]);
    constexpr double kRidge = 1e-6;  // for points on one line
    const Eigen::Matrix2d spread = Eigen::Matrix2d{{m[5] + kRidge, m[6]}, {m[6], m[9] + kRidge}} -
                                   from_mean.transpose() * from_mean;
    const Eigen::Matrix2d cross =
        Eigen::Matrix2d{{m[7], m[8]}, {m[10], m[11]}} - from_mean.transpose() * to_mean;
    const Eigen::Matrix2d linear = limit_shrinking(
        spread.determinant() > 0 ? Eigen::Matrix2d(spread.inverse() * cross) : cross, mirrored);
    Affine2 map;
    map << linear.cast<float>(), (to_mean - from_mean * linear).cast<float>();
    return map;
  }

 private:
  Eigen::Matrix<float, Eigen::Dynamic, 12> products_;
};

/// The paper starts from the identity, which makes the result depend on the shapes' poses. Equal
/// first weights do not.
inline Affine2 fit_affine(const Points<2>& from, const Points<2>& to, bool mirrored,
                          const AffineSettings& settings) {
  const AffineSolver solver(from, to);
  const float tolerance = 1e-8F * to.squaredNorm();
  Affine2 map = solver.solve(Eigen::VectorXf::Ones(from.rows()), mirrored);
  Points<2> moved = apply(map, from);
  float width = settings.width;
  for (int iteration = 1; iteration < settings.iterations; ++iteration) {
    const bool annealing = iteration <= settings.annealing_iterations;
    if (annealing) width = std::max(width * settings.annealing, 1e-3F);
    map = solver.solve(correntropy(moved, to, width), mirrored);
    Points<2> next = apply(map, from);
    if (!annealing && (next - moved).squaredNorm() < tolerance) break;
    moved.swap(next);
  }
  return map;
}

}  // namespace shapefit
