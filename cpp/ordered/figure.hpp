#pragma once
// A shape in all its views, and the raw measures of how two such figures differ.

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <utility>

#include "ordered/interior.hpp"
#include "ordered/views.hpp"
#include "recognition/correntropy.hpp"

namespace shapefit {

/// Each view's cost, and then three more.
enum Measure : uint8_t {
  kOutline,
  kInner,
  kCorrentropy = kViews,
  kHoles,  // the share of the holes' edges that has no counterpart
  kParts,  // a cost that owes nothing to the bridges between parts, if both have several
  kMeasures
};
using Measures = std::array<float, kMeasures>;

struct Figure {
  std::array<View, kViews> views;  // those that were not asked for are empty
  Interior holes;
  Interior parts;
  std::pair<float, uint32_t> rank;  // orders a pair, so that it is measured in one way only

  Figure() = default;

  /// `wanted` has a bit for each measure.
  Figure(const Sketch& sketch, unsigned wanted) {
    const auto wants = [&](int measure) { return (wanted >> measure & 1) != 0; };
    const Loop plain = every(sketch.loop, 4);
    rank = {lengths(rolled(plain, 1) - plain).sum(), sketch.checksum};
    Subject subject(sketch);
    for (int view = 0; view < kViews; ++view) {
      if (wants(view)) views[view] = kViewKinds[view].of(subject);
    }
    if (wants(kHoles) && sketch.holes.rows() > 0)
      holes = Interior(every(sketch.loop, 6), sketch.holes);
    if (wants(kParts) && sketch.edges.rows() > 0)
      parts = Interior(points_round(convex_hull(sketch.loop), 64), sketch.edges);
  }
};

/// Matched points of two figures, and the affine map from the first's to the second's.
struct FigureFit {
  Points<2> from;
  Points<2> to;
  Eigen::VectorXf weights;
  Affine2 affine = Affine2::Zero();
};

class FigureMatcher {
 public:
  /// For the shapes as they are, and with one mirrored. Their order has no effect.
  std::array<Measures, 2> measure(const Figure& one, const Figure& other, unsigned wanted) {
    const bool swapped = other.rank < one.rank;
    const Figure& first = swapped ? other : one;
    const Figure& second = swapped ? one : other;
    std::array<Measures, 2> measures{};
    for (int view = 0; view < kViews; ++view) {
      if ((wanted >> view & 1) == 0) continue;
      const bool fitted = view == kInner && (wanted >> kCorrentropy & 1) != 0;
      const auto alignments =
          aligner_.align(first.views[view], second.views[view], kViewKinds[view].steps, fitted);
      for (int side = 0; side < 2; ++side) {
        measures[side][view] = alignments[side].cost;
        if (fitted)
          measures[side][kCorrentropy] = fit_matches(first.views[view], second.views[view],
                                                     alignments[side], side == 1, kQuickFit)
                                             .weights.mean();
      }
    }
    if (first.holes.empty() != second.holes.empty()) measures[0][kHoles] = measures[1][kHoles] = 1;
    const auto compare = [&](const Interior& a, const Interior& b, Measure measure,
                             float rim_weight) {
      if (a.empty() || b.empty()) return;
      const auto alignments = aligner_.align(a.rim, b.rim, kHeightSteps, true);
      for (int side = 0; side < 2; ++side) {
        const Affine2 map =
            fit_matches(a.rim, b.rim, alignments[side], side == 1, kQuickFit).affine;
        measures[side][measure] = std::hypot(rim_weight * alignments[side].cost,
                                             unmatched(apply(map, a.points), a, b, kWidth));
      }
    };
    compare(first.holes, second.holes, kHoles, 0);
    compare(first.parts, second.parts, kParts, 1);
    return measures;
  }

  /// For the query as it is, and mirrored: by the view whose matches one affine map explains best.
  /// Holes come first, where both have some.
  std::array<FigureFit, 2> fit(const Figure& query, const Figure& other) {
    std::array<FigureFit, 2> best;
    std::array<float, 2> most{-1, -1};
    const auto consider = [&](const View& from, const View& to, StepCosts steps, float preference) {
      if (from.size() == 0 || to.size() == 0) return;
      const auto alignments = aligner_.align(from, to, steps, true);
      for (int side = 0; side < 2; ++side) {
        FigureFit fit = fit_matches(from, to, alignments[side], side == 1, kFullFit);
        if (fit.weights.mean() + preference <= most[side]) continue;
        most[side] = fit.weights.mean() + preference;
        best[side] = std::move(fit);
      }
    };
    consider(query.holes.rim, other.holes.rim, kHeightSteps, 0.1F);
    consider(query.parts.rim, other.parts.rim, kHeightSteps, 0);
    for (const int view : {kOutline, kInner})
      consider(query.views[view], other.views[view], kViewKinds[view].steps, 0);
    return best;
  }

 private:
  static constexpr float kWidth = 0.1F;
  static constexpr AffineSettings kFullFit{
      .width = 0.7F, .annealing = 0.8F, .annealing_iterations = 10, .iterations = 20};
  static constexpr AffineSettings kQuickFit{
      .width = 0.7F, .annealing = 0.55F, .annealing_iterations = 3, .iterations = 4};

  static FigureFit fit_matches(const View& first, const View& second, const Alignment& alignment,
                               bool mirrored, const AffineSettings& settings) {
    FigureFit fit{
        .from = first.loop(), .to = second.loop()(alignment.partners, Eigen::all), .weights = {}};
    fit.affine = fit_affine(fit.from, fit.to, mirrored, settings);
    fit.weights = correntropy(apply(fit.affine, fit.from), fit.to, kWidth);
    return fit;
  }

  CyclicAligner aligner_;
};

}  // namespace shapefit
