#pragma once
// Aligns two loops in order by dynamic programming, from 16 starting points in vector lanes, and
// for the first loop's mirror image at the same time.
//
// With c the capped distance between two points' features and g = min(c + toll, cap),
//   D(i, j) = min(D(i-1, j-1) + 2c, D(i-1, j) + g, D(i, j-1) + g)
// within a band about the diagonal. A path may begin and end half-way to the next start.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/lanes.hpp"
#include "ordered/view.hpp"

namespace shapefit {

/// In quarters of the features' units, so that a lap of 128 points stays within 16 bits.
struct StepCosts {
  int toll;
  int cap;
};

struct Alignment {
  float cost = 0;             // for each point; 1 is usual for unrelated points
  std::vector<int> partners;  // the second loop's point for each of the first's, if asked for
};

/// Keeps its working memory between pairs.
class CyclicAligner {
 public:
  /// For the first loop as it is, and mirrored. The views must be of one kind.
  std::array<Alignment, 2> align(const View& first, const View& second, StepCosts steps,
                                 bool traced) {
    count_ = first.size();
    stride_ = count_ / kStarts;
    band_ = count_ * 15 / 100;
    steps_ = steps;
    row_mask_ = traced ? ~0 : 1;  // with no path to trace, two rows are enough
    costs_.resize(std::max<size_t>(costs_.size(), 4UL * count_ * count_));
    totals_.resize(std::max<size_t>(totals_.size(), (count_ + 1UL) * cells() * 2 * kStarts));
    places_.resize(count_ + cells());
    for (int at = 0, offset = 0, start = 0; at < std::ssize(places_); ++at) {
      places_[at] = offset * 4 * kStarts + start;
      if (++offset == stride_) offset = 0, start = (start + 1) % kStarts;
    }
    for (int cell = 0; cell < cells(); ++cell) {
      const int skipped = std::max(std::abs(cell - band_) - stride_ / 2, 0);
      std::fill_n(totals(0, cell), 2 * kStarts, skipped * steps.cap);
    }
    // Costs are a row ahead, so that their stores are done before they are loaded askew.
    fill_costs(first, second, 0);
    for (int row = 0; row < count_; ++row) {
      if (row + 1 < count_) fill_costs(first, second, row + 1);
      for (int lane = 0; lane < kStarts; lane += kShortLanes) advance(row, lane);
    }
    return {finish(first, false, traced), finish(first, true, traced)};
  }

 private:
  [[nodiscard]] int cells() const { return 2 * band_ + 1; }
  /// For each offset from a start: the 16 costs twice over, then the same for the mirror image.
  int16_t* costs(int row) { return &costs_[(row & row_mask_) * 4UL * count_]; }
  int16_t* totals(int row, int cell) {
    return &totals_[((row & row_mask_) * cells() + cell) * 2UL * kStarts];
  }
  /// Cell k of a row is the column row + k - band, counted from each lane's start.
  [[nodiscard]] int column_of(int row, int cell) const {
    return (row + count_ - band_) % count_ + cell;
  }

  void fill_costs(const View& first, const View& second, int row) {
    const int groups = first.groups();
    const std::array<const uint64_t*, 2> own{first.row(row, false), first.row(row, true)};
    const Shorts cap = shorts(steps_.cap);
    int16_t* out = costs(row);
    for (int offset = 0; offset < stride_; ++offset, out += 4 * kStarts) {
      for (int lane = 0; lane < kStarts; lane += kShortLanes) {
        std::array<std::array<Longs, 4>, 2> sums{};
        const uint64_t* others = second.columns(offset) + lane;
        for (int group = 0; group < groups; ++group, others += kStarts) {
          for (int part = 0; part < 4; ++part) {
            const auto other = load_as<Longs>(others + part * kLongLanes);
            for (int side = 0; side < 2; ++side)
              sums[side][part] += byte_distances(other, own[side][group] + Longs{});
          }
        }
        for (int side = 0; side < 2; ++side) {
          const auto& [a, b, c, d] = sums[side];
          const Shorts cost = min(std::bit_cast<Shorts>(a | b << 16 | c << 32 | d << 48) >> 2, cap);
          store(out + side * 2 * kStarts + lane, cost);
          store(out + side * 2 * kStarts + kStarts + lane, cost);
        }
      }
    }
  }

  void advance(int row, int lane) {
    const Shorts toll = shorts(steps_.toll);
    const Shorts cap = shorts(steps_.cap);
    const Shorts never = shorts(30000);
    const int* places = &places_[column_of(row, 0)];
    const int16_t* cost = costs(row) + lane;
    const int16_t* above = totals(row, 0) + lane;
    int16_t* out = totals(row + 1, 0) + lane;
    std::array<Shorts, 2> left{never, never};
    std::array<Shorts, 2> diagonal{load(above), load(above + kStarts)};
    const auto step = [&](int cell, bool last) {
      for (int side = 0; side < 2; ++side) {
        const Shorts up = last ? never : load(above + (2 * cell + 2 + side) * kStarts);
        const Shorts here = load(cost + places[cell] + side * 2 * kStarts);
        const Shorts gap = min(here + toll, cap);
        left[side] = min(min(diagonal[side] + here + here, up + gap), left[side] + gap);
        store(out + (2 * cell + side) * kStarts, left[side]);
        diagonal[side] = up;
      }
    };
    const int last = cells() - 1;
    for (int cell = 0; cell < last; ++cell) step(cell, false);
    step(last, true);
  }

  Alignment finish(const View& first, bool mirrored, bool traced) {
    const int side = mirrored ? kStarts : 0;
    // Of equal paths the one nearest the diagonal wins, and then the first start.
    int best = INT32_MAX;
    int cell = 0;
    int start = 0;
    for (int tried = 0; tried <= stride_; ++tried) {
      const int at = band_ + (tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2);
      const int16_t* ends = totals(count_, at) + side;
      const int16_t* least = std::min_element(ends, ends + kStarts);
      if (*least >= best) continue;
      best = *least;
      cell = at;
      start = static_cast<int>(least - ends);
    }
    Alignment alignment{
        .cost = static_cast<float>(best) * 2 / kUsualCost / static_cast<float>(count_),
        .partners = {}};
    alignment.partners.resize(traced ? count_ : 0);
    for (int row = traced ? count_ - 1 : -1; row >= 0;) {
      const int column = column_of(row, cell);
      const int cost = costs(row)[places_[column] + 2 * side + start];
      const int total = totals(row + 1, cell)[side + start];
      alignment.partners[mirrored ? first.mirror_of(row) : row] =
          (column + start * stride_) % count_;
      if (total == totals(row, cell)[side + start] + 2 * cost) {
        --row;
      } else if (cell + 1 < cells() && total == totals(row, cell + 1)[side + start] +
                                                    std::min(cost + steps_.toll, steps_.cap)) {
        --row;
        ++cell;
      } else {
        --cell;
      }
    }
    return alignment;
  }

  int count_ = 0;
  int stride_ = 0;
  int band_ = 0;
  int row_mask_ = 0;
  StepCosts steps_{};
  std::vector<int> places_;  // of each column's costs within a row's
  std::vector<int16_t, Eigen::aligned_allocator<int16_t>> costs_;
  std::vector<int16_t, Eigen::aligned_allocator<int16_t>> totals_;
};

}  // namespace shapefit
