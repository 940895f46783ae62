#pragma once
// Shape contexts with soft bins, for a vector of points at a time.

#include <Eigen/Core>
#include <array>
#include <bit>

#include "core/lanes.hpp"
#include "ordered/loop.hpp"
#include "ordered/view.hpp"

namespace shapefit {

/// How each point (a row) sees each target (a column): its distance, and the way towards it.
struct Bearings {
  Eigen::ArrayXXf distances;
  Eigen::ArrayXXf x;
  Eigen::ArrayXXf y;

  Bearings(Eigen::Index points, Eigen::Index targets)
      : distances(points, targets), x(points, targets), y(points, targets) {}
};

/// The square roots of the shares in 5 rings, from 1/8 to 2, and 8 sectors about the tangent.
inline Features polar_histograms(const Bearings& bearings, const Points<2>& tangents) {
  constexpr int kRings = 5;
  const auto tent = [](Floats offset) { return max(1 - abs(offset), Floats{}); };
  Features features(tangents.rows(), kRings * kGroup);
  for (int first = 0; first < tangents.rows(); first += kFloatLanes) {
    std::array<std::array<Floats, kGroup>, kRings> counts{};
    const Floats along_x = load(&tangents(first, 0));
    const Floats along_y = load(&tangents(first, 1));
    for (int target = 0; target < bearings.x.cols(); ++target) {
      const Floats x = load(&bearings.x(first, target));
      const Floats y = load(&bearings.y(first, target));
      const Floats ahead = along_x * x + along_y * y;
      const Floats inward = along_x * y - along_y * x;
      // Eighths of a turn from the inward normal, measured round a diamond: from -4 to 4.
      const Floats size = abs(ahead) + abs(inward) + 1e-4F;
      const Floats aside = 2 - 2 * inward / size;
      const Floats angle = ahead < 0 ? -aside : aside;
      // A float's bits are its logarithm, exactly so at the powers of 2 where the rings are.
      const Floats distance =
          min(max(load(&bearings.distances(first, target)), floats(0.125F)), floats(2));
      const Floats ring =
          __builtin_convertvector(std::bit_cast<Ints>(distance) - (124 << 23), Floats) / (1 << 23);
      std::array<Floats, kGroup> sectors;
      for (int sector = 0; sector < kGroup; ++sector)
        sectors[sector] = tent(angle + 3.5F - static_cast<float>(sector));
      const Floats wrapped = max(aside - 3.5F, Floats{});
      sectors[0] += ahead < 0 ? 0.0F : wrapped;
      sectors[kGroup - 1] += ahead < 0 ? wrapped : 0.0F;
      for (int band = 0; band < kRings; ++band) {
        const Floats share = tent(ring - static_cast<float>(band));
        for (int sector = 0; sector < kGroup; ++sector)
          counts[band][sector] += share * sectors[sector];
      }
    }
    for (int bin = 0; bin < kRings * kGroup; ++bin)
      store(&features(first, bin), sqrt(counts[bin / kGroup][bin % kGroup]));
  }
  constexpr float kUsualGap = 3.0F;
  return features * (kUsualCost / kUsualGap / std::sqrt(static_cast<float>(bearings.x.cols())));
}

}  // namespace shapefit
