#pragma once
// The cost matrices of equation 1, by table.
//
// With a the query's histogram and b the template's,
//   sum (a - b)^2 / (a + b)  =  sum a  +  sum over b > 0 of [(a - b)^2 / (a + b) - a].
// Counts are small integers, so the bracket is tabulated for each (bin, b) against all the query's
// points at once, and a template point adds up one row for each of its bins that is not empty.

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "core/lanes.hpp"
#include "recognition/cost_matrix.hpp"
#include "recognition/shape_context.hpp"

namespace shapefit {

inline constexpr int kConditions = 4;

class ChiSquareTable {
 public:
  /// Ready for any of `templates` under the conditions whose bits are set in `conditions`.
  ChiSquareTable(const ShapeContexts& query, std::span<const ShapeContexts> templates,
                 const BinLayout& layout, unsigned conditions)
      : size_(query.size()), scale_(kMaxCost / (2 * size_)), table_(0, 0) {
    std::vector<int> peaks(layout.bins());
    for (int bin = 0; bin < layout.bins(); ++bin) {
      int peak = 0;
      for (const ShapeContexts& other : templates) peak = std::max(peak, other.peak(bin));
      for (int condition = 0; condition < kConditions; ++condition) {
        int& needed = peaks[layout.under_condition(bin, condition)];
        if ((conditions >> condition & 1U) != 0) needed = std::max(needed, peak);
      }
    }
    std::vector<int> rows_before(layout.bins() + 1);
    std::partial_sum(peaks.begin(), peaks.end(), rows_before.begin() + 1);
    for (int condition = 0; condition < kConditions; ++condition) {
      for (int bin = 0; bin < layout.bins(); ++bin) {
        rows_before_[condition].push_back(rows_before[layout.under_condition(bin, condition)]);
      }
    }
    tabulate(query, rows_before);
  }

  /// Fills row j with the cost of the template's point j against each of the query's points.
  [[gnu::flatten]] void fill(const ShapeContexts& other, int condition, CostMatrix& costs) const {
    const int* rows_before = rows_before_[condition].data();
    for (int point = 0; point < size_; ++point) {
      for_each_strip(table_.stride(), [&](auto vectors, int column) {
        std::array<Shorts, vectors> sums;
        for (int k = 0; k < vectors; ++k) sums[k] = load(table_[0] + column + k * kShortLanes);
        for (const BinCount entry : other.histogram(point)) {
          const int16_t* row = table_[rows_before[entry.bin] + entry.count] + column;
          for (int k = 0; k < vectors; ++k) sums[k] += load(row + k * kShortLanes);
        }
        int16_t* to = costs[point] + column;
        for (int k = 0; k < vectors; ++k) store(to + k * kShortLanes, sums[k]);
      });
    }
  }

  /// The mean of `count` costs as a chi-square distance from 0 to 1.
  [[nodiscard]] float mean(int total, int count) const {
    return static_cast<float>(total) / static_cast<float>(2 * (size_ - 1) * scale_ * count);
  }

 private:
  void tabulate(const ShapeContexts& query, const std::vector<int>& rows_before) {
    const int bins = static_cast<int>(rows_before.size()) - 1;
    table_ = ShortRows(rows_before.back() + 1, size_);
    Eigen::MatrixXf counts = Eigen::MatrixXf::Zero(table_.stride(), bins);
    std::fill_n(table_[0], table_.stride(), 0);  // row 0 is sum a
    for (int point = 0; point < size_; ++point) {
      int total = 0;
      for (const BinCount entry : query.histogram(point)) {
        counts(point, entry.bin) = entry.count;
        total += entry.count;
      }
      table_[0][point] = static_cast<int16_t>(total * scale_);
    }
    const auto scale = static_cast<float>(scale_);
    for (int bin = 0; bin < bins; ++bin) {
      for (int row = rows_before[bin] + 1; row <= rows_before[bin + 1]; ++row) {
        const auto b = static_cast<float>(row - rows_before[bin]);
        for (int point = 0; point < table_.stride(); point += kFloatLanes) {
          const Floats a = load(&counts(point, bin));
          const Ints cost =
              __builtin_convertvector(scale * (a - b) * (a - b) / (a + b) + 0.5F, Ints) -
              __builtin_convertvector(scale * a, Ints);
          store(table_[row] + point, __builtin_convertvector(cost, HalfShorts));
        }
      }
    }
  }

  int size_;
  int scale_;  // table units for each count
  ShortRows table_;
  std::array<std::vector<int>, kConditions> rows_before_;
};

/// The paper's quick estimate of a condition: each query point takes its cheapest partner, and
/// the cheaper half of those are added up.
inline int greedy_half_cost(const CostMatrix& costs) {
  ShortRows least(1, costs.size);
  for (int column = 0; column < costs.stride(); column += kShortLanes) {
    Shorts lanes = load(costs[0] + column);
    for (int row = 1; row < costs.size; ++row) lanes = min(lanes, load(costs[row] + column));
    store(least[0] + column, lanes);
  }
  int16_t* half = least[0] + costs.size / 2;
  std::nth_element(least[0], half, least[0] + costs.size);
  return std::accumulate(least[0], half, 0);
}

}  // namespace shapefit
