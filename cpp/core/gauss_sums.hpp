#pragma once
// The one kernel sum: Gaussians of a cloud, evaluated at the points of another.

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <numbers>

#include "core/lanes.hpp"

namespace shapefit {

/// The most coordinates that a point may have when D is Eigen::Dynamic.
inline constexpr int kMaxDimension = 16;

/// One point in each row.
template <int D>
using Points = Eigen::Matrix<float, Eigen::Dynamic, D>;

/// Weighted points in blocks of one vector each, with a box around each block. Sums skip distant
/// blocks, so they are fastest when neighbours in space are neighbours in order.
template <int D>
struct Cloud {
  int count = 0;
  Points<D> points;         // padded to whole blocks with copies of the last point
  Eigen::VectorXf weights;  // 0 in the padding
  Points<D> low, high;      // a row for each block, padded with boxes that nothing is near

  Cloud() = default;
  explicit Cloud(const Points<D>& from)
      : Cloud(from,
              Eigen::VectorXf::Constant(from.rows(), 1.0F / static_cast<float>(from.rows()))) {}

  Cloud(const Points<D>& from, const Eigen::VectorXf& masses)
      : count(static_cast<int>(from.rows())),
        points(round_up(count, kFloatLanes), from.cols()),
        weights(Eigen::VectorXf::Zero(points.rows())),
        low(Points<D>::Constant(round_up(blocks(), kFloatLanes), from.cols(), 1e18F)),
        high(low) {
    weights.head(count) = masses;
    move_to(from);
  }

  [[nodiscard]] int blocks() const { return static_cast<int>(points.rows()) / kFloatLanes; }

  void move_to(const Points<D>& positions) {
    points.topRows(count) = positions;
    points.bottomRows(points.rows() - count).rowwise() = positions.row(count - 1);
    for (int axis = 0; axis < points.cols(); ++axis) {
      for (int block = 0; block < blocks(); ++block) {
        const auto values = points.col(axis).template segment<kFloatLanes>(block * kFloatLanes);
        low(block, axis) = values.minCoeff();
        high(block, axis) = values.maxCoeff();
      }
    }
  }
};

/// With g_ij = weight_j exp(-|s_j - t_i|^2 / 2 width^2), for each target t_i, padding included:
template <int D>
struct GaussSums {
  Eigen::VectorXf mass;  // sum_j g_ij
  Points<D> pull;        // sum_j g_ij (s_j - t_i)

  explicit GaussSums(const Cloud<D>& targets)
      : mass(targets.points.rows()), pull(targets.points.rows(), targets.points.cols()) {}
};

struct GaussKernel {
  float width;
  float cutoff;  // in widths; the kernel is 0 beyond it
};

/// Fills the sums of the targets in blocks [first, last).
template <int D>
void gauss_sums(const Cloud<D>& targets, const Cloud<D>& sources, GaussKernel kernel,
                GaussSums<D>& sums, int first, int last) {
  constexpr int kAxes = D == Eigen::Dynamic ? kMaxDimension : D;
  const int axes = static_cast<int>(targets.points.cols());
  const float exponent = -0.5F * std::numbers::log2e_v<float> / (kernel.width * kernel.width);
  const float reach = kernel.cutoff * kernel.width * kernel.cutoff * kernel.width;

  for (int block = first; block < last; ++block) {
    const int row = block * kFloatLanes;
    std::array<Floats, kAxes> target;
    std::array<Floats, kAxes> pull{};
    Floats mass{};
    for (int axis = 0; axis < axes; ++axis) target[axis] = load(&targets.points(row, axis));

    const auto add_source = [&](int source) {
      std::array<Floats, kAxes> offset;
      Floats squared{};
      for (int axis = 0; axis < axes; ++axis) {
        offset[axis] = sources.points(source, axis) - target[axis];
        squared = axis == 0 ? offset[0] * offset[0] : squared + offset[axis] * offset[axis];
      }
      const Floats g = squared < reach ? exp2(squared * exponent) * sources.weights[source] : 0.0F;
      mass += g;
      for (int axis = 0; axis < axes; ++axis) pull[axis] += g * offset[axis];
    };

    for (int group = 0; group < sources.blocks(); group += kFloatLanes) {
      Floats apart{};
      for (int axis = 0; axis < axes; ++axis) {
        const Floats gap = max(max(load(&sources.low(group, axis)) - targets.high(block, axis),
                                   targets.low(block, axis) - load(&sources.high(group, axis))),
                               Floats{});
        apart += gap * gap;
      }
      for_each_lane(apart < reach, [&](int lane) {
        const int start = (group + lane) * kFloatLanes;
        for (int source = start; source < start + kFloatLanes; ++source) add_source(source);
      });
    }
    store(&sums.mass[row], mass);
    for (int axis = 0; axis < axes; ++axis) store(&sums.pull(row, axis), pull[axis]);
  }
}

}  // namespace shapefit
