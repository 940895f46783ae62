#pragma once
// How a set lies around a point, in 2-D or 3-D. A 2-D set is the plane z = 0.

#include <Eigen/Core>
#include <Eigen/Geometry>

#include "core/cloud.hpp"

namespace shapefit {

template <class Row>
Eigen::Vector3f in_space(const Row& point) {
  return {point[0], point[1], std::size(point) > 2 ? point[std::size(point) - 1] : 0};
}

/// The covariance of the points within `radius`, which grows until there are enough of them.
template <int D>
Eigen::Matrix3f local_covariance(const Cloud& cloud, const PerAxis<D>& centre, float radius) {
  for (int attempt = 0;; ++attempt, radius *= 1.4F) {
    const float reach = radius * radius;
    Floats count{};
    std::array<Floats, D> sums{};
    std::array<std::array<Floats, D>, D> products{};
    cloud.for_each_near<D>(centre, centre, reach, [&](int row) {
      PerAxis<D, Floats> offset;
      const Ints near =
          (cloud.offsets<D>(row, centre, offset) < reach) & (lane_numbers() < cloud.count() - row);
      count += near ? 1.0F : Floats{};
      for (int a = 0; a < D; ++a) {
        offset[a] = near ? offset[a] : 0.0F;
        sums[a] += offset[a];
        for (int b = 0; b <= a; ++b) products[a][b] += offset[a] * offset[b];
      }
    });
    const float total = sum(count);
    if (total < (D == 2 ? 3 : 6) && attempt < 10) continue;
    Eigen::Matrix3f covariance = Eigen::Matrix3f::Zero();
    for (int a = 0; a < D; ++a) {
      for (int b = 0; b <= a; ++b) {
        covariance(a, b) = covariance(b, a) =
            (sum(products[a][b]) - sum(sums[a]) * sum(sums[b]) / std::max(total, 1.0F)) / reach;
      }
    }
    return covariance;
  }
}

/// W in the squared distance r' W r from a point's surroundings, with a trace of 1. It is n n' on
/// a surface with normal n, spans the normal plane on a curve, and is round in a scatter.
template <int D>
Eigen::Matrix3f local_metric(const Cloud& cloud, const PerAxis<D>& centre, float radius) {
  Eigen::Matrix3f c = local_covariance<D>(cloud, centre, radius);
  c /= std::max(c.trace(), 1e-20F);
  c.diagonal().array() += 2e-3F;
  if (D == 2) c(2, 2) = 1e3F;
  Eigen::Matrix3f adjugate;  // the inverse, up to scale
  adjugate << c.col(1).cross(c.col(2)), c.col(2).cross(c.col(0)), c.col(0).cross(c.col(1));
  adjugate /= adjugate.trace();
  const Eigen::Matrix3f squared = adjugate * adjugate;
  return squared / squared.trace();
}

/// A metric's dominant direction, of either sign.
inline Eigen::Vector3f normal_of(Eigen::Matrix3f metric) {
  for (int squaring = 0; squaring < 3; ++squaring) metric = (metric * metric).eval();
  Eigen::Index column = 0;
  metric.diagonal().maxCoeff(&column);
  return metric.col(column).normalized();
}

}  // namespace shapefit
