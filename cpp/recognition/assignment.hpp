#pragma once
// The optimal assignment by shortest augmenting paths (Jonker and Volgenant), in 16-bit lanes.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/lanes.hpp"
#include "recognition/cost_matrix.hpp"

namespace shapefit {

class Assignment {
 public:
  explicit Assignment(int size)
      : size_(size), lanes_(4, size), row_of_(size), column_of_(size), steps_(size + 1) {}

  /// Returns the least total cost.
  int solve(const CostMatrix& costs) {
    reduce_columns(costs);
    for (int row = 0; row < size_; ++row) {
      if (column_of_[row] < 0) augment(costs, row);
    }
    int total = 0;
    for (int row = 0; row < size_; ++row) total += costs[row][column_of_[row]];
    return total;
  }

  [[nodiscard]] const std::vector<int>& row_of_column() const { return row_of_; }

 private:
  static constexpr int16_t kFar = std::numeric_limits<int16_t>::max();
  struct Step {
    int row;
    int column;
    int distance;
    int offset;
  };

  void reduce_columns(const CostMatrix& costs) {
    std::ranges::fill(row_of_, -1);
    std::ranges::fill(column_of_, -1);
    for (int column = 0; column < costs.stride(); column += kShortLanes) {
      Shorts least = shorts(kFar);
      Shorts where{};
      for (int row = 0; row < size_; ++row) {
        const Shorts cost = load(costs[row] + column);
        where = cost < least ? shorts(row) : where;
        least = min(least, cost);
      }
      store(lanes_[0] + column, least);
      for (int lane = 0; lane < std::min(kShortLanes, size_ - column); ++lane) {
        if (column_of_[where[lane]] >= 0) continue;
        column_of_[where[lane]] = column + lane;
        row_of_[column + lane] = where[lane];
      }
    }
  }

  void augment(const CostMatrix& costs, int start) {
    int16_t* price = lanes_[0];
    int16_t* distance = lanes_[1];
    int16_t* floor = lanes_[2];
    const int stride = costs.stride();
    std::fill_n(distance, stride, kFar);
    std::fill_n(floor, size_, 0);
    std::fill(floor + size_, floor + stride, kFar);
    int count = 0;
    steps_[0] = {start, -1, 0, 0};
    int column = 0;
    int reached = 0;
    while (true) {
      const int16_t* row = costs[steps_[count].row];
      const Shorts offset = shorts(steps_[count].offset);
      Shorts least = shorts(kFar);
      for (int k = 0; k < stride; k += kShortLanes) {
        const Shorts d = max(min(load(distance + k), load(row + k) - load(price + k) + offset), load(floor + k));
        store(distance + k, d);
        least = min(least, d);
      }
      least = spread_least(least);
      reached = least[0];
      for (int k = 0;; k += kShortLanes) {
        const uint32_t bits = byte_bits(load(distance + k) == least);
        if (bits != 0) { column = k + std::countr_zero(bits) / 2; break; }
      }
      const int next = row_of_[column];
      if (next < 0) break;
      floor[column] = kFar;
      steps_[++count] = {next, column, reached, reached - costs[next][column] + price[column]};
    }
#ifdef STEPS
    STEPS += count + 1;
#endif
    int d = reached;
    for (int step = count;;) {
      int k = 0;
      while (costs[steps_[k].row][column] - price[column] + steps_[k].offset != d) ++k;
      row_of_[column] = steps_[k].row;
      column_of_[steps_[k].row] = column;
      if (k == 0) break;
      column = steps_[k].column;
      d = steps_[k].distance;
      (void)step;
    }
    for (int k = 1; k <= count; ++k) price[steps_[k].column] += steps_[k].distance - reached;
  }

  int size_;
  ShortRows lanes_;
  std::vector<int> row_of_;
  std::vector<int> column_of_;
  std::vector<Step> steps_;
};

}  // namespace shapefit
