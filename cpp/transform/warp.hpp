#pragma once
// Evaluating a fitted warp, forwards and backwards, in double precision.

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <optional>

#include "transform/radial_basis.hpp"

namespace shapefit {

/// u -> u + [basis(|u - controls|), u, 1] weights, with one point in each row.
struct Warp {
  Basis basis;
  Eigen::MatrixXd controls;
  Eigen::MatrixXd weights;

  [[nodiscard]] Eigen::MatrixXd displacement(const Eigen::MatrixXd& points) const {
    Eigen::MatrixXd shifts = points.lazyProduct(linear());
    shifts.rowwise() += weights.row(weights.rows() - 1);
    constexpr Eigen::Index kRun = 64;  // keeps the basis matrix in the cache
    for (Eigen::Index row = 0; row < points.rows(); row += kRun) {
      const Eigen::MatrixXd run = points.middleRows(row, std::min(kRun, points.rows() - row));
      const Eigen::MatrixXd values = basis_matrix(basis, run, controls);
      for (int axis = 0; axis < points.cols(); ++axis) {
        shifts.col(axis).segment(row, run.rows()).noalias() +=
            values * weights.col(axis).head(controls.rows());
      }
    }
    return shifts;
  }

  [[nodiscard]] Eigen::MatrixXd apply(const Eigen::MatrixXd& points) const {
    return points + displacement(points);
  }

  /// A point that maps to `target`, by damped Newton steps. Empty where a fold traps them.
  [[nodiscard]] std::optional<Eigen::RowVectorXd> invert(const Eigen::RowVectorXd& target) const {
    const double tolerance = 1e-10 * (1 + target.squaredNorm());
    // Plain steps back along the error come near the answer, and can cross a fold.
    Eigen::RowVectorXd start = target;
    for (int attempt = 0; attempt < 12; ++attempt) {
      Eigen::RowVectorXd point = start;
      Eigen::RowVectorXd error = apply(point) - target;
      for (int step = 0; step < 40 && error.norm() > tolerance; ++step) {
        if (!descend(target, point, error)) break;
      }
      if (error.norm() <= tolerance) return point;
      for (int step = 0; step < 2 << attempt / 2; ++step) start -= 0.5 * (apply(start) - target);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Eigen::MatrixXd linear() const {
    return weights.middleRows(controls.rows(), controls.cols());
  }

  /// d output_j / d input_i, in row j and column i.
  [[nodiscard]] Eigen::MatrixXd jacobian(const Eigen::RowVectorXd& point) const {
    Eigen::MatrixXd offsets = (-controls).rowwise() + point;
    offsets.array().colwise() *= basis_slope(basis, offsets.rowwise().squaredNorm());
    Eigen::MatrixXd slopes =
        linear().transpose() + weights.topRows(controls.rows()).transpose().lazyProduct(offsets);
    slopes.diagonal().array() += 1;
    return slopes;
  }

  bool descend(const Eigen::RowVectorXd& target, Eigen::RowVectorXd& point,
               Eigen::RowVectorXd& error) const {
    Eigen::VectorXd step = jacobian(point).partialPivLu().solve(error.transpose());
    for (int halving = 0; halving < 10; ++halving, step /= 2) {
      const Eigen::RowVectorXd trial = point - step.transpose();
      const Eigen::RowVectorXd trial_error = apply(trial) - target;
      if (trial_error.norm() < error.norm()) {
        point = trial;
        error = trial_error;
        return true;
      }
    }
    return false;
  }
};

}  // namespace shapefit
