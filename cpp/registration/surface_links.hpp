#pragma once
// Ties moving points to the fixed set's curve or surface, a vector of them at a time.

#include <Eigen/Core>
#include <array>
#include <numbers>
#include <vector>

#include "core/lanes.hpp"
#include "registration/local_shape.hpp"
#include "registration/sample.hpp"

namespace shapefit {

using Lanes3 = std::array<Floats, 3>;

inline Floats dot(const Lanes3& a, const Lanes3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// One of the lanes as a vector.
inline Eigen::Vector3f in_lane(const Lanes3& lanes, int lane) {
  return {lanes[0][lane], lanes[1][lane], lanes[2][lane]};
}

struct Links {
  Lanes3 position{};
  Lanes3 target{};
  std::array<Floats, 6> metric{};  // the lower triangle, row by row
  Floats weight{};
  Floats agreement = floats(1);  // of the two surfaces' directions
  Ints partner = ~Ints{};        // -1 for none
  Ints real{};                   // 0 in the padding
  Lanes3 searched_at{floats(1e15F)};
  Lanes3 measured_at{floats(1e15F)};

  static constexpr int entry(int a, int b) {
    return a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a;
  }

  [[nodiscard]] Lanes3 error() const {
    return {target[0] - position[0], target[1] - position[1], target[2] - position[2]};
  }

  /// (W + round I) v
  [[nodiscard]] Lanes3 weighed(const Lanes3& v, float round = 0) const {
    Lanes3 product;
    for (int a = 0; a < 3; ++a) {
      product[a] =
          round * v[a] + dot({metric[entry(a, 0)], metric[entry(a, 1)], metric[entry(a, 2)]}, v);
    }
    return product;
  }

  void set_metric(int lane, const Eigen::Matrix3f& from) {
    for (int a = 0; a < 3; ++a) {
      for (int b = 0; b <= a; ++b) metric[entry(a, b)][lane] = from(a, b);
    }
  }

  /// Finds partners within a squared distance `reach`. A point that has hardly moved keeps its own.
  template <int D>
  void connect(const Sample& fixed, float reach) {
    const Cloud& cloud = fixed.cloud;
    const Floats spacing = floats(fixed.spacing * fixed.spacing);
    if (reach < 2 * fixed.grid.reach() * fixed.grid.reach()) {
      partner = fixed.grid.nearest(position) | ~real;
    } else {
      int hint = -1;
      for_each_lane((squared_gap(position, searched_at) > 0.06F * spacing) & real, [&](int lane) {
        PerAxis<D> query;
        for (int axis = 0; axis < 3; ++axis) searched_at[axis][lane] = position[axis][lane];
        for (int axis = 0; axis < D; ++axis) query[axis] = position[axis][lane];
        hint = cloud.nearest<D>(query, reach, partner[lane] >= 0 ? partner[lane] : hint).index;
        partner[lane] = hint;
      });
    }
    const Ints rows = max(partner, Ints{});
    for (int axis = 0; axis < D; ++axis) {
      for (int lane = 0; lane < kFloatLanes; ++lane)
        target[axis][lane] = cloud.padded()(rows[lane], axis);
    }
    if (!fixed.metrics.empty()) {
      for (int lane = 0; lane < kFloatLanes; ++lane) set_metric(lane, fixed.metrics[rows[lane]]);
      return;
    }
    const float radius = D == 2 ? 2.0F : 2.8F;
    const Ints stale = squared_gap(target, measured_at) > radius * radius / 2 * spacing;
    for_each_lane(stale & (partner >= 0), [&](int lane) {
      set_metric(lane,
                 local_metric<D>(cloud, cloud.point<D>(partner[lane]), radius * fixed.spacing));
      for (int axis = 0; axis < 3; ++axis) measured_at[axis][lane] = target[axis][lane];
    });
  }

  /// 1 where the moving set's normal lies along the fixed set's, or where that has none.
  void compare(const Lanes3& normal) {
    const Floats size =
        dot({metric[0], metric[2], metric[5]}, {metric[0], metric[2], metric[5]}) +
        2 * dot({metric[1], metric[3], metric[4]}, {metric[1], metric[3], metric[4]});
    const Floats share = min(dot(normal, weighed(normal)) / size, floats(1));
    agreement = share * share;
  }

  /// Weighs by Gaussians of these variances across the surface and along it. Returns the squared
  /// distances across, and sets `over` to the weights along it alone.
  Floats weigh(float across, float along, Floats& over) {
    const Lanes3 gap = error();
    const Floats squared = max(dot(gap, weighed(gap)), Floats{});
    const auto gauss = [](Floats ratio) {
      return exp2(min(ratio, floats(50)) * (-0.5F * std::numbers::log2e_v<float>));
    };
    over = partner >= 0 ? gauss(max(dot(gap, gap) - squared, Floats{}) / along) : 0.0F;
    weight = agreement * over * gauss(squared / across);
    weight = weight > 1e-8F ? weight : 0.0F;
    return squared;
  }

  /// 1 for a point that is more than `height` above the surface, and not just beyond its edge.
  [[nodiscard]] Floats hovering(float along, float height) const {
    const Lanes3 gap = error();
    const Floats squared = dot(gap, weighed(gap));
    const Ints over = dot(gap, gap) - squared < 4 * along + 0.02F * squared;
    return ((partner >= 0) & over & (squared > height * height)) ? floats(1) : 0.0F;
  }

  static Floats squared_gap(const Lanes3& a, const Lanes3& b) {
    const Lanes3 gap{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return dot(gap, gap);
  }
};

}  // namespace shapefit
