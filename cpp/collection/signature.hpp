#pragma once
// A figure in 256 bytes that depend neither on its starting point nor on a mirror, so that the sum
// of their differences from another's foretells the distance between the two.

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "ordered/figure.hpp"

namespace shapefit {

inline constexpr int kSignatureBytes = 256;
using Signature = std::array<uint8_t, kSignatureBytes>;

/// For each group of features: their sum, and those ahead less those behind. A mirror reverses
/// both along the loop and negates the second, which leaves their spectra's magnitudes alone.
inline Eigen::ArrayXXf spectra_of(const View& view, int harmonics) {
  const int count = view.size();
  const Eigen::ArrayXf angles = Eigen::ArrayXf::LinSpaced(count + 1, 0, 2 * std::numbers::pi_v<float>);
  const Eigen::ArrayXf cosines = angles.cos();
  Eigen::MatrixXf waves(count, 2 * harmonics);
  for (int harmonic = 0; harmonic < harmonics; ++harmonic) {
    for (int point = 0; point < count; ++point) {
      waves(point, harmonic) = cosines[point * harmonic % count];
      waves(point, harmonics + harmonic) = cosines[(point * harmonic + count / 4) % count];
    }
  }
  Eigen::MatrixXf channels = Eigen::MatrixXf::Zero(count, 2L * view.groups());
  for (int point = 0; point < count; ++point) {
    for (Eigen::Index group = 0; group < view.groups(); ++group) {
      for (int feature = 0; feature < kGroup; ++feature) {
        const auto value = static_cast<float>(view.row(point, false)[group] >> 8 * feature & 255);
        channels(point, 2 * group) += value;
        channels(point, 2 * group + 1) += feature < kGroup / 2 ? value : -value;
      }
    }
  }
  const Eigen::ArrayXXf sums = waves.transpose().lazyProduct(channels) / count;
  return (sums.topRows(harmonics).square() + sums.bottomRows(harmonics).square()).sqrt();
}

/// Low harmonics come first: they differ most.
inline Signature signature_of(const Sketch& sketch) {
  struct Part {
    int harmonics;
    float gain;
    float level;  // a little below any group's mean sum
  };
  constexpr std::array<Part, kViews> kParts{{{12, 2, 960}, {4, 1, 0}, {8, 1.3F, 960}, {8, 1, 960}, {8, 1.5F, 960}}};
  const Figure figure(sketch, (1 << kViews) - 1);
  std::array<Eigen::ArrayXXf, kViews> spectra;
  for (int view = 0; view < kViews; ++view) {
    spectra[view] = spectra_of(figure.views[view], kParts[view].harmonics);
    spectra[view](0, Eigen::seq(0, Eigen::last, 2)) -= kParts[view].level;
    spectra[view] *= kParts[view].gain;
  }
  // The hull's mean lopsidedness says least, and gives way to the holes.
  spectra[kHull](0, Eigen::seq(1, Eigen::last, 2)) = 300 * std::sqrt(sketch.hole_share);
  Signature signature{};
  for (int harmonic = 0, at = 0; at < kSignatureBytes; ++harmonic) {
    for (const Eigen::ArrayXXf& spectrum : spectra) {
      if (harmonic >= spectrum.rows()) continue;
      for (const float value : spectrum.row(harmonic)) signature[at++] = static_cast<uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
    }
  }
  return signature;
}

}  // namespace shapefit
