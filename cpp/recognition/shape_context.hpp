#pragma once
// Log-polar histograms of an outline, seen from each of its points (section 2 of the paper).

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include "core/cloud.hpp"
#include "core/lanes.hpp"

namespace shapefit {

struct BinLayout {
  int rings;
  int sectors;  // even, so that half a turn maps sectors onto sectors
  float inner_radius;
  float outer_radius;

  [[nodiscard]] int bins() const { return rings * sectors; }
  bool operator==(const BinLayout&) const = default;

  /// Where a bin goes under a condition of equation 2: bit 0 reverses the tangent, bit 1 flips.
  [[nodiscard]] int under_condition(int bin, int condition) const {
    int sector = bin % sectors;
    if ((condition & 2) != 0) sector = sectors - 1 - sector;
    if ((condition & 1) != 0) sector = (sector + sectors / 2) % sectors;
    return bin - bin % sectors + sector;
  }
};

/// About two bins in three are empty, so a histogram lists only the others.
struct BinCount {
  uint16_t bin;
  uint16_t count;
};

class ShapeContexts {
 public:
  ShapeContexts() = default;

  ShapeContexts(const Points<2>& points, const Points<2>& tangents, const BinLayout& layout)
      : points_(points), peaks_(layout.bins()) {
    Points<2> padded = Points<2>::Zero(round_up(size(), kFloatLanes), 2);
    padded.topRows(size()) = points;
    const Edges edges(layout);
    std::vector<int32_t> bins(padded.rows());
    std::vector<uint16_t> counts(layout.bins() + 1);  // the last takes what lies out of reach
    entries_.resize(static_cast<size_t>(size()) * std::min(size(), layout.bins()) + 1);
    int used = 0;
    for (int centre = 0; centre < size(); ++centre) {
      for (int row = 0; row < padded.rows(); row += kFloatLanes) {
        const Floats dx = load(&padded(row, 0)) - points(centre, 0);
        const Floats dy = load(&padded(row, 1)) - points(centre, 1);
        const float tx = tangents(centre, 0);
        const float ty = tangents(centre, 1);
        store(&bins[row], edges.bins_of(tx * dx + ty * dy, tx * dy - ty * dx));
      }
      bins[centre] = layout.bins();
      std::ranges::fill(counts, 0);
      for (int other = 0; other < size(); ++other) ++counts[bins[other]];
      for (int bin = 0; bin < layout.bins(); ++bin) {
        entries_[used] = {static_cast<uint16_t>(bin), counts[bin]};
        used += counts[bin] != 0 ? 1 : 0;
        peaks_[bin] = std::max(peaks_[bin], counts[bin]);
      }
      starts_.push_back(used);
    }
    entries_.resize(used);
    entries_.shrink_to_fit();
  }

  [[nodiscard]] int size() const { return static_cast<int>(points_.rows()); }
  [[nodiscard]] const Points<2>& points() const { return points_; }
  /// The greatest count that any point has in a bin.
  [[nodiscard]] int peak(int bin) const { return peaks_[bin]; }
  [[nodiscard]] std::span<const BinCount> histogram(int point) const {
    return {entries_.data() + starts_[point], entries_.data() + starts_[point + 1]};
  }

 private:
  /// Straight edges and right angles put points exactly on sector boundaries. This margin, in
  /// radians, keeps rounding from choosing their side.
  static constexpr float kMargin = 1e-4F;

  struct Edges {
    BinLayout layout;
    std::vector<float> radii;
    std::vector<float> cosines;

    explicit Edges(const BinLayout& bins) : layout(bins) {
      const float span = layout.outer_radius / layout.inner_radius;
      for (int ring = 0; ring + 1 < layout.rings; ++ring) {
        const float share = static_cast<float>(ring) / static_cast<float>(layout.rings - 1);
        radii.push_back(layout.inner_radius * std::pow(span, share));
      }
      const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(layout.sectors);
      for (int sector = 1; sector < layout.sectors / 2; ++sector) {
        cosines.push_back(std::cos(step * static_cast<float>(sector) + kMargin));
      }
    }

    [[nodiscard]] Ints bins_of(Floats along, Floats across) const {
      const Floats radius = sqrt(along * along + across * across);
      Ints ring{};
      Ints sector{};
      for (const float edge : radii) ring -= radius >= edge;
      for (const float cosine : cosines) sector -= along < cosine * radius;
      sector = across < -kMargin * radius ? layout.sectors - 1 - sector : sector;
      return radius < layout.outer_radius ? ring * layout.sectors + sector : layout.bins();
    }
  };

  Points<2> points_;
  std::vector<BinCount> entries_;
  std::vector<int> starts_{0};
  std::vector<uint16_t> peaks_;
};

}  // namespace shapefit
