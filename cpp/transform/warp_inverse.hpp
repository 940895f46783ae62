#pragma once
// Undoes a warp point by point, by damped Newton steps. Each step is vectorised over the controls.

#include <Eigen/Core>
#include <Eigen/LU>
#include <optional>

#include "core/cloud.hpp"
#include "transform/warp.hpp"

namespace shapefit {

template <int D>
class WarpInverse {
 public:
  using Point = Eigen::Matrix<double, 1, D>;

  explicit WarpInverse(const Warp& warp)
      : warp_(&warp), offsets_(warp.controls), linear_(warp.linear()) {
    linear_.diagonal().array() += 1;
  }

  /// A point that maps to `target`. Empty where a fold traps the steps.
  std::optional<Point> at(const Point& target) {
    const double tolerance = 1e-10 * (1 + target.squaredNorm());
    // Plain steps back along the error come near the answer, and can cross a fold.
    Point start = target;
    for (int attempt = 0; attempt < 12; ++attempt) {
      Point point = start;
      Point error = image(point) - target;
      for (int step = 0; step < 40 && error.norm() > tolerance; ++step) {
        if (!descend(target, point, error)) break;
      }
      if (error.norm() <= tolerance) return point;
      for (int step = 0; step < 2 << attempt / 2; ++step) start -= 0.5 * (image(start) - target);
    }
    return std::nullopt;
  }

 private:
  using Square = Eigen::Matrix<double, D, D>;

  Point image(const Point& point) {
    squared_.setZero(offsets_.rows());
    for (int axis = 0; axis < point.size(); ++axis) {
      offsets_.col(axis) = point[axis] - warp_->controls.col(axis).array();
      squared_ += offsets_.col(axis).square();
    }
    std::visit([&](auto function) { values_ = function.value(squared_); }, warp_->basis);
    return point.lazyProduct(linear_) + warp_->shift() +
           values_.matrix().transpose().lazyProduct(warp_->radial());
  }

  /// d output_j / d input_i, in row j and column i, where `image` was last taken.
  Square jacobian() {
    std::visit([&](auto function) { values_ = function.slope(squared_); }, warp_->basis);
    offsets_.colwise() *= values_;
    return linear_.transpose() + warp_->radial().transpose().lazyProduct(offsets_.matrix());
  }

  bool descend(const Point& target, Point& point, Point& error) {
    Point step = error.lazyProduct(jacobian().inverse().transpose().eval());
    for (int halving = 0; halving < 10; ++halving, step /= 2) {
      const Point trial_error = image(point - step) - target;
      if (trial_error.norm() < error.norm()) {
        point -= step;
        error = trial_error;
        return true;
      }
    }
    return false;
  }

  const Warp* warp_;
  Eigen::ArrayXXd offsets_;
  Eigen::ArrayXd squared_;
  Eigen::ArrayXd values_;
  Square linear_;
};

}  // namespace shapefit
