#pragma once
// One pair, from its cost matrix to the raw measures that the scores are made of.

#include <cstdint>
#include <vector>

#include "recognition/assignment.hpp"
#include "recognition/chi_square.hpp"
#include "recognition/correntropy.hpp"
#include "recognition/divergence_warp.hpp"
#include "recognition/symmetry.hpp"

namespace shapefit {

enum class Stage : uint8_t { kAssignment, kAffine, kWarp };

struct FitSettings {
  Stage last_stage;
  AffineSettings affine;
  WarpSettings warp;
  float score_width;
  bool detailed;  // whether to keep the warp's coefficients
};

/// Fields of the stages that were not reached are 0 or empty.
struct PairFit {
  float chi_square = 0;
  float affine_correntropy = 0;
  float warp_correntropy = 0;
  std::vector<int> partners;  // the template's point for each of the query's
  Eigen::VectorXf match_weights;
  Affine2 affine = Affine2::Zero();
  Points<2> controls;
  Points<2> warp_weights;
};

/// Fits one query to one template after another, and keeps its working memory between them.
class PairFitter {
 public:
  PairFitter(const ShapeContexts& query, const ChiSquareTable& table, const FitSettings& settings)
      : query_(&query),
        table_(&table),
        settings_(settings),
        costs_(query.size()),
        assignment_(query.size()) {}

  PairFit fit(const Crew& crew, const ShapeContexts& other, int condition) {
    PairFit fit;
    table_->fill(other, condition, costs_);
    fit.chi_square = table_->mean(assignment_.solve(costs_), costs_.size);
    fit.partners = assignment_.row_of_column();
    if (settings_.last_stage == Stage::kAssignment) return fit;

    const bool mirrored = (condition & 2) != 0;
    settle_symmetry(other, mirrored, fit);
    const Points<2> partners = other.points()(fit.partners, Eigen::all);
    fit.affine = fit_affine(query_->points(), partners, mirrored, settings_.affine);
    fit.controls = apply(fit.affine, query_->points());
    fit.match_weights = correntropy(fit.controls, partners, settings_.score_width);
    fit.affine_correntropy = fit.match_weights.mean();
    if (settings_.last_stage == Stage::kAffine) return fit;

    const BendingKernel kernel(fit.controls);
    const WarpFit warp =
        fit_warp(crew, kernel, fit.controls, Cloud(other.points()), settings_.warp);
    fit.match_weights = correntropy(warp.moved, partners, settings_.score_width);
    fit.warp_correntropy = fit.match_weights.mean();
    if (settings_.detailed) fit.warp_weights = kernel.with_affine_rows(warp.weights);
    return fit;
  }

 private:
  /// Matches that are cheap and yet disagree are a sign of symmetry. The preference fades out as
  /// they get dearer, so that the distance does not jump.
  void settle_symmetry(const ShapeContexts& other, bool mirrored, PairFit& fit) {
    constexpr float kCheap = 0.2F;
    if (fit.chi_square >= kCheap) return;
    const Eigen::ArrayXcf query = as_complex(query_->points(), mirrored);
    const Points<2> partners = other.points()(fit.partners, Eigen::all);
    const auto turn = disputed_turn(query, as_complex(partners), 0.9999F - fit.chi_square);
    if (!turn) return;
    prefer_near(query * *turn, other.points(), (kCheap - fit.chi_square) * kMaxCost, costs_);
    assignment_.solve(costs_);
    fit.partners = assignment_.row_of_column();
  }

  const ShapeContexts* query_;
  const ChiSquareTable* table_;
  FitSettings settings_;
  CostMatrix costs_;
  Assignment assignment_;
};

}  // namespace shapefit
