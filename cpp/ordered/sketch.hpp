#pragma once
// What the library makes of a shape: see src/recognition/sketch.ts.

#include <Eigen/Core>
#include <cstdint>
#include <span>

#include "ordered/loop.hpp"

namespace shapefit {

struct Sketch {
  static constexpr int kLoopPoints = 384;
  static constexpr int kHolePoints = 64;
  static constexpr int kEdgePoints = 128;
  static constexpr int kPoints = kLoopPoints + kHolePoints + kEdgePoints;
  static constexpr int kHeader = 4;
  static constexpr int kSize = kHeader + 2 * kPoints;
  static constexpr float kUnit = 4096;

  bool solid;
  float hole_share;
  uint32_t checksum = 0;
  Loop loop;
  Points<2> holes;
  Points<2> edges;  // only of a shape with several parts

  explicit Sketch(std::span<const int16_t> values)
      : solid(values[0] != 0), hole_share(std::abs(static_cast<float>(values[1])) / kUnit) {
    for (int at = 0; at < kSize; ++at) checksum += static_cast<uint32_t>(values[at] * (2 * at + 1));
    const Eigen::Map<const Eigen::Matrix<int16_t, kPoints, 2, Eigen::RowMajor>> points(
        &values[kHeader]);
    loop = points.topRows(kLoopPoints).cast<float>() / kUnit;
    holes = points.middleRows(kLoopPoints, values[1] == 0 ? 0 : kHolePoints).cast<float>() / kUnit;
    edges = points.bottomRows(values[3] == 0 ? 0 : kEdgePoints).cast<float>() / kUnit;
  }
};

}  // namespace shapefit
