#pragma once
// A square looks the same from four sides, so its cheapest assignment mixes four poses, and no one
// map fits it. Such an assignment is solved again, with a small preference for one of the poses.

#include <Eigen/Core>
#include <complex>
#include <optional>

#include "core/cloud.hpp"
#include "recognition/cost_matrix.hpp"

namespace shapefit {

inline Eigen::ArrayXcf as_complex(const Points<2>& points, bool mirrored = false) {
  Eigen::ArrayXcf numbers(points.rows());
  numbers.real() = points.col(0);
  numbers.imag() = mirrored ? (-points.col(1)).eval() : points.col(1);
  return numbers;
}

/// The turn about the centre that most matches agree on. Empty if the mean cosine between them
/// and their mean is at least `agreement`.
inline std::optional<std::complex<float>> disputed_turn(const Eigen::ArrayXcf& from,
                                                        const Eigen::ArrayXcf& to,
                                                        float agreement) {
  const Eigen::ArrayXcf votes = to * from.conjugate();
  const Eigen::ArrayXf sizes = votes.abs2().sqrt();
  if (std::abs(votes.sum()) >= agreement * sizes.sum()) return std::nullopt;
  std::optional<std::complex<float>> best;
  float most = 0;
  for (Eigen::Index vote = 0; vote < votes.size(); vote += 4) {
    if (sizes[vote] == 0) continue;
    const std::complex<float> turn = votes[vote] / sizes[vote];
    const float support =
        (votes.real() * turn.real() + votes.imag() * turn.imag() - 0.9F * sizes).max(0).sum();
    if (support <= most) continue;
    most = support;
    best = turn;
  }
  return best;
}

/// Adds up to `greatest` to each cost, as the query's point and the template's lie farther apart.
inline void prefer_near(const Eigen::ArrayXcf& query, const Points<2>& other, float greatest,
                        CostMatrix& costs) {
  const Eigen::ArrayXf x = query.real();
  const Eigen::ArrayXf y = query.imag();
  Eigen::ArrayXf apart(costs.size);
  for (int row = 0; row < costs.size; ++row) {
    apart = ((x - other(row, 0)).square() + (y - other(row, 1)).square()).min(1).sqrt();
    int16_t* cost = costs[row];
    for (int column = 0; column < costs.size; ++column) {
      const int raised = cost[column] + static_cast<int>(greatest * apart[column]);
      cost[column] = static_cast<int16_t>(std::min(raised, kMaxCost));
    }
  }
}

}  // namespace shapefit
