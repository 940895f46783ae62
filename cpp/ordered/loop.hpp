#pragma once
// A closed curve as evenly spaced points, and the ways in which one is made from another.

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <complex>

#include "core/cloud.hpp"

namespace shapefit {

/// The shape lies on its left. It is centred, with an RMS radius of kLoopRadius.
using Loop = Points<2>;
/// This makes the mean distance between its points about 1.
inline constexpr float kLoopRadius = 0.8F;

/// Row i of the result is row i + steps.
inline Points<2> rolled(const Points<2>& points, int steps) {
  const Eigen::Index first = (steps + points.rows()) % points.rows();
  Points<2> result(points.rows(), 2);
  result << points.bottomRows(points.rows() - first), points.topRows(first);
  return result;
}

inline Eigen::ArrayXf lengths(const Points<2>& vectors) {
  return (vectors.col(0).array().square() + vectors.col(1).array().square()).sqrt();
}

inline Loop every(const Loop& loop, int step) {
  return loop(Eigen::seq(0, Eigen::last, step), Eigen::all);
}

/// Unit tangents. They fade to nothing at a tip where the curve doubles back.
inline Points<2> tangents_of(const Loop& loop) {
  Points<2> chords = rolled(loop, 1) - rolled(loop, -1);
  chords += 0.3F * (rolled(chords, 1) + rolled(chords, -1));
  const Eigen::ArrayXf sizes = lengths(chords);
  return chords.array().colwise() / sizes.max(0.1F * sizes.mean() + 1e-9F);
}

/// `count` points round a polygon, from its vertex farthest from the origin.
inline Points<2> points_round(const Points<2>& polygon, int count) {
  int start = 0;
  // The slope lets the first of equals win, whatever the rounding.
  (lengths(polygon) * Eigen::ArrayXf::LinSpaced(polygon.rows(), 1, 0.9999F)).maxCoeff(&start);
  const Points<2> vertices = rolled(polygon, start);
  const Points<2> edges = rolled(vertices, 1) - vertices;
  const Eigen::ArrayXf sizes = lengths(edges) + 1e-9F;
  const float spacing = sizes.sum() / static_cast<float>(count);
  Loop loop(count, 2);
  float along = 0;
  for (int point = 0, edge = 0; point < count; ++point, along += spacing) {
    while (along > sizes[edge] && edge + 1 < sizes.size()) along -= sizes[edge++];
    loop.row(point) = vertices.row(edge) + along / sizes[edge] * edges.row(edge);
  }
  return loop;
}

/// What brings a loop to the usual size.
inline float scale_to_unit(const Points<2>& loop) {
  return kLoopRadius * std::sqrt(static_cast<float>(loop.rows())) /
         ((loop.rowwise() - loop.colwise().mean()).norm() + 1e-9F);
}

inline Loop resampled(const Points<2>& polygon, int count) {
  const Points<2> loop = points_round(polygon, count);
  return (loop.rowwise() - loop.colwise().mean()) * scale_to_unit(loop);
}

/// Stretched to be as wide as it is long, which undoes a shear or a view from aside.
inline Points<2> whitened(const Loop& loop) {
  constexpr float kRestraint = 0.97F;  // a line is stretched eightfold, and no more
  const auto x = loop.col(0);
  const auto y = loop.col(1);
  const std::complex<float> moment(x.squaredNorm() - y.squaredNorm(), 2 * x.dot(y));
  const std::complex<float> skew = kRestraint * moment / (loop.squaredNorm() + 1e-9F);
  // z - k conj(z) has no second moment.
  const std::complex<float> k = skew / (1 + std::sqrt(1 - std::norm(skew)));
  Points<2> stretched(loop.rows(), 2);
  stretched << (1 - k.real()) * x - k.imag() * y, (1 + k.real()) * y - k.imag() * x;
  return stretched;
}

}  // namespace shapefit
