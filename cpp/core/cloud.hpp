#pragma once
// The one spatial index: points in blocks of one vector each, under a tree of boxes in which a
// node's children fill one vector. It is quick to build and to move, and it prunes well when
// neighbours in space are neighbours in order, as on an outline or a Hilbert curve.

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "core/lanes.hpp"

namespace shapefit {

/// The most coordinates that a point may have when D is Eigen::Dynamic.
inline constexpr int kMaxDimension = 16;

/// One point in each row.
template <int D>
using Points = Eigen::Matrix<float, Eigen::Dynamic, D>;

template <int D, class T = float>
using PerAxis = std::array<T, D == Eigen::Dynamic ? kMaxDimension : D>;

/// Calls `run(D)`, with the number of axes as a constant where it is 2 or 3.
template <class Run>
auto with_axes(Eigen::Index axes, Run run) {
  if (axes == 2) return run(std::integral_constant<int, 2>());
  if (axes == 3) return run(std::integral_constant<int, 3>());
  return run(std::integral_constant<int, Eigen::Dynamic>());
}

struct Neighbour {
  int index;  // -1 for none
  float squared;
};

class Cloud {
 public:
  Cloud() = default;

  explicit Cloud(const Eigen::Ref<const Eigen::MatrixXf>& from)
      : count_(static_cast<int>(from.rows())), points_(round_up(count_, kFloatLanes), from.cols()) {
    int boxes = blocks();
    for (;; boxes = (boxes + kFloatLanes - 1) / kFloatLanes) {
      level_starts_.push_back(level_starts_.back() + (boxes + kFloatLanes - 1) / kFloatLanes);
      if (boxes <= kTopNodes * kFloatLanes) break;
    }
    boxes_.resize(static_cast<Eigen::Index>(level_starts_.back()) * 2 * axes() * kFloatLanes);
    move_to(from);
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int blocks() const { return static_cast<int>(points_.rows()) / kFloatLanes; }
  template <int D = Eigen::Dynamic>
  [[nodiscard]] int axes() const {
    return D == Eigen::Dynamic ? static_cast<int>(points_.cols()) : D;
  }
  /// Padded to whole blocks with copies of the last point.
  [[nodiscard]] const Eigen::MatrixXf& padded() const { return points_; }
  [[nodiscard]] auto points() const { return points_.topRows(count_); }

  template <int D>
  [[nodiscard]] PerAxis<D> point(int index) const {
    PerAxis<D> at{};
    for (int axis = 0; axis < axes<D>(); ++axis) at[axis] = points_(index, axis);
    return at;
  }

  /// `side` is 0 for a block's least coordinates, and 1 for its greatest.
  template <int D>
  [[nodiscard]] PerAxis<D> corner(int block, int side) const {
    PerAxis<D> at{};
    for (int axis = 0; axis < axes<D>(); ++axis) {
      at[axis] = boxes_[slot<D>(block / kFloatLanes, axis, side) + block % kFloatLanes];
    }
    return at;
  }

  void move_to(const Eigen::Ref<const Eigen::MatrixXf>& positions) {
    points_.topRows(count_) = positions;
    points_.bottomRows(points_.rows() - count_).rowwise() = positions.row(count_ - 1);
    using Lanes = Eigen::Map<const Eigen::Array<float, kFloatLanes, 1>>;
    for (size_t level = 0; level + 1 < level_starts_.size(); ++level) {
      const int below = level == 0 ? 0 : level_starts_[level - 1];
      const int boxes = level == 0 ? blocks() : level_starts_[level] - below;
      for (int axis = 0; axis < axes(); ++axis) {
        for (int box = 0; box < round_up(boxes, kFloatLanes); ++box) {
          const auto inside = [&](int side) {
            return Lanes(level == 0 ? &points_(box * kFloatLanes, axis)
                                    : &boxes_[slot(below + box, axis, side)]);
          };
          float* low = &boxes_[slot(level_starts_[level] + box / kFloatLanes, axis, 0)];
          low[box % kFloatLanes] = box < boxes ? inside(0).minCoeff() : kFar;
          low[box % kFloatLanes + kFloatLanes] = box < boxes ? inside(1).maxCoeff() : -kFar;
        }
      }
    }
  }

  /// Calls `visit(first row)` for each block within a squared distance `reach` of a box, in order.
  /// `visit` may lower `reach`.
  template <int D, class Visit>
  void for_each_near(const PerAxis<D>& low, const PerAxis<D>& high, const float& reach,
                     Visit visit) const {
    const auto descend = [&](const auto& self, size_t level, int node) -> void {
      Floats apart{};
      for (int axis = 0; axis < axes<D>(); ++axis) {
        const float* box = &boxes_[slot<D>(level_starts_[level] + node, axis, 0)];
        const Floats gap =
            max(max(load(box) - high[axis], low[axis] - load(box + kFloatLanes)), Floats{});
        apart += gap * gap;
      }
      for_each_lane(apart < std::min(reach, kFar * kFar / 4), [&](int lane) {
        const int child = node * kFloatLanes + lane;
        if (level == 0) {
          visit(child * kFloatLanes);
        } else if (apart[lane] < reach) {
          self(self, level - 1, child);
        }
      });
    };
    for_each_top([&](size_t level, int node) { descend(descend, level, node); });
  }

  /// The block's points less `from`, and their squared lengths.
  template <int D>
  Floats offsets(int row, const PerAxis<D>& from, PerAxis<D, Floats>& to) const {
    Floats squared{};
    for (int axis = 0; axis < axes<D>(); ++axis) {
      to[axis] = load(&points_(row, axis)) - from[axis];
      squared += to[axis] * to[axis];
    }
    return squared;
  }

  /// The nearest point whose squared distance is above `beyond` and below `reach`. A `hint` that
  /// is near, such as the last answer, makes the search short.
  template <int D>
  [[nodiscard]] Neighbour nearest(const PerAxis<D>& to, float reach, int hint,
                                  float beyond = -1) const {
    Neighbour best{-1, reach};
    const auto scan = [&](int row) {
      PerAxis<D, Floats> unused;
      Floats squared = offsets<D>(row, to, unused);
      squared = squared > beyond ? squared : reach;
      const Floats least = spread_least(squared);
      const int index = row + std::countr_zero(byte_bits(squared == least)) / 4;
      best.index = least[0] < best.squared ? index : best.index;
      best.squared = std::min(best.squared, least[0]);
    };
    if (hint >= 0) scan(hint - hint % kFloatLanes);
    for_each_near<D>(to, to, best.squared, scan);
    return best;
  }

  /// As `for_each_near`, for a vector of points that lie close together, each with its own `reach`.
  /// They share one walk down the tree.
  template <int D, class Visit>
  void for_each_near_any(const PerAxis<D, Floats>& to, const Floats& reach, Visit visit) const {
    const auto descend = [&](const auto& self, size_t level, int node) -> void {
      std::array<Floats, kFloatLanes> apart{};
      uint32_t near = 0;
      for (int child = 0; child < kFloatLanes; ++child) {
        for (int axis = 0; axis < axes<D>(); ++axis) {
          const float* box = &boxes_[slot<D>(level_starts_[level] + node, axis, 0) + child];
          const Floats gap = max(max(box[0] - to[axis], to[axis] - box[kFloatLanes]), Floats{});
          apart[child] += gap * gap;
        }
        near |= static_cast<uint32_t>(lane_bits(apart[child] < reach) != 0) << child;
      }
      for (; near != 0; near &= near - 1) {
        const int child = std::countr_zero(near);
        if (lane_bits(apart[child] < reach) == 0) continue;
        level == 0 ? visit((node * kFloatLanes + child) * kFloatLanes)
                   : self(self, level - 1, node * kFloatLanes + child);
      }
    };
    for_each_top([&](size_t level, int node) { descend(descend, level, node); });
  }

 private:
  template <class Visit>
  void for_each_top(Visit visit) const {
    const size_t top = level_starts_.size() - 2;
    for (int node = 0; node < level_starts_[top + 1] - level_starts_[top]; ++node) visit(top, node);
  }

  static constexpr int kTopNodes = 3;
  static constexpr float kFar = 1e18F;

  template <int D = Eigen::Dynamic>
  [[nodiscard]] Eigen::Index slot(Eigen::Index node, int axis, int side) const {
    return ((node * axes<D>() + axis) * 2 + side) * kFloatLanes;
  }

  int count_ = 0;
  Eigen::MatrixXf points_;
  std::vector<int> level_starts_{0};  // in nodes, from the leaves up
  Eigen::VectorXf boxes_;
};

}  // namespace shapefit
