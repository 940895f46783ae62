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
      : loop_(std::move(loop)),
        groups_(static_cast<int>(features.cols()) / kGroup),
        words_(3UL * size() * groups_) {
    const int count = size();
    const int stride = count / kStarts;
    std::vector<uint64_t> words(count);
    for (int group = 0; group < groups_; ++group) {
      pack(features, group, words);
      for (int point = 0; point < count; ++point) {
        words_[point * groups_ + group] = words[point];
        words_[(count + mirror_of(point)) * groups_ + group] = __builtin_bswap64(words[point]);
      }
      for (int start = 0; start < kStarts; ++start) {
        // Four vectors of sums, shifted into one of 16-bit lanes, come out in the order of starts.
        const int lane = start % kShortLanes;
        uint64_t* column = &words_[2 * count * groups_ + group * kStarts + start - lane +
                                   lane % 4 * kLongLanes + lane / 4];
        for (int offset = 0; offset < stride; ++offset, column += groups_ * kStarts)
          *column = words[start * stride + offset];
      }
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(loop_.rows()); }
  [[nodiscard]] int groups() const { return groups_; }
  [[nodiscard]] const Loop& loop() const { return loop_; }
  [[nodiscard]] int mirror_of(int point) const { return point == 0 ? 0 : size() - point; }

  [[nodiscard]] float feature(int point, int place) const {
    return static_cast<float>(row(point, false)[place / kGroup] >> place % kGroup * 8 & 255);
  }
  /// One point's features, on the loop or on its mirror image.
  [[nodiscard]] const uint64_t* row(int point, bool mirrored) const {
    return &words_[((mirrored ? size() : 0) + point) * groups_];
  }
  /// Group by group, the features of the points that lie `offset` after each start.
  [[nodiscard]] const uint64_t* columns(int offset) const {
    return &words_[(2 * size() + offset * kStarts) * groups_];
  }

 private:
  /// One group's features as the bytes of a word for each point.
  static void pack(const Features& features, int group, std::vector<uint64_t>& words) {
    for (int first = 0; first < features.rows(); first += kFloatLanes) {
      std::array<Ints, 2> halves{};
      for (int byte = 0; byte < kGroup; ++byte) {
        const Floats value =
            min(max(load(&features(first, group * kGroup + byte)), Floats{}), floats(255));
        halves[byte / 4] |= __builtin_convertvector(value + 0.5F, Ints) << byte % 4 * 8;
      }
      for (int lane = 0; lane < kFloatLanes; ++lane)
        words[first + lane] =
            static_cast<uint32_t>(halves[0][lane]) | static_cast<uint64_t>(halves[1][lane]) << 32;
    }
  }

  Loop loop_;
  int groups_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace shapefit
