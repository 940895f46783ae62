#pragma once
// Inner-distance shape contexts (Ling and Jacobs, 2007): distances along the shortest paths that
// stay inside the shape, which a bent limb leaves as they were.

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <vector>

#include "core/lanes.hpp"
#include "ordered/loop.hpp"
#include "ordered/polar_histogram.hpp"

namespace shapefit {

inline constexpr int kInnerPoints = 96;

class InnerPaths {
 public:
  /// A shape that is not `solid`, such as a stroke, has no inside, and all its paths are straight.
  InnerPaths(const Loop& loop, bool solid) : loop_(loop), next_(rolled(loop, 1)), paths_(kCount * kCount) {
    const Points<2> edges = next_ - loop;
    const Eigen::ArrayXf sizes = lengths(edges);
    units_ = edges.array().colwise() / (sizes + 1e-9F);
    for (int from = 0; from < kCount; ++from) {
      for (int to = 0; to < kCount; to += kFloatLanes) {
        const Floats dx = load(&loop(to, 0)) - loop(from, 0);
        const Floats dy = load(&loop(to, 1)) - loop(from, 1);
        store(&path(from, to), packed(sqrt(dx * dx + dy * dy)) + lane_numbers() + to);
      }
    }
    if (!solid) return;
    std::vector<int> corners;
    block_paths(sizes, corners);
    for (const int corner : corners) relax_through(corner);
  }

  [[nodiscard]] float length(int from, int to) const { return static_cast<float>(paths_[from * kCount + to] >> kStepBits) / kTicks; }
  [[nodiscard]] int first_step(int from, int to) const { return paths_[from * kCount + to] & kStepMask; }

 private:
  static constexpr int kCount = kInnerPoints;
  // A path is one integer, with its length above its first step, so that one minimum keeps both.
  static constexpr int kStepBits = 7;
  static constexpr int kStepMask = (1 << kStepBits) - 1;
  static constexpr float kTicks = 16384;
  /// A point this near a line is on it, so that rounding does not hide a straight edge from itself.
  static constexpr float kSlack = 0.004F;

  using Bits = std::array<uint32_t, kCount / 32>;

  static Ints packed(Floats length) {
    // The toll on each step makes a straight path beat one through the points along it.
    return (__builtin_convertvector(min(length, floats(200)) * kTicks, Ints) + 4) << kStepBits;
  }

  int32_t& path(int from, int to) { return paths_[from * kCount + to]; }

  template <class Test>
  static Bits bits_where(Test test) {
    Bits bits{};
#pragma GCC unroll 24
    for (int at = 0; at < kCount; at += kFloatLanes) bits[at / 32] |= lane_bits(test(at)) << at % 32;
    return bits;
  }

  static bool holds(const Bits& bits, int at) { return (bits[at / 32] >> at % 32 & 1) != 0; }

  /// For each edge: how far `point` lies to its left.
  [[nodiscard]] Floats left_of_edges(int point, int at) const {
    return load(&units_(at, 0)) * (loop_(point, 1) - load(&loop_(at, 1))) - load(&units_(at, 1)) * (loop_(point, 0) - load(&loop_(at, 0)));
  }

  /// Whether the chord passes between the ends of any of `edges`.
  [[nodiscard]] bool crosses(int from, int to, const Bits& edges) const {
    const Eigen::RowVector2f chord = loop_.row(to) - loop_.row(from);
    const float offset = chord.x() * loop_(from, 1) - chord.y() * loop_(from, 0);
    const auto side = [&](const Points<2>& points, int at) { return chord.x() * load(&points(at, 1)) - chord.y() * load(&points(at, 0)) - offset; };
    for (int at = 0; at < kCount; at += kFloatLanes) {
      const uint32_t some = edges[at / 32] >> at % 32 & ((1U << kFloatLanes) - 1);
      if (some != 0 && (some & lane_bits(side(loop_, at) * side(next_, at) < 0)) != 0) return true;
    }
    return false;
  }

  /// Sends each chord that leaves the shape round its edge instead, and lists the inward corners.
  void block_paths(const Eigen::ArrayXf& sizes, std::vector<int>& corners) {
    std::array<Bits, kCount> left;
    std::array<Bits, kCount> right;
    std::array<bool, kCount> convex;
    std::array<float, kCount + 1> along{};
    for (int point = 0; point < kCount; ++point) {
      left[point] = bits_where([&](int at) { return left_of_edges(point, at) > kSlack; });
      right[point] = bits_where([&](int at) { return left_of_edges(point, at) < -kSlack; });
      along[point + 1] = along[point] + sizes[point];
    }
    const auto before = [](int point) { return point == 0 ? kCount - 1 : point - 1; };
    for (int point = 0; point < kCount; ++point) {
      convex[point] = holds(left[(point + 1) % kCount], before(point));
      if (!convex[point]) corners.push_back(point);
    }
    const auto leaves = [&](int from, int to) {
      const bool out_ahead = holds(right[to], from);
      const bool out_behind = holds(right[to], before(from));
      return convex[from] ? out_ahead || out_behind : out_ahead && out_behind;
    };
    for (int from = 0; from < kCount; ++from) {
      for (int to = from + 2; to < kCount; ++to) {
        Bits between;  // the edges whose lines part the two points
        for (size_t word = 0; word < between.size(); ++word)
          between[word] = (left[from][word] & right[to][word]) | (right[from][word] & left[to][word]);
        if (!leaves(from, to) && !leaves(to, from) && !crosses(from, to, between)) continue;
        const float onward = along[to] - along[from];
        const bool forwards = 2 * onward < along[kCount];
        const int32_t length = packed(floats(std::min(onward, along[kCount] - onward) + 0.1F))[0];
        path(from, to) = length + (forwards ? from + 1 : before(from));
        path(to, from) = length + (forwards ? to - 1 : (to + 1) % kCount);
      }
    }
  }

  /// A step of Floyd and Warshall's. Shortest paths bend only at inward corners.
  void relax_through(int corner) {
    std::array<Ints, kCount / kFloatLanes> onward;
    for (int to = 0; to < kCount; to += kFloatLanes) onward[to / kFloatLanes] = load_as<Ints>(&path(corner, to)) & ~kStepMask;
    for (int from = 0; from < kCount; ++from) {
      int32_t* row = &path(from, 0);
      const int32_t reached = row[corner];
      for (int to = 0; to < kCount; to += kFloatLanes) store(row + to, min(load_as<Ints>(row + to), reached + onward[to / kFloatLanes]));
    }
  }

  Loop loop_;
  Points<2> next_;
  Points<2> units_;
  std::vector<int32_t> paths_;
};

/// Each point sees every second other, which describes it as well as all of them do.
inline Features inner_contexts(const Loop& loop, bool solid) {
  const InnerPaths paths(loop, solid);
  Bearings bearings(kInnerPoints, kInnerPoints / 2);
  for (int target = 0; target < kInnerPoints / 2; ++target) {
    for (int from = 0; from < kInnerPoints; ++from) {
      const int to = 2 * target + 1 - from % 2;
      const int step = paths.first_step(from, to);
      bearings.distances(from, target) = paths.length(from, to);
      bearings.x(from, target) = loop(step, 0) - loop(from, 0);
      bearings.y(from, target) = loop(step, 1) - loop(from, 1);
    }
  }
  bearings.distances /= bearings.distances.mean();
  return polar_histograms(bearings, tangents_of(loop));
}

}  // namespace shapefit
