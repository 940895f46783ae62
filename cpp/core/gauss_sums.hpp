#pragma once
// The one kernel sum: Gaussians of a cloud, evaluated at the points of another.

#include <Eigen/Core>
#include <numbers>

#include "core/cloud.hpp"
#include "core/crew.hpp"
#include "core/lanes.hpp"

namespace shapefit {

struct GaussKernel {
  float width;
  float cutoff;  // in widths; the kernel is 0 beyond it
};

/// With g_ij = weight_j exp(-|s_j - t_i|^2 / 2 width^2), for each target t_i, padding included:
struct GaussSums {
  Eigen::VectorXf mass;    // sum_j g_ij
  Eigen::MatrixXf pull;    // sum_j g_ij (s_j - t_i), from order 1
  Eigen::VectorXf spread;  // sum_j g_ij |s_j - t_i|^2, from order 2

  explicit GaussSums(const Cloud& targets)
      : mass(targets.padded().rows()), pull(mass.size(), targets.axes()), spread(mass.size()) {}
};

/// One value for each of a cloud's points, and 0 in its padding.
inline Eigen::VectorXf uniform_weights(const Cloud& cloud, float each) {
  Eigen::VectorXf weights = Eigen::VectorXf::Zero(cloud.padded().rows());
  weights.head(cloud.count()).setConstant(each);
  return weights;
}

template <int Order, int D>
void gauss_sums_of_block(const Cloud& targets, const Cloud& sources, const float* weights,
                         GaussKernel kernel, GaussSums& sums, int block) {
  const int axes = targets.axes<D>();
  const float exponent = -0.5F * std::numbers::log2e_v<float> / (kernel.width * kernel.width);
  const float reach = kernel.cutoff * kernel.width * kernel.cutoff * kernel.width;
  const int row = block * kFloatLanes;
  PerAxis<D, Floats> target;
  for (int axis = 0; axis < axes; ++axis) target[axis] = load(&targets.padded()(row, axis));

  // The blocks are listed first, so that the sums stay in registers.
  thread_local std::vector<int> near;
  near.clear();
  sources.for_each_near<D>(targets.corner<D>(block, 0), targets.corner<D>(block, 1), reach,
                           [&](int start) { near.push_back(start); });
  PerAxis<D, Floats> pull{};
  Floats mass{};
  Floats spread{};
  for (const int start : near) {
    for (int source = start; source < start + kFloatLanes; ++source) {
      PerAxis<D, Floats> offset;
      Floats squared{};
      for (int axis = 0; axis < axes; ++axis) {
        offset[axis] = sources.padded()(source, axis) - target[axis];
        squared = axis == 0 ? offset[0] * offset[0] : squared + offset[axis] * offset[axis];
      }
      const Floats g = squared < reach ? exp2(squared * exponent) * weights[source] : 0.0F;
      mass += g;
      for (int axis = 0; Order > 0 && axis < axes; ++axis) pull[axis] += g * offset[axis];
      if constexpr (Order > 1) spread += g * squared;
    }
  }
  store(&sums.mass[row], mass);
  store(&sums.spread[row], spread);
  for (int axis = 0; axis < axes; ++axis) store(&sums.pull(row, axis), pull[axis]);
}

/// `weights` is padded as the sources are.
template <int Order>
void gauss_sums(const Crew& crew, const Cloud& targets, const Cloud& sources,
                const Eigen::VectorXf& weights, GaussKernel kernel, GaussSums& sums) {
  crew.for_each_run(targets.blocks(), 512 / kFloatLanes, [&](int first, int last) {
    with_axes(targets.axes(), [&](auto axes) {
      for (int block = first; block < last; ++block) {
        gauss_sums_of_block<Order, axes>(targets, sources, weights.data(), kernel, sums, block);
      }
    });
  });
}

}  // namespace shapefit
