#pragma once
// What every method starts from and ends with: a map from the moving set's frame to the fixed
// one's.

#include <Eigen/Core>
#include <Eigen/LU>
#include <Eigen/SVD>
#include <cmath>
#include <cstdint>
#include <optional>

#include "transform/warp.hpp"

namespace shapefit {

/// A rigid motion keeps the scale that it starts with, since the two frames differ in scale.
enum class Motion : uint8_t { kRigid, kSimilarity, kAffine, kWarp };

/// x -> [x 1] affine + bend.displacement(x / bend_width)
struct Fit {
  Eigen::MatrixXd affine;
  std::optional<Warp> bend;
  double bend_width = 1;
  double width = 0;  // of the kernel
  double score = 0;  // higher is better
  double matched = 0;
  double hovering = 0;  // how many points lie over the fixed surface, yet clearly off it
  bool settled = false;

  [[nodiscard]] Eigen::Index axes() const { return affine.cols(); }
  [[nodiscard]] Eigen::MatrixXd linear() const { return affine.topRows(axes()); }
};

/// Pairs that the caller knows to match, in the two frames.
struct Landmarks {
  Eigen::MatrixXd from;
  Eigen::MatrixXd to;

  /// They are trusted to this share of the set's size, or as much as any point once that is more.
  static constexpr double kTrust = 0.02;
  static double weight(double width) { return std::max(1.0, width * width / (kTrust * kTrust)); }
  [[nodiscard]] Eigen::Index count() const { return from.rows(); }
};

inline double scale_of(const Eigen::MatrixXd& linear) {
  return linear.norm() / std::sqrt(static_cast<double>(linear.rows()));
}

inline double handedness_of(const Eigen::MatrixXd& linear) {
  return linear.determinant() < 0 ? -1 : 1;
}

/// linear = U diag(stretches) V', where U V' is the nearest rotation of a given handedness.
struct Polar {
  Eigen::MatrixXd u;
  Eigen::VectorXd stretches;  // only the last may be negative
  Eigen::MatrixXd v;

  Polar(const Eigen::MatrixXd& linear, double handedness) {
    if (!linear.allFinite()) throw std::domain_error("the fit has run away");
    const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner> svd(
        linear, Eigen::ComputeFullU | Eigen::ComputeFullV);
    u = svd.matrixU();
    stretches = svd.singularValues();
    v = svd.matrixV();
    if (handedness_of(rotation()) == handedness) return;
    u.rightCols(1) *= -1;
    stretches.tail(1) *= -1;
  }

  [[nodiscard]] Eigen::MatrixXd rotation() const { return u.lazyProduct(v.transpose()); }

  [[nodiscard]] Eigen::MatrixXd at_least(double stretch) const {
    return (u * stretches.cwiseMax(stretch).asDiagonal()).lazyProduct(v.transpose());
  }
};

}  // namespace shapefit
