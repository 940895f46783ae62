#pragma once
// Height functions (Wang and others, 2012): how far the rest of the curve lies from a tangent.

#include <Eigen/Core>
#include <cmath>

#include "ordered/loop.hpp"
#include "ordered/view.hpp"

namespace shapefit {

/// Mean heights over 12 stretches ahead and 12 behind, which lengthen with their distance.
inline Features heights_of(const Loop& loop) {
  constexpr int kStretches = 12;
  const int count = static_cast<int>(loop.rows());
  const Points<2> tangents = tangents_of(loop);
  Points<2> sums(2 * count, 2);  // running, from half a lap before the start
  sums << rolled(loop, count / 2), rolled(loop, count / 2);
  for (int row = 1; row < 2 * count; ++row) sums.row(row) += sums.row(row - 1);

  Features features(count, 2 * kStretches);
  Eigen::ArrayXf weights(2 * kStretches);
  for (int stretch = 0, near = 0; stretch < kStretches; ++stretch) {
    const int longest = count / 2 - 1;
    const double share = (stretch + 1.0) / kStretches;
    const int far =
        std::max(near + 1, static_cast<int>(std::lround(longest * share * std::sqrt(share))));
    const auto middle = static_cast<float>(near + far + 1) / 2;
    for (const bool behind : {false, true}) {
      const int from = count / 2 + (behind ? -far - 1 : near);
      const auto offsets = [&](int axis) {
        return (sums.col(axis).segment(from + far - near, count) -
                sums.col(axis).segment(from, count))
                       .array() *
                   (1.0F / static_cast<float>(far - near)) -
               loop.col(axis).array();
      };
      const int place = feature_at(stretch, behind);
      auto heights = features.col(place);
      heights = tangents.col(0).array() * offsets(1) - tangents.col(1).array() * offsets(0);
      // Each scale counts by its own spread. The floor keeps a straight line's noise small.
      heights *= 1 / std::sqrt(heights.square().mean() + 4e-5F);
      weights[place] = 1 / std::sqrt(middle);
    }
    near = far;
  }
  constexpr float kUsualGap = 0.8F;
  weights *= kUsualCost / kUsualGap / weights.sum();
  for (int place = 0; place < weights.size(); ++place)
    features.col(place) = 128 + features.col(place) * weights[place];
  return features;
}

}  // namespace shapefit
