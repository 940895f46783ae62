#pragma once
// Orders points along a Hilbert curve through their first two or three axes. Any run of the order
// is then compact, and every k-th point is an even sample.

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace shapefit {

/// The curve as an automaton (Hamilton, "Compact Hilbert indices"), reading six bits at a time.
template <unsigned Axes>
class HilbertCurve {
 public:
  static constexpr unsigned kLevels = 6 / Axes;
  static constexpr unsigned kBits = 5 * kLevels;

  HilbertCurve() {
    for (unsigned input = 0; input < steps_.size(); ++input) {
      unsigned entry = input >> 6 & kCorners;
      unsigned direction = input >> 6 >> Axes;
      unsigned digits = 0;
      for (unsigned level = kLevels; level-- > 0;) {
        const unsigned corner = input >> level * Axes & kCorners;
        const unsigned gray = rotated(corner ^ entry, Axes - (direction + 1) % Axes);
        const unsigned digit = gray ^ gray >> 1 ^ gray >> 2;
        const unsigned even = digit == 0 ? 0 : (digit - 1) & ~1U;
        entry ^= rotated(even ^ even >> 1, (direction + 1) % Axes);
        direction = (direction + 1 + (digit == 0 ? 0 : std::countr_one(even + 1))) % Axes;
        digits = digits << Axes | digit;
      }
      steps_[input] = static_cast<uint16_t>((direction << Axes | entry) << 6 | digits);
    }
  }

  /// 30 bits for each cell, from its coordinates of kBits bits, interleaved.
  template <size_t Count>
  [[nodiscard]] auto positions(const std::array<uint32_t, Count>& cells) const {
    std::array<uint32_t, Count> codes{};
    std::array<uint32_t, Count> steps{};
    for (unsigned chunk = 5; chunk-- > 0;) {
      for (size_t k = 0; k < Count; ++k)
        steps[k] = (steps[k] & ~63U) | (cells[k] >> 6 * chunk & 63);
      for (uint32_t& step : steps) step = steps_[step];
      for (size_t k = 0; k < Count; ++k) codes[k] = codes[k] << 6 | (steps[k] & 63);
    }
    return codes;
  }

  /// Puts bit k at k * Axes.
  static uint32_t spread(uint32_t bits) {
    constexpr std::array kMasks =
        Axes == 2 ? std::array{0x00ff00ffU, 0x0f0f0f0fU, 0x33333333U, 0x55555555U}
                  : std::array{0x030000ffU, 0x0300f00fU, 0x030c30c3U, 0x09249249U};
    for (unsigned k = 0; k < 4; ++k) bits = (bits | bits << (8 * (Axes - 1) >> k)) & kMasks[k];
    return bits;
  }

 private:
  static constexpr unsigned kCorners = (1U << Axes) - 1;

  static unsigned rotated(unsigned bits, unsigned left) {
    return (bits << left | bits >> (Axes - left)) & kCorners;
  }

  std::array<uint16_t, (Axes << Axes) * 64> steps_{};
};

/// Sorts by bits 32 to 61.
inline void radix_sort(std::vector<uint64_t>& keys) {
  if (keys.size() < 256) {
    std::ranges::sort(keys);
    return;
  }
  std::array<std::array<uint32_t, 1024>, 3> starts{};
  for (const uint64_t key : keys) {
    for (int pass = 0; pass < 3; ++pass) ++starts[pass][key >> (32 + 10 * pass) & 1023];
  }
  std::vector<uint64_t> sorted(keys.size());
  for (int pass = 0; pass < 3; ++pass) {
    std::exclusive_scan(starts[pass].begin(), starts[pass].end(), starts[pass].begin(), 0U);
    for (const uint64_t key : keys) sorted[starts[pass][key >> (32 + 10 * pass) & 1023]++] = key;
    keys.swap(sorted);
  }
}

/// Points that share a cell are sorted again in a box of their own, so a far outlier costs little.
/// The last ties go by coordinates: the result does not depend on the input's order.
template <unsigned Axes>
void hilbert_sort(std::span<int> order, const double* coordinates, size_t stride, int depth) {
  const auto point = [&](int index) { return std::span(coordinates + index * stride, stride); };
  if (order.size() <= 8 || depth == 0) {
    std::ranges::sort(order, [&](int a, int b) {
      return std::ranges::lexicographical_compare(point(a), point(b));
    });
    return;
  }
  // Two points at a time, since each bound is a chain of comparisons.
  using Corner = Eigen::Array<double, Axes, 1>;
  Corner low = Corner::Map(point(order.back()).data());
  Corner high = low;
  for (size_t at = 1; at < order.size(); at += 2) {
    const Corner first = Corner::Map(point(order[at - 1]).data());
    const Corner second = Corner::Map(point(order[at]).data());
    low = low.min(first.min(second));
    high = high.max(first.max(second));
  }
  const double extent = std::max((high - low).maxCoeff(), 1e-290);
  // An odd factor keeps the points of a regular grid off the cells' edges.
  const double scale = ((1U << HilbertCurve<Axes>::kBits) - 0.61803) / extent;

  static const HilbertCurve<Axes> curve;
  std::vector<uint64_t> keys(order.size());
  constexpr size_t kRun = 32;  // each step over a run is vectorised
  for (size_t first = 0; first < order.size(); first += kRun) {
    const size_t count = std::min(kRun, order.size() - first);
    std::array<std::array<uint32_t, kRun>, Axes> cells{};
    for (size_t k = 0; k < count; ++k) {
      for (unsigned axis = 0; axis < Axes; ++axis) {
        cells[axis][k] = static_cast<int>((point(order[first + k])[axis] - low[axis]) * scale);
      }
    }
    std::array<uint32_t, kRun> interleaved{};
    for (unsigned axis = 0; axis < Axes; ++axis) {
      for (size_t k = 0; k < kRun; ++k)
        interleaved[k] |= HilbertCurve<Axes>::spread(cells[axis][k]) << axis;
    }
    const std::array positions = curve.positions(interleaved);
    for (size_t k = 0; k < count; ++k) {
      keys[first + k] = uint64_t{positions[k]} << 32 | static_cast<uint32_t>(order[first + k]);
    }
  }
  radix_sort(keys);
  for (size_t first = 0, at = 0; at < keys.size(); ++at) {
    order[at] = static_cast<int>(keys[at] & 0xffffffff);
    if (at + 1 < keys.size() && keys[at + 1] >> 32 == keys[at] >> 32) continue;
    if (at > first) {
      hilbert_sort<Axes>(order.subspan(first, at + 1 - first), coordinates, stride, depth - 1);
    }
    first = at + 1;
  }
}

/// The indices of interleaved points, in the curve's order.
inline std::vector<int> hilbert_order(std::span<const double> coordinates, int axes) {
  std::vector<int> order(coordinates.size() / axes);
  std::iota(order.begin(), order.end(), 0);
  (axes == 2 ? hilbert_sort<2> : hilbert_sort<3>)(order, coordinates.data(), axes, 4);
  return order;
}

}  // namespace shapefit
