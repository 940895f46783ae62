#pragma once
// Inner-distance shape contexts (Ling and Jacobs, 2007): distances along the shortest paths that
// stay inside the shape, which a bent limb leaves as they were.

#include <Eigen/Core>
#include <array>
#include <bit>
#include <cmath>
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
  InnerPaths(const Loop& loop, bool solid)
      : loop_(loop), next_(rolled(loop, 1)), paths_(kCount * kCount) {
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

  [[nodiscard]] float length(int from, int to) const {
    return static_cast<float>(paths_[from * kCount + to] >> kStepBits) / kTicks;
  }
  [[nodiscard]] int first_step(int from, int to) const {
    return paths_[from * kCount + to] & kStepMask;
  }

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

  static int before(int point) { return point == 0 ? kCount - 1 : point - 1; }

  /// How far each point lies to the left of each edge.
  struct Sides {
    Eigen::ArrayXXf offsets;          // a column for each edge
    std::array<Bits, kCount> left{};  // for each point, a bit for each edge
    std::array<Bits, kCount> right{};
  };

  [[nodiscard]] Sides sides() const {
    Sides sides{.offsets = Eigen::ArrayXXf(kCount, kCount)};
    for (int word = 0; word < kCount / 32; ++word) {
      for (int first = 0; first < kCount; first += kFloatLanes) {
        Ints left{};
        Ints right{};
        for (int edge = 32 * word; edge < 32 * (word + 1); ++edge) {
          const Floats offset = units_(edge, 0) * (load(&loop_(first, 1)) - loop_(edge, 1)) -
                                units_(edge, 1) * (load(&loop_(first, 0)) - loop_(edge, 0));
          store(&sides.offsets(first, edge), offset);
          const auto bit = static_cast<int32_t>(1U << edge % 32);
          left |= (offset > kSlack) & bit;
          right |= (offset < -kSlack) & bit;
        }
        for (int lane = 0; lane < kFloatLanes; ++lane) {
          sides.left[first + lane][word] = left[lane];
          sides.right[first + lane][word] = right[lane];
        }
      }
    }
    return sides;
  }

  /// Which of the chords from one point to a lane's worth of others cross one of `edges`.
  [[nodiscard]] Ints crossing(const Sides& sides, int from, int first, const Bits& edges) const {
    const Floats x = load(&loop_(first, 0)) - loop_(from, 0);
    const Floats y = load(&loop_(first, 1)) - loop_(from, 1);
    const Floats base = x * loop_(from, 1) - y * loop_(from, 0);
    Ints crossed{};
    for (int word = 0; word < kCount / 32; ++word) {
      for (uint32_t bits = edges[word]; bits != 0; bits &= bits - 1) {
        const int edge = 32 * word + std::countr_zero(bits);
        const Floats beyond =
            load(&sides.offsets(first, edge)) * std::copysign(1.0F, sides.offsets(from, edge));
        const Floats straddle = (x * loop_(edge, 1) - y * loop_(edge, 0) - base) *
                                (x * next_(edge, 1) - y * next_(edge, 0) - base);
        crossed |= (beyond < -kSlack) & (straddle < 0);
      }
    }
    return crossed;
  }

  /// Sends each chord that leaves the shape round its edge instead, and lists the inward corners.
  void block_paths(const Eigen::ArrayXf& sizes, std::vector<int>& corners) {
    const Sides sides = this->sides();
    std::array<int32_t, kCount> convex;
    std::array<float, kCount + 1> along{};
    for (int point = 0; point < kCount; ++point) {
      along[point + 1] = along[point] + sizes[point];
      convex[point] = sides.offsets((point + 1) % kCount, before(point)) > kSlack ? -1 : 0;
      if (convex[point] == 0) corners.push_back(point);
    }
    const auto outward = [](Ints ahead, Ints behind, Ints is_convex) {
      return (ahead & behind) | ((ahead | behind) & is_convex);
    };
    for (int first = 0; first < kCount; first += kFloatLanes) {
      Bits any_left{};
      Bits any_right{};
      for (int to = first; to < first + kFloatLanes; ++to) {
        for (int word = 0; word < kCount / 32; ++word) {
          any_left[word] |= sides.left[to][word];
          any_right[word] |= sides.right[to][word];
        }
      }
      const Ints to = lane_numbers() + first;
      const Ints previous = to == 0 ? kCount - 1 : to - 1;
      for (int from = 0; from + 2 < first + kFloatLanes; ++from) {
        const Bits& right = sides.right[from];
        // Bit i of this is whether `from` is to the right of edge first + i - 1.
        const auto bits =
            static_cast<int32_t>(right[first / 32] >> first % 32 << 1 |
                                 (right[before(first) / 32] >> before(first) % 32 & 1));
        Ints blocked =
            outward(load(&sides.offsets(first, from)) < -kSlack,
                    load(&sides.offsets(first, before(from))) < -kSlack, convex[from] + Ints{}) |
            outward((bits >> lane_numbers() & 2) != 0, (bits >> lane_numbers() & 1) != 0,
                    load_as<Ints>(&convex[first]));
        if (lane_bits(~blocked) != 0) {
          Bits parting;  // the edges whose lines part `from` from any of the others
          for (int word = 0; word < kCount / 32; ++word)
            parting[word] =
                (sides.left[from][word] & any_right[word]) | (right[word] & any_left[word]);
          blocked |= crossing(sides, from, first, parting);
        }
        blocked &= to > from + 1;
        const Floats onward = load(&along[first]) - along[from];
        const Ints forwards = 2 * onward < along[kCount];
        const Ints length = packed(min(onward, along[kCount] - onward) + 0.1F);
        const Ints straight = load_as<Ints>(&path(from, first));
        store(&path(from, first),
              blocked ? length + (forwards ? from + 1 : before(from)) : straight);
        const Ints back = length + (forwards ? previous : to == kCount - 1 ? 0 : to + 1);
        for (uint32_t lanes = lane_bits(blocked); lanes != 0; lanes &= lanes - 1)
          path(first + std::countr_zero(lanes), from) = back[std::countr_zero(lanes)];
      }
    }
  }

  /// A step of Floyd and Warshall's. Shortest paths bend only at inward corners.
  void relax_through(int corner) {
    std::array<Ints, kCount / kFloatLanes> onward;
    for (int to = 0; to < kCount; to += kFloatLanes)
      onward[to / kFloatLanes] = load_as<Ints>(&path(corner, to)) & ~kStepMask;
    for (int from = 0; from < kCount; ++from) {
      int32_t* row = &path(from, 0);
      const int32_t reached = row[corner];
      for (int to = 0; to < kCount; to += kFloatLanes)
        store(row + to, min(load_as<Ints>(row + to), reached + onward[to / kFloatLanes]));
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
