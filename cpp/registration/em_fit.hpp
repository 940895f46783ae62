#pragma once
// Expectation-maximisation, as in coherent point drift, with two changes. Each point has at most
// one partner and may have none, as in robust point matching: one Sinkhorn step an iteration keeps
//   P_ij = u_i K_ij v_j,   u = 1 / (1 + K v),   v = 1 / (1 + K' u),
// where K is the odds of a match. And the score is the log evidence, so that fits can be compared.

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>
#include <numbers>

#include "core/gauss_sums.hpp"
#include "registration/design.hpp"

namespace shapefit {

struct EmSettings {
  Suppleness suppleness;
  int iterations;
  double annealing;    // the width shrinks by at most this factor an iteration
  double first_width;  // it shrinks to this whatever the residuals are, and then follows them
  double least_width;
  double unmatched;  // the expected share of the smaller set that has no partner
  double caution;    // how much stiffer the prior is while the kernel is wide
};

class EmFit {
 public:
  EmFit(const Design& design, const Cloud& fixed, const Fit& start, const EmSettings& settings)
      : design_(&design),
        fixed_(&fixed),
        settings_(settings),
        count_(design.rows().rows() - design.landmarks().count()),
        parameters_(design.parameters_of(start)),
        prior_(design, parameters_, settings.suppleness),
        positions_(design.positions(parameters_)),
        moved_(positions_.topRows(count_).cast<float>().eval()),
        rows_(moved_),
        columns_(fixed),
        width_(std::max(start.width, settings.least_width)) {
    prior_.follow(parameters_);
  }

  Fit run(const Crew& crew) {
    u_ = uniform_weights(moved_, static_cast<float>(1 / std::sqrt(1 + odds())));
    v_ = uniform_weights(*fixed_, 1);
    for (int warm_up = 0; warm_up < 2; ++warm_up) expect(crew);
    bool settled = false;
    for (int iteration = 0; iteration < settings_.iterations && !settled; ++iteration) {
      settled = maximise();
      moved_.move_to(positions_.topRows(count_).cast<float>().eval());
      expect(crew);
    }
    Fit fit = design_->fit_of(parameters_);
    fit.width = width_;
    fit.matched = shares().sum();
    fit.score = evidence(fit.matched);
    fit.settled = settled;
    return fit;
  }

 private:
  /// K at distance 0. Points with no partner are spread evenly over a box of about the set's size.
  [[nodiscard]] double odds() const {
    const auto moving = static_cast<double>(count_);
    const double fixed = fixed_->count();
    const double pairs = (1 - settings_.unmatched) * std::min(moving, fixed);
    const double cells = 2.8 / (std::sqrt(2 * std::numbers::pi) * width_);
    return std::min(std::pow(cells, design_->axes()), 1e14) * pairs /
           ((moving - pairs) * (fixed - pairs));
  }

  void expect(const Crew& crew) {
    const GaussKernel kernel{.width = static_cast<float>(width_), .cutoff = 4};
    const auto peak = static_cast<float>(odds());
    gauss_sums<0>(crew, *fixed_, moved_, u_, kernel, columns_);
    v_.head(fixed_->count()) = (1 + peak * columns_.mass.head(fixed_->count()).array()).inverse();
    gauss_sums<2>(crew, moved_, *fixed_, v_, kernel, rows_);
    u_.head(count_) = (1 + peak * rows_.mass.head(count_).array()).inverse();
  }

  /// The chance that each moving point has a partner.
  [[nodiscard]] Eigen::VectorXd shares() const {
    return odds() * u_.head(count_).cwiseProduct(rows_.mass.head(count_)).cast<double>();
  }

  [[nodiscard]] Eigen::MatrixXd landmark_errors() const {
    return design_->landmarks().to - positions_.bottomRows(design_->landmarks().count());
  }

