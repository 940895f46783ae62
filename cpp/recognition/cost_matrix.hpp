#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/lanes.hpp"

namespace shapefit {

/// Rows of 16-bit integers, each padded to whole vectors.
class ShortRows {
 public:
  ShortRows(int rows, int columns)
      : stride_(round_up(columns, kShortLanes)), data_(static_cast<Eigen::Index>(rows) * stride_) {}

  [[nodiscard]] int stride() const { return stride_; }
  int16_t* operator[](int row) { return data_.data() + static_cast<ptrdiff_t>(row) * stride_; }
  const int16_t* operator[](int row) const {
    return data_.data() + static_cast<ptrdiff_t>(row) * stride_;
  }
  void fill(int16_t value) { data_.setConstant(value); }

 private:
  int stride_;
  Eigen::Matrix<int16_t, Eigen::Dynamic, 1> data_;  // aligned, and not zeroed
};

/// Covers a row in strips, calling `visit(vectors, first column)`. The number of vectors is a
/// compile-time constant, so that a strip's sums stay in registers. In AVX2, 130 points are one.
template <class Visit>
[[gnu::always_inline, gnu::flatten]] inline void for_each_strip(int stride, Visit visit) {
  int column = 0;
  const auto strips_of = [&](auto vectors) {
    for (; column + vectors * kShortLanes <= stride; column += vectors * kShortLanes) {
      visit(vectors, column);
    }
  };
  strips_of(std::integral_constant<int, 9>());
  strips_of(std::integral_constant<int, 4>());
  strips_of(std::integral_constant<int, 1>());
}

/// The greatest cost. The assignment adds up to three, and must stay within 16 bits.
inline constexpr int kMaxCost = 10000;

/// A square matrix of costs from 0 to kMaxCost. The padding holds any such cost.
struct CostMatrix : ShortRows {
  explicit CostMatrix(int points) : ShortRows(points, points), size(points) {}
  int size;
};

}  // namespace shapefit
