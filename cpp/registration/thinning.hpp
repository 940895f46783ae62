#pragma once
// Even samples of two sets: one point for each cell of a common size. This is what keeps unequal
// sampling from biasing a fit.

#include <Eigen/Core>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "registration/local_shape.hpp"
#include "registration/sample.hpp"

namespace shapefit {

/// The mean of each cell's points. Cells far emptier than the usual one hold only outliers.
inline Eigen::MatrixXf cell_means(const Cloud& cloud, float cell) {
  const int bits = static_cast<int>(std::bit_width(2U * cloud.count()));
  std::vector<int> slots(size_t{1} << bits, -1);
  std::vector<uint64_t> keys;
  std::vector<int> counts;
  std::vector<int> cell_of(cloud.count());
  // Shifted so that no cell's edge lies on a plane of symmetry.
  const Eigen::ArrayXXi cells =
      (cloud.points().array() / cell + 0.37F).floor().max(-1e6F).min(1e6F).cast<int>();
  for (int row = 0; row < cloud.count(); ++row) {
    uint64_t key = 0;
    for (int axis = 0; axis < cloud.axes(); ++axis) {
      key = (key + static_cast<uint64_t>(cells(row, axis) + (1 << 20))) * 0x9e3779b97f4a7c15;
    }
    size_t slot = key >> (64 - bits);
    while (slots[slot] >= 0 && keys[slots[slot]] != key) slot = (slot + 1) & (slots.size() - 1);
    if (slots[slot] < 0) {
      slots[slot] = static_cast<int>(keys.size());
      keys.push_back(key);
      counts.push_back(0);
    }
    ++counts[cell_of[row] = slots[slot]];
  }
  Eigen::MatrixXf means = Eigen::MatrixXf::Zero(std::ssize(keys), cloud.axes());
  for (int axis = 0; axis < cloud.axes(); ++axis) {
    for (int row = 0; row < cloud.count(); ++row)
      means(cell_of[row], axis) += cloud.padded()(row, axis);
  }
  means.array().colwise() /= Eigen::ArrayXi::Map(counts.data(), means.rows()).cast<float>();

  std::vector<int> probes = spread_indices(cloud.count(), 127);
  for (int& probe : probes) probe = counts[cell_of[probe]];
  const int usual = median(probes);
  std::vector<int> kept;
  for (int row = 0; row < means.rows(); ++row) {
    if (10 * counts[row] >= usual) kept.push_back(row);
  }
  return means(kept, Eigen::all);
}

/// About the size of the cells of which a set fills `count`.
inline float cell_for(const Sample& set, int count) {
  const int run = std::max(set.cloud.count() / count, 1);
  std::vector<float> lengths{set.spacing};
  for (const int row : spread_indices(set.cloud.count() - run, 127)) {
    lengths.push_back((set.cloud.padded().row(row + run) - set.cloud.padded().row(row)).norm());
  }
  return std::max(median(lengths), set.spacing);
}

inline void add_metrics(Sample& sample, const Cloud& source, float radius) {
  sample.normals.setZero(sample.cloud.padded().rows(), 3);
  for (int row = 0; row < sample.cloud.count(); ++row) {
    sample.metrics.push_back(source.axes() == 2
                                 ? local_metric<2>(source, sample.cloud.point<2>(row), radius)
                                 : local_metric<3>(source, sample.cloud.point<3>(row), radius));
    sample.normals.row(row) = normal_of(sample.metrics.back());
  }
}

struct Thinning {
  float scale;  // of the moving set's frame in the fixed one's
  int count;    // wanted for the smaller set; the larger may get kLargerBy times as many
  bool keep;    // whether sets that are small enough keep their own points
  bool metrics;
};

inline std::array<Sample, 2> thin_pair(const Sample& moving, const Sample& fixed, Thinning wanted) {
  constexpr int kLargerBy = 6;
  constexpr int kPerCell = 12;  // more points than this hardly move a cell's mean
  const std::array sets{&moving, &fixed};
  const std::array scales{wanted.scale, 1.0F};
  std::array<Sample, 2> thinned;
  if (wanted.keep && std::max(moving.cloud.count(), fixed.cloud.count()) <= wanted.count) {
    for (const int side : {0, 1}) {
      thinned[side] = sets[side]->subset(wanted.count);
      if (wanted.metrics) add_metrics(thinned[side], sets[side]->cloud, 2 * sets[side]->spacing);
    }
    return thinned;
  }

  const std::array own{cell_for(moving, wanted.count) * wanted.scale,
                       cell_for(fixed, wanted.count)};
  const float least = 1.2F * std::max(moving.spacing * wanted.scale, fixed.spacing);
  float cell = std::max({std::min(own[0], own[1]), std::max(own[0], own[1]) / kLargerBy, least});
  std::array<Cloud, 2> sources;
  for (const int side : {0, 1}) {
    const float share = std::clamp(own[side] * own[side] / (cell * cell), 1.0F, 1.0F * kLargerBy);
    const auto most = static_cast<int>(share * static_cast<float>(kPerCell * wanted.count));
    sources[side] =
        Cloud(sets[side]
                  ->cloud.padded()(spread_indices(sets[side]->cloud.count(), most), Eigen::all)
                  .eval());
  }
  std::array<Eigen::MatrixXf, 2> means;
  for (int round = 0;; ++round) {
    for (const int side : {0, 1}) means[side] = cell_means(sources[side], cell / scales[side]);
    const auto fewer = static_cast<float>(std::min(means[0].rows(), means[1].rows()));
    const auto more = static_cast<float>(std::max(means[0].rows(), means[1].rows()));
    const float excess = std::max(fewer, more / kLargerBy) / static_cast<float>(wanted.count);
    if (round == 12 || (excess < 1.25F && (excess > 0.75F || cell <= least || round > 2))) break;
    cell =
        std::max(cell * std::pow(excess, 1 / (static_cast<float>(fixed.cloud.axes()) - 1)), least);
  }
  for (const int side : {0, 1}) {
    thinned[side].cloud = Cloud(means[side]);
    thinned[side].spacing = cell / scales[side];
    if (wanted.metrics) add_metrics(thinned[side], sources[side], 1.2F * thinned[side].spacing);
  }
  if (wanted.metrics) thinned[1].grid = NearestGrid(thinned[1].cloud, cell);
  return thinned;
}

}  // namespace shapefit
