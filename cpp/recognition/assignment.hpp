#pragma once
// The optimal assignment by shortest augmenting paths (Jonker and Volgenant), in 16-bit lanes.
//
// Scanning a row takes a few cycles, but finding the nearest column takes dozens. So each round
// scans every column within a band of the nearest, and a column that later gets nearer is scanned
// again. Prices stay within +-kMaxCost, and path lengths within 3 kMaxCost.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include "core/lanes.hpp"
#include "recognition/cost_matrix.hpp"

namespace shapefit {

class Assignment {
 public:
  explicit Assignment(int size)
      : size_(size), lanes_(kRows, size), row_of_(size), scans_(2UL * size) {}

  /// Returns the least total cost.
  [[gnu::flatten]] int solve(const CostMatrix& costs) {
    reduce(costs);
    std::ranges::fill(row_of_, -1);
    mark_padding(lanes_[kTaken], 0, kFar);
    // Neighbours on an outline want the same columns, so rows are taken far apart.
    int leap = size_ * 3 / 8;
    while (std::gcd(leap, size_) != 1) ++leap;
    for (int turn = 0; turn < size_; ++turn) augment(costs, search(costs, turn * leap % size_));
    int total = 0;
    for (int column = 0; column < size_; ++column) total += costs[row_of_[column]][column];
    return total;
  }

  [[nodiscard]] const std::vector<int>& row_of_column() const { return row_of_; }

 private:
  static constexpr int16_t kFar = std::numeric_limits<int16_t>::max();
  static constexpr int kBand = kMaxCost / 250;

  /// What is kept for each column.
  enum Row : uint8_t {
    kPrice,
    kTaken,     // kFar once it has a row, else 0
    kDistance,  // of the shortest path to it so far
    kScanned,   // its distance when its row was last scanned
    kRows,
  };

  /// A path through `row`, reached by way of `column`, arrives at j after offset + cost - price.
  struct Scan {
    int row;
    int column;
    int offset;
  };

  struct Search {
    int length;
    size_t scans;
  };

  void mark_padding(int16_t* row, int16_t real, int16_t padding) const {
    Shorts column{};
    for (int lane = 0; lane < kShortLanes; ++lane) column[lane] = static_cast<int16_t>(lane);
    for (int k = 0; k < lanes_.stride(); k += kShortLanes) {
      store(row + k, column < shorts(size_ - k) ? shorts(real) : shorts(padding));
    }
  }

  /// First prices: each column's least cost, after each row's least is taken off.
  void reduce(const CostMatrix& costs) {
    int16_t* price = lanes_[kPrice];
    int16_t* padding = lanes_[kTaken];
    mark_padding(price, kFar, 0);
    mark_padding(padding, 0, kFar);
    const int stride = costs.stride();
    for (int row = 0; row < size_; ++row) {
      const int16_t* cost = costs[row];
      Shorts least = shorts(kFar);
      for (int k = 0; k < stride; k += kShortLanes) {
        least = min(least, load(cost + k) | load(padding + k));
      }
      least = spread_least(least);
      for (int k = 0; k < stride; k += kShortLanes) {
        store(price + k, min(load(price + k), load(cost + k) - least));
      }
    }
  }