  /// Returns whether the fit has stopped changing.
  bool maximise() {
    const Eigen::VectorXd factors = odds() * u_.head(count_).cast<double>();
    Eigen::VectorXd weights =
        Eigen::VectorXd::Constant(positions_.rows(), Landmarks::weight(width_));
    Eigen::MatrixXd pull(positions_.rows(), positions_.cols());
    pull.bottomRows(pull.rows() - count_) = Landmarks::weight(width_) * landmark_errors();
    pull.topRows(count_) = factors.asDiagonal() * rows_.pull.topRows(count_).cast<double>();
    weights.head(count_) = shares();
    const double matched = weights.head(count_).sum();
    if (weights.sum() < 1e-3) {
      width_ *= 2;
      return false;
    }
    const double freedom = design_->turns_only() ? turn(weights, pull) : deform(weights, pull);

    const Eigen::MatrixXd before = std::exchange(positions_, design_->positions(parameters_));
    const Eigen::MatrixXd step = (positions_ - before).topRows(count_);
    const double travel = weights.head(count_).dot(step.rowwise().squaredNorm());
    const double residual = factors.dot(rows_.spread.head(count_).cast<double>()) -
                            2 * step.cwiseProduct(pull.topRows(count_)).sum() + travel;
    const double variance = std::max(residual, 0.0) / static_cast<double>(design_->axes()) /
                            std::max({matched - freedom, 0.2 * matched, 1e-3});
    // Once all points are as good as paired, there is nothing left to anneal.
    const bool paired =
        variance < 0.25 * width_ * width_ && matched > 0.97 * static_cast<double>(count_);
    const double fastest = paired ? 0.5 : settings_.annealing;
    forced_ = forced_ && width_ > settings_.first_width;
    const double slowest = forced_ ? settings_.annealing : 1.1;
    const double width = std::max(
        std::clamp(std::sqrt(variance) / width_, std::min(fastest, slowest), slowest) * width_,
        settings_.least_width);
    const double change = std::abs(width / std::exchange(width_, width) - 1);
    return change < 3e-3 && travel < 5e-4 * matched * width * width;
  }

  /// Weighted Procrustes. Like `deform`, it returns the degrees of freedom that an axis used.
  double turn(const Eigen::VectorXd& weights, const Eigen::MatrixXd& pull) {
    const Eigen::Index axes = design_->axes();
    const Eigen::MatrixXd gram = design_->gram(weights) / weights.sum();
    const Eigen::MatrixXd cross = gram * parameters_ + design_->gather(pull) / weights.sum();
    const Eigen::RowVectorXd from = gram.row(axes).head(axes);
    const Eigen::RowVectorXd to = cross.row(axes);
    // The old map breaks ties, as for points on one line.
    const Polar polar(
        cross.topRows(axes) - from.transpose() * to + 1e-12 * parameters_.topRows(axes),
        prior_.handedness());
    const double spread = gram.trace() - 1 - from.squaredNorm() + 1e-12;
    parameters_.topRows(axes) =
        prior_.allowed_scale(polar.stretches.sum() / spread) * polar.rotation();
    parameters_.row(axes) = to - from * parameters_.topRows(axes);
    return 2;
  }

  double deform(const Eigen::VectorXd& weights, const Eigen::MatrixXd& pull) {
    const double variance = width_ * width_;
    const Eigen::VectorXd stiffness =
        variance * (1 + settings_.caution * static_cast<double>(count_) * variance) *
        prior_.precision();
    Eigen::MatrixXd system = design_->gram(weights);
    system.diagonal() += stiffness;
    system.diagonal().array() += 1e-13 * system.trace();
    const Eigen::LLT<Eigen::MatrixXd> factors(system);
    const Eigen::MatrixXd force =
        design_->gather(pull) - stiffness.asDiagonal() * (parameters_ - prior_.mean());
    parameters_ += factors.solve(force);
    prior_.follow(parameters_);
    const Eigen::ArrayXd kept = stiffness.array() / factors.matrixLLT().diagonal().array().square();
    occam_ = -0.5 * static_cast<double>(design_->axes()) * kept.log().sum();
    return (1 - kept).sum();
  }

  [[nodiscard]] double evidence(double matched) const {
    const double matching = -u_.head(count_).array().log().sum() -
                            v_.head(fixed_->count()).array().log().sum() - matched;
    const double strays =
        landmark_errors().squaredNorm() / (2 * Landmarks::kTrust * Landmarks::kTrust);
    return matching - strays - (design_->turns_only() ? 0 : prior_.energy(parameters_) + occam_);
  }

  const Design* design_;
  const Cloud* fixed_;
  EmSettings settings_;
  Eigen::Index count_;
  Eigen::MatrixXd parameters_;
  Prior prior_;
  Eigen::MatrixXd positions_;
  Cloud moved_;
  GaussSums rows_;
  GaussSums columns_;
  Eigen::VectorXf u_;
  Eigen::VectorXf v_;
  double width_;
  bool forced_ = true;
  double occam_ = 0;
};

}  // namespace shapefit
