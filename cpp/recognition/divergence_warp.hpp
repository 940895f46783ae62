#pragma once
// The thin-plate fit by Cauchy-Schwarz divergence (equations 5 and 6).
//
// K is projected off the affine space, which supplies the side conditions that the paper omits.
// With Z = T + K W, the cost is stationary where
//   lambda W = attraction(Z) - repulsion(Z).
// Each step holds the kernel weights and the repulsion still, which leaves
//   (D K + lambda I) W = attraction - repulsion + D (Z - T),   D = D_GY.
// This has the fixed points of equation 6. Unlike it, it is positive definite in the inner product
// of K, so a few conjugate-gradient steps solve it.

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <array>

#include "core/gauss_sums.hpp"
#include "transform/radial_basis.hpp"

namespace shapefit {

struct WarpSettings {
  float width;
  float annealing;
  int iterations;
  float lambda;
};

/// The thin-plate kernel on a set of points, less its affine part.
class BendingKernel {
 public:
  explicit BendingKernel(const Points<2>& controls)
      : kernel_(basis_matrix(ThinPlate2(), padded(controls), controls)),
        affine_(controls.rows(), 3) {
    affine_ << controls, Eigen::VectorXf::Ones(controls.rows());
    Eigen::Matrix3d gram = affine_.transpose().lazyProduct(affine_).cast<double>();
    gram.diagonal().array() += 1e-6 * gram.trace();  // for points on one line
    dual_ = affine_.lazyProduct(gram.inverse().cast<float>().eval());
  }

  [[nodiscard]] Points<2> project(const Points<2>& field) const {
    return field - affine_.lazyProduct(affine_part(field));
  }

  /// The displacement of each control, for weights that are already projected.
  [[nodiscard]] Points<2> displace(const Points<2>& weights) const {
    return project(multiply(weights));
  }

  /// The same displacement in the form that Warp takes.
  [[nodiscard]] Points<2> with_affine_rows(const Points<2>& weights) const {
    Points<2> rows(weights.rows() + 3, 2);
    rows << weights, -affine_part(multiply(weights));
    return rows;
  }

 private:
  /// Both axes are multiplied in one pass over the kernel, this many rows at a time.
  static constexpr int kVectors = 6;
  static constexpr int kStrip = kVectors * kFloatLanes;

  static Points<2> padded(const Points<2>& points) {
    Points<2> longer = Points<2>::Zero(round_up(static_cast<int>(points.rows()), kStrip), 2);
    longer.topRows(points.rows()) = points;
    return longer;
  }

  [[nodiscard]] Points<2> multiply(const Points<2>& weights) const {
    Points<2> product(kernel_.rows(), 2);
    for (Eigen::Index row = 0; row < kernel_.rows(); row += kStrip) {
      std::array<Floats, kVectors> x{};
      std::array<Floats, kVectors> y{};
      for (Eigen::Index control = 0; control < weights.rows(); ++control) {
        const float* column = &kernel_(row, control);
        for (int k = 0; k < kVectors; ++k) {
          x[k] += weights(control, 0) * load(column + k * kFloatLanes);
          y[k] += weights(control, 1) * load(column + k * kFloatLanes);
        }
      }
      for (int k = 0; k < kVectors; ++k) {
        store(&product(row + k * kFloatLanes, 0), x[k]);
        store(&product(row + k * kFloatLanes, 1), y[k]);
      }
    }
    return product.topRows(weights.rows());
  }

  [[nodiscard]] Eigen::Matrix<float, 3, 2> affine_part(const Points<2>& field) const {
    return dual_.transpose().lazyProduct(field);
  }

  Eigen::MatrixXf kernel_;
  Points<3> affine_;
  Points<3> dual_;
};

struct WarpFit {
  Points<2> moved;
  Points<2> weights;  // projected
};

/// Moves `fit` towards the solution of (D K + lambda I) W = `residual` + (D K + lambda I) W_now.
inline void solve_warp_step(const BendingKernel& kernel, const Eigen::VectorXf& mass, float lambda,
                            Points<2> residual, WarpFit& fit) {
  constexpr float kTolerance = 1e-2F;  // of the squared residual; the next step mends what is left
  Points<2> bent_residual = kernel.displace(residual);
  Points<2> direction = residual;
  Points<2> bent_direction = bent_residual;
  float size = residual.cwiseProduct(bent_residual).sum();
  const float goal = std::max(kTolerance * size, 1e-16F);
  for (int step = 0; step < 30 && size > goal; ++step) {
    const Points<2> image = kernel.project(mass.asDiagonal() * bent_direction) + lambda * direction;
    const float curvature = image.cwiseProduct(bent_direction).sum();
    if (!(curvature > 0)) return;
    const float length = size / curvature;
    fit.weights += length * direction;
    fit.moved += length * bent_direction;
    residual -= length * image;
    bent_residual = kernel.displace(residual);
    const float previous = std::exchange(size, residual.cwiseProduct(bent_residual).sum());
    direction = residual + size / previous * direction;
    bent_direction = bent_residual + size / previous * bent_direction;
  }
}

inline WarpFit fit_warp(const Crew& crew, const BendingKernel& kernel, const Points<2>& start,
                        const Cloud& fixed, const WarpSettings& settings) {
  const Eigen::Index count = start.rows();
  WarpFit fit{start, Points<2>::Zero(count, 2)};
  Cloud moved(start);
  const Eigen::VectorXf weights = uniform_weights(moved, 1);  // the two sets are of one size
  GaussSums cross(moved);
  GaussSums self(moved);
  GaussKernel gauss{.width = settings.width, .cutoff = 3.5F};
  for (int iteration = 0; iteration < settings.iterations; ++iteration) {
    gauss_sums<1>(crew, moved, fixed, weights, gauss, cross);
    gauss_sums<1>(crew, moved, moved, weights, gauss, self);
    const float overlap = cross.mass.head(count).sum();
    if (overlap < 1e-12F) break;
    const Points<2> force = cross.pull.topRows(count) / overlap -
                            self.pull.topRows(count) / self.mass.head(count).sum();
    solve_warp_step(kernel, cross.mass.head(count) / overlap, settings.lambda,
                    kernel.project(force) - settings.lambda * fit.weights, fit);
    moved.move_to(fit.moved);
    gauss.width = std::max(gauss.width * settings.annealing, 1e-3F);
  }
  return fit;
}

}  // namespace shapefit
