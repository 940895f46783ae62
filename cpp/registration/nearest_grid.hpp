#pragma once
// Nearly the nearest point of an even sample, in one look-up. A search for the pose asks this of
// one small sample very many times.

#include <Eigen/Core>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/cloud.hpp"

namespace shapefit {

class NearestGrid {
 public:
  NearestGrid() = default;

  /// For 2-D and 3-D. It stays empty where the points are too many or too scattered.
  NearestGrid(const Cloud& cloud, float spacing) : cell_(0.65F * spacing) {
    const int axes = cloud.axes();
    Eigen::Array3f sides = Eigen::Array3f::Ones();
    for (int axis = 0; axis < axes; ++axis) {
      low_[axis] = cloud.points().col(axis).minCoeff() - (kWindow / 2.0F + 0.5F) * cell_;
      sides[axis] = (cloud.points().col(axis).maxCoeff() - low_[axis]) / cell_ + kWindow / 2.0F + 2;
    }
    if (cloud.count() >= kNone || !(sides.prod() < 4e6F)) return;
    sides_ = sides.cast<int>();
    cells_.assign(sides_.prod(), std::numeric_limits<int32_t>::max());
    for (int row = 0; row < cloud.count(); ++row) {
      Eigen::Array3f place = Eigen::Array3f::Constant(0.5F);
      for (int axis = 0; axis < axes; ++axis)
        place[axis] = (cloud.padded()(row, axis) - low_[axis]) / cell_;
      stamp(place - 0.5F, row, axes == 2 ? 1 : kWindow);
    }
  }

  /// How far from a point it can be relied on.
  [[nodiscard]] float reach() const { return cells_.empty() ? 0 : cell_ * kWindow / 2; }

  /// -1 where no point is near.
  [[nodiscard]] Ints nearest(const std::array<Floats, 3>& points) const {
    Ints cell{};
    Ints inside = ~Ints{};
    for (int axis = 3; axis-- > 0;) {
      const Floats place = (points[axis] - low_[axis]) / cell_;
      inside &= (place >= 0) & (place < static_cast<float>(sides_[axis]));
      cell = cell * sides_[axis] + __builtin_convertvector(inside != 0 ? place : 0, Ints);
    }
    for (int lane = 0; lane < kFloatLanes; ++lane) cell[lane] = cells_[cell[lane]] & kNone;
    return cell | (cell == kNone) | ~inside;
  }

 private:
  static constexpr int kWindow = 8;
  static constexpr int kNone = 0xffff;

  /// A cell holds the least squared distance so far above that point's row.
  void stamp(const Eigen::Array3f& place, int row, int depth) {
    const Eigen::Array3i first = (place - (kWindow / 2.0F - 1)).max(0).cast<int>();
    for (int x = first.x(); x < first.x() + kWindow; x += kFloatLanes) {
      const Floats dx = __builtin_convertvector(lane_numbers() + x, Floats) - place.x();
      for (int z = first.z(); z < first.z() + depth; ++z) {
        for (int y = first.y(); y < first.y() + kWindow; ++y) {
          const float dy = static_cast<float>(y) - place.y();
          const float dz = static_cast<float>(z) - place.z();
          int32_t* cells = &cells_[(z * sides_.y() + y) * sides_.x() + x];
          const Ints squared = __builtin_convertvector(256 * (dx * dx + (dy * dy + dz * dz)), Ints);
          store(cells, min(load_as<Ints>(cells), squared << 16 | row));
        }
      }
    }
  }

  float cell_ = 1;
  Eigen::Array3f low_ = Eigen::Array3f::Zero();
  Eigen::Array3i sides_ = Eigen::Array3i::Zero();
  std::vector<int32_t> cells_;
};

}  // namespace shapefit
