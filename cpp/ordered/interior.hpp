#pragma once
// Edges that lie within a rim and have no order of their own: a shape's holes, or its parts.

#include <Eigen/Core>
#include <algorithm>

#include "ordered/heights.hpp"
#include "ordered/polar_histogram.hpp"
#include "ordered/view.hpp"

namespace shapefit {

/// The squared distance from each of `a`, in a row, to each of `b`.
inline Eigen::ArrayXXf squared_gaps(const Points<2>& a, const Points<2>& b) {
  Eigen::ArrayXXf squared(a.rows(), b.rows());
  for (int point = 0; point < b.rows(); ++point)
    squared.col(point) =
        (a.col(0).array() - b(point, 0)).square() + (a.col(1).array() - b(point, 1)).square();
  return squared;
}

struct Interior {
  Points<2> points;
  float spacing = 0;
  /// A round rim says nothing of how it is turned, but the edges that its points see do.
  View rim;

  Interior() = default;

  Interior(const Loop& loop, Points<2> edges) : points(std::move(edges)) {
    Eigen::ArrayXf steps = lengths(rolled(points, 1) - points);
    std::nth_element(steps.begin(), steps.begin() + steps.size() / 2, steps.end());
    spacing = steps[steps.size() / 2];

    Bearings bearings(loop.rows(), points.rows());
    for (int point = 0; point < points.rows(); ++point) {
      bearings.x.col(point) = points(point, 0) - loop.col(0).array();
      bearings.y.col(point) = points(point, 1) - loop.col(1).array();
    }
    bearings.distances = (bearings.x.square() + bearings.y.square()).sqrt() * scale_to_unit(loop);
    const Features own = heights_of(loop);
    const Features seen = polar_histograms(bearings, tangents_of(loop));
    Features both(loop.rows(), own.cols() + seen.cols());
    both << own / 2, seen;
    rim = View(loop, both);
  }

  [[nodiscard]] bool empty() const { return points.rows() == 0; }
};

/// The share of the edges that has no counterpart, once `first`'s points are `moved`.
inline float unmatched(const Points<2>& moved, const Interior& first, const Interior& second,
                       float width) {
  const Eigen::ArrayXXf squared = squared_gaps(moved, second.points);
  const auto far = [&](const Eigen::ArrayXf& nearest, float spacing) {
    // A point on the other's edge lies up to half a step from its points.
    const Eigen::ArrayXf beyond = (nearest - spacing * spacing / 4).max(0);
    return (beyond / (beyond + width * width)).mean();
  };
  return (far(squared.rowwise().minCoeff(), second.spacing) +
          far(squared.colwise().minCoeff().transpose(), first.spacing)) /
         2;
}

}  // namespace shapefit
