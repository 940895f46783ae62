#pragma once
// One way of looking at a shape: a loop, with a row of features for each of its points.

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <vector>

#include "core/lanes.hpp"
#include "ordered/loop.hpp"

namespace shapefit {

/// Values from 0 to 255, in groups. A mirror reverses each group, and the order of the points.
using Features = Eigen::ArrayXXf;
inline constexpr int kGroup = 8;
/// Features are scaled so that unrelated points differ by about this much in all.
inline constexpr float kUsualCost = 300;
/// The alignment tries this many starting points side by side. A loop has a multiple of it.
inline constexpr int kStarts = 16;

/// The place of the `index`th feature that looks ahead, or of its twin that looks behind.
constexpr int feature_at(int index, bool behind) {
  const int within = index % (kGroup / 2);
  return index / (kGroup / 2) * kGroup + (behind ? kGroup - 1 - within : within);
}

class View {
 public:
  View() = default;
  View(Loop loop, const Features& features)
      : loop_(std::move(loop)), groups_(static_cast<int>(features.cols()) / kGroup), words_(3UL * size() * groups_) {
    const int count = size();
    const int stride = count / kStarts;
    const Eigen::ArrayXXi bytes = (features.max(0).min(255) + 0.5F).cast<int>();
    for (int group = 0; group < groups_; ++group) {
      for (int point = 0; point < count; ++point) {
        uint64_t word = 0;
        for (int byte = 0; byte < kGroup; ++byte) word |= static_cast<uint64_t>(bytes(point, group * kGroup + byte)) << 8 * byte;
        words_[point * groups_ + group] = word;
        words_[(count + mirror_of(point)) * groups_ + group] = __builtin_bswap64(word);
        // Four vectors of sums, shifted into one of 16-bit lanes, come out in the order of starts.
        const int start = point / stride;
        const int lane = start % kShortLanes;
        words_[2 * count * groups_ + (point % stride * groups_ + group) * kStarts + start - lane + lane % 4 * kLongLanes + lane / 4] = word;
      }
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(loop_.rows()); }
  [[nodiscard]] int groups() const { return groups_; }
  [[nodiscard]] const Loop& loop() const { return loop_; }
  [[nodiscard]] int mirror_of(int point) const { return point == 0 ? 0 : size() - point; }

  /// One point's features, on the loop or on its mirror image.
  [[nodiscard]] const uint64_t* row(int point, bool mirrored) const { return &words_[((mirrored ? size() : 0) + point) * groups_]; }
  /// Group by group, the features of the points that lie `offset` after each start.
  [[nodiscard]] const uint64_t* columns(int offset) const { return &words_[(2 * size() + offset * kStarts) * groups_]; }

 private:
  Loop loop_;
  int groups_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace shapefit
