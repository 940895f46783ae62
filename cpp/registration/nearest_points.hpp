#pragma once
// Each query's nearest point of a whole set. A coordinate is a float and what rounding left over,
// so that fine detail in a wide set is not lost.

#include <Eigen/Core>
#include <span>
#include <vector>

#include "core/crew.hpp"
#include "registration/sample.hpp"

namespace shapefit {

class NearestPoints {
 public:
  /// Without the set's `own` coordinates, it is searched in single precision.
  NearestPoints(const Sample& set, std::span<const double> own, std::span<const double> queries)
      : set_(&set),
        order_(hilbert_order(queries, set.cloud.axes())),
        queries_(set.frame.normalise(queries, order_)),
        query_rests_(rests(queries_, queries, order_)) {
    if (!own.empty()) rests_ = rests(set.cloud, own, set.sources);
  }

  /// -1 where none is within `reach`, in the set's frame.
  [[nodiscard]] std::vector<int> find(const Crew& crew, float reach) const {
    std::vector<int> nearest(order_.size());
    crew.for_each_run(queries_.count(), 512, [&](int first, int last) {
      with_axes(queries_.axes(), [&](auto axes) {
        for (int row = first, hint = -1; row < last; row += kFloatLanes) {
          const Ints found = of_block<axes>(row, reach, hint);
          hint = found[kFloatLanes - 1];
          for (int lane = 0; lane < std::min(kFloatLanes, last - row); ++lane)
            nearest[order_[row + lane]] = found[lane] < 0 ? -1 : set_->sources[found[lane]];
        }
      });
    });
    return nearest;
  }

 private:
  [[nodiscard]] Eigen::MatrixXf rests(const Cloud& cloud, std::span<const double> coordinates,
                                      const std::vector<int>& order) const {
    const Frame& frame = set_->frame;
    const double scale = 1 / frame.radius;
    Eigen::MatrixXf rests = Eigen::MatrixXf::Zero(cloud.padded().rows(), cloud.axes());
    for (int row = 0; row < cloud.count(); ++row) {
      for (int axis = 0; axis < cloud.axes(); ++axis) {
        const double exact =
            (coordinates[order[row] * rests.cols() + axis] - frame.centre[axis]) * scale;
        if (std::abs(exact) < 1e12)
          rests(row, axis) = static_cast<float>(exact - cloud.padded()(row, axis));
      }
    }
    return rests;
  }

  template <int D>
  [[nodiscard]] Ints of_block(int first, float reach, int hint) const {
    const Cloud& cloud = set_->cloud;
    PerAxis<D, Floats> to;
    PerAxis<D, Floats> rest;
    Floats rounding{};
    for (int axis = 0; axis < cloud.axes<D>(); ++axis) {
      to[axis] = load(&queries_.padded()(first, axis));
      rest[axis] = load(&query_rests_(first, axis));
      rounding += 1.3e-7F * abs(to[axis]);
    }
    Ints index = ~Ints{};
    Floats best = floats(reach * reach);
    Floats bound = best;
    const auto scan = [&](int start) {
      for (int row = start; row < std::min(start + kFloatLanes, cloud.count()); ++row) {
        Floats squared{};
        for (int axis = 0; axis < cloud.axes<D>(); ++axis) {
          const Floats gap = (cloud.padded()(row, axis) - to[axis]) +
                             ((rests_.size() > 0 ? rests_(row, axis) : 0) - rest[axis]);
          squared += gap * gap;
        }
        index = squared < best ? row : index;
        best = min(squared, best);
      }
      // The tree's boxes are only floats.
      const Floats farthest = sqrt(best) + rounding;
      bound = best > 0 ? farthest * farthest : 0.0F;
    };
    if (hint >= 0) scan(hint - hint % kFloatLanes);
    cloud.for_each_near_any<D>(to, bound, scan);
    return index;
  }

  const Sample* set_;
  std::vector<int> order_;
  Cloud queries_;
  Eigen::MatrixXf query_rests_;
  Eigen::MatrixXf rests_;
};

}  // namespace shapefit
