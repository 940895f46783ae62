#pragma once
// A figure in 256 bytes that depend neither on its starting point nor on a mirror, so that the sum
// of their differences from another's foretells the distance between the two.

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "ordered/figure.hpp"

namespace shapefit {

inline constexpr int kSignatureBytes = 256;
using Signature = std::array<uint8_t, kSignatureBytes>;

/// How a view enters the signature. The gains were fitted to rank near shapes as `fused` does.
struct SignaturePart {
  int pooled;  // how many neighbouring features make one channel
  int harmonics;
  float level;  // a little below any channel's mean
  float mean_gain;
  float gain;  // of the first harmonic
  float decay;
};

/// Two columns for each channel: the features ahead plus those behind, and less those behind. A
/// mirror reverses both along the loop and negates the second, which leaves these magnitudes alone.
inline Eigen::ArrayXXf spectra_of(const View& view, const SignaturePart& part) {
  const int count = view.size();
  const int harmonics = part.harmonics;
  const Eigen::ArrayXf angles =
      Eigen::ArrayXf::LinSpaced(count + 1, 0, 2 * std::numbers::pi_v<float>);
  const Eigen::ArrayXf cosines = angles.cos();
  Eigen::MatrixXf waves(count, 2 * harmonics);
  for (int harmonic = 0; harmonic < harmonics; ++harmonic) {
    for (int point = 0, phase = 0; point < count;
         ++point, phase += harmonic - (phase + harmonic < count ? 0 : count)) {
      waves(point, harmonic) = cosines[phase];
      waves(point, harmonics + harmonic) = cosines[std::abs(phase - count / 4)];
    }
  }
  const int pairs = view.groups() * kGroup / 2;
  Eigen::MatrixXf channels = Eigen::MatrixXf::Zero(count, 2 * pairs / part.pooled);
  for (int pair = 0; pair < pairs; ++pair) {
    const Eigen::Index channel = pair / part.pooled;
    for (int point = 0; point < count; ++point) {
      const float ahead = view.feature(point, feature_at(pair, false));
      const float behind = view.feature(point, feature_at(pair, true));
      channels(point, 2 * channel) += ahead + behind;
      channels(point, 2 * channel + 1) += 0.7F * (ahead - behind);
    }
  }
  const Eigen::ArrayXXf sums = waves.transpose().lazyProduct(channels) / count;
  return (sums.topRows(harmonics).square() + sums.bottomRows(harmonics).square()).sqrt();
}

/// The holes' size, and quantiles of how far their edges lie from the centre, the rim and each
/// other.
inline std::vector<float> hole_features(const Sketch& sketch) {
  std::vector<float> features(14);
  if (sketch.holes.rows() == 0) return features;
  const float weight = sketch.hole_share / std::hypot(sketch.hole_share, 0.03F);
  features[0] = features[1] = 200 * weight * std::sqrt(sketch.hole_share);
  const Points<2> some = every(sketch.holes, 2);
  std::array<Eigen::ArrayXf, 3> gaps{
      lengths(sketch.holes),
      squared_gaps(sketch.holes, every(sketch.loop, 4)).rowwise().minCoeff().sqrt(),
      squared_gaps(some, some).reshaped().sqrt()};
  for (int at = 2; Eigen::ArrayXf & values : gaps) {
    std::sort(values.begin(), values.end());
    for (const int twentieths : {1, 7, 13, 19})
      features[at++] = 150 * weight * values[values.size() * twentieths / 20];
  }
  return features;
}

/// Low harmonics come first: they differ most. An index stores this, so a change here needs a new
/// format version.
inline Signature signature_of(const Sketch& sketch) {
  constexpr int kSigned = 5;  // of the views
  constexpr std::array<SignaturePart, kSigned> kShares{{{4, 1, 985, 0.7F, 0.7F, 1.6F},
                                                        {2, 9, 0, 1.3F, 5, 0.7F},
                                                        {4, 2, 985, 0.7F, 0.6F, 1.4F},
                                                        {4, 6, 995, 1.3F, 1.9F, 1.4F},
                                                        {4, 5, 995, 1.1F, 1.3F, 1.4F}}};
  const Figure figure(sketch, (1 << kSigned) - 1);
  Signature signature{};
  int filled = 0;
  const auto append = [&](float value) {
    signature.at(filled++) = static_cast<uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
  };
  for (const float value : hole_features(sketch)) append(value);
  std::array<Eigen::ArrayXXf, kSigned> spectra;
  for (int view = 0; view < kSigned; ++view) {
    const SignaturePart& part = kShares[view];
    spectra[view] = spectra_of(figure.views[view], part);
    // Round a whole loop, as much lies ahead as behind.
    for (int column = 0; column < spectra[view].cols(); column += 2)
      append(part.mean_gain * (spectra[view](0, column) - part.level));
  }
  for (int harmonic = 1; harmonic < kShares[kInner].harmonics; ++harmonic) {
    for (int view = 0; view < kSigned; ++view) {
      if (harmonic >= kShares[view].harmonics) continue;
      const float gain =
          kShares[view].gain * std::pow(static_cast<float>(harmonic), -kShares[view].decay);
      for (const float magnitude : spectra[view].row(harmonic)) append(gain * magnitude);
    }
  }
  return signature;
}

}  // namespace shapefit
