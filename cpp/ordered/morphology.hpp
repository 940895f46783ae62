#pragma once
// Closing and opening, without a raster: keep the points that a ball can touch, and join them.

#include <Eigen/Core>
#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/lanes.hpp"
#include "ordered/loop.hpp"

namespace shapefit {

/// For each point, the radius of the largest empty ball that touches it on either side.
struct TouchingBalls {
  Eigen::ArrayXf inside;
  Eigen::ArrayXf outside;

  explicit TouchingBalls(const Loop& loop) : inside(loop.rows()), outside(loop.rows()) {
    // The boundary may reach this far into a ball, unless it faces the other way, as the far side
    // of a thin limb does.
    constexpr float kRoughness = 0.02F;
    const Points<2> tangents = tangents_of(loop);
    for (int first = 0; first < loop.rows(); first += kFloatLanes) {
      const Floats x = load(&loop(first, 0));
      const Floats y = load(&loop(first, 1));
      const Floats along_x = load(&tangents(first, 0));
      const Floats along_y = load(&tangents(first, 1));
      Floats inner = floats(0.25F);  // half the curvature
      Floats outer = floats(0.01F);
      for (int other = 0; other < loop.rows(); ++other) {
        const Floats dx = loop(other, 0) - x;
        const Floats dy = loop(other, 1) - y;
        const Floats height = along_x * dy - along_y * dx;
        const Floats agreement = along_x * tangents(other, 0) + along_y * tangents(other, 1);
        const Floats slack = kRoughness * (0.55F + 0.45F * agreement);
        const Floats nearness = 1 / (dx * dx + dy * dy + 1e-6F);
        inner = max(inner, (height - slack) * nearness);
        outer = max(outer, (-height - slack) * nearness);
      }
      store(&inside[first], 0.5F / inner);
      store(&outside[first], 0.5F / outer);
    }
  }
};

/// The points whose radius is at least `least`; or all, if those would make no polygon.
inline Points<2> touched(const Loop& loop, const Eigen::ArrayXf& radii, float least) {
  std::vector<int> kept;
  for (int point = 0; point < radii.size(); ++point) {
    if (radii[point] >= least) kept.push_back(point);
  }
  return kept.size() < 4 ? loop : loop(kept, Eigen::all);
}

/// Andrew's monotone chain, anticlockwise.
inline Points<2> convex_hull(const Points<2>& points) {
  std::vector<int> order(points.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int at) { return std::pair(points(at, 0), points(at, 1)); });
  std::vector<int> hull;
  for (int half = 0; half < 2; ++half) {
    const size_t least = hull.size() + 2;
    for (const int next : order) {
      for (; hull.size() >= least; hull.pop_back()) {
        const Eigen::RowVector2f a = points.row(hull.back()) - points.row(hull[hull.size() - 2]);
        const Eigen::RowVector2f b = points.row(next) - points.row(hull.back());
        if (a.x() * b.y() > a.y() * b.x()) break;
      }
      hull.push_back(next);
    }
    hull.pop_back();
    std::ranges::reverse(order);
  }
  return points(hull, Eigen::all);
}

}  // namespace shapefit
