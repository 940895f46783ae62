#pragma once
// Evaluating a fitted warp, in double precision.

#include <Eigen/Core>
#include <algorithm>

#include "transform/radial_basis.hpp"

namespace shapefit {

/// u -> u + [basis(|u - controls|), u, 1] weights, with one point in each row.
struct Warp {
  Basis basis;
  Eigen::MatrixXd controls;
  Eigen::MatrixXd weights;

  [[nodiscard]] auto radial() const { return weights.topRows(controls.rows()); }
  [[nodiscard]] auto linear() const { return weights.middleRows(controls.rows(), controls.cols()); }
  [[nodiscard]] auto shift() const { return weights.row(weights.rows() - 1); }

  [[nodiscard]] Eigen::MatrixXd displacement(const Eigen::MatrixXd& points) const {
    Eigen::MatrixXd shifts = points.lazyProduct(linear());
    shifts.rowwise() += shift();
    constexpr Eigen::Index kRun = 64;  // keeps the basis matrix in the cache
    for (Eigen::Index row = 0; row < points.rows(); row += kRun) {
      const Eigen::MatrixXd run = points.middleRows(row, std::min(kRun, points.rows() - row));
      const Eigen::MatrixXd values = basis_matrix(basis, run, controls);
      for (int axis = 0; axis < points.cols(); ++axis)
        shifts.col(axis).segment(row, run.rows()).noalias() += values * radial().col(axis);
    }
    return shifts;
  }
};

}  // namespace shapefit