  /// Finds shortest paths from a free row, until one reaches a free column.
  Search search(const CostMatrix& costs, int start) {
    const int16_t* price = lanes_[kPrice];
    const int16_t* taken = lanes_[kTaken];
    int16_t* distance = lanes_[kDistance];
    int16_t* scanned = lanes_[kScanned];
    mark_padding(distance, kFar, kFar);
    mark_padding(scanned, kFar, -kFar);
    scans_[0] = {start, -1, 0};

    for (size_t first = 0, count = 1;;) {
      Shorts nearest_pending = shorts(kFar);
      Shorts nearest_free = shorts(kFar);
      for_each_strip(lanes_.stride(), [&](auto vectors, int column) {
        std::array<Shorts, vectors> least;
        least.fill(shorts(kFar));
        for (size_t scan = first; scan < count; ++scan) {
          const int16_t* cost = costs[scans_[scan].row] + column;
          const Shorts offset = shorts(scans_[scan].offset);
          for (int k = 0; k < vectors; ++k) {
            least[k] = min(least[k], load(cost + k * kShortLanes) + offset);
          }
        }
        for (int k = 0; k < vectors; ++k) {
          const int at = column + k * kShortLanes;
          const Shorts reach = min(load(distance + at), least[k] - load(price + at));
          store(distance + at, reach);
          nearest_free = min(nearest_free, max(reach, load(taken + at)));
          nearest_pending = min(nearest_pending, reach < load(scanned + at) ? reach : kFar);
        }
      });
      nearest_pending = spread_least(nearest_pending);
      nearest_free = spread_least(nearest_free);
      if (nearest_pending[0] >= nearest_free[0]) return {nearest_free[0], count};
      if (count + size_ > scans_.size()) scans_.resize(2 * scans_.size());
      first = count;
      count = queue_scans(costs, min(nearest_pending + shorts(kBand), nearest_free), count);
    }
  }

  /// Queues the row of each column that is nearer than `limit` and than when last scanned.
  size_t queue_scans(const CostMatrix& costs, Shorts limit, size_t count) {
    Scan* next = scans_.data() + count;
    const int16_t* price = lanes_[kPrice];
    const int16_t* distance = lanes_[kDistance];
    int16_t* scanned = lanes_[kScanned];
    for_each_strip(lanes_.stride(), [&](auto vectors, int first) {
      // Four vectors share a word of bits, since every loop over bits ends in a missed branch.
      std::array<uint64_t, (vectors + 3) / 4> words{};
      for (int k = 0; k < vectors; ++k) {
        const int at = first + k * kShortLanes;
        const Shorts due = load(distance + at) < min(limit, load(scanned + at));
        store(scanned + at, due ? load(distance + at) : load(scanned + at));
        words[k / 4] |= uint64_t{byte_bits(due) & 0x55555555U} << (k % 2 + k % 4 / 2 * 32);
      }
      for (int word = 0; word < (vectors + 3) / 4; ++word) {
        for (uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
          const int bit = std::countr_zero(bits);
          const int vector = 4 * word + (bit >> 5 << 1) + (bit & 1);
          const int column = first + vector * kShortLanes + ((bit & 31) >> 1);
          const int row = row_of_[column];
          *next++ = {row, column, distance[column] - costs[row][column] + price[column]};
        }
      }
    });
    return next - scans_.data();
  }

  /// Shifts the rows along the path that `search` found, and lowers the prices that it passed.
  void augment(const CostMatrix& costs, Search found) {
    const int length = found.length;
    int16_t* price = lanes_[kPrice];
    int16_t* distance = lanes_[kDistance];
    int column = 0;
    for (;; column += kShortLanes) {
      const Shorts free = max(load(distance + column), load(lanes_[kTaken] + column));
      const uint32_t bits = byte_bits(free == shorts(length));
      if (bits == 0) continue;
      column += std::countr_zero(bits) / 2;
      break;
    }
    lanes_[kTaken][column] = kFar;
    // A column's predecessor is the first scan that gives its distance.
    while (column >= 0) {
      const Scan* scan = scans_.data();
      while (costs[scan->row][column] - price[column] + scan->offset != distance[column]) ++scan;
      row_of_[column] = scan->row;
      column = scan->column;
    }
    for (size_t scan = 1; scan < found.scans; ++scan) {
      const int passed = scans_[scan].column;
      price[passed] = static_cast<int16_t>(price[passed] + std::min(distance[passed] - length, 0));
      distance[passed] = kFar;  // a column may have been scanned twice
    }
  }

  int size_;
  ShortRows lanes_;
  std::vector<int> row_of_;
  std::vector<Scan> scans_;
};

}  // namespace shapefit
