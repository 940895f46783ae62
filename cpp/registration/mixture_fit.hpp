#pragma once
// Jian and Vemuri's costs at one kernel width. With G(A, B) the weighted mean of the kernel over
// all pairs, Z the moved set and S the fixed one, and both scaled so that a perfect fit gives 0:
//   L2                  (G(Z, Z) - 2 G(Z, S) + G(S, S)) / G(S, S)
//   kernel correlation  1 - G(Z, S)^2 / (G(Z, Z) G(S, S))

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/LU>

#include "core/gauss_sums.hpp"
#include "core/lbfgs.hpp"
#include "registration/design.hpp"

namespace shapefit {

struct MixtureSettings {
  Suppleness suppleness;
  int iterations;
  bool correlation;
  double lambda;  // the prior's weight
};

/// The cost as a function of variables that are 0 at the start, and in which a step of 1 moves the
/// points by about one kernel width.
class MixtureCost {
 public:
  MixtureCost(const Crew& crew, const Design& design, const Cloud& fixed, const Fit& start,
              const MixtureSettings& settings)
      : crew_(&crew),
        design_(&design),
        fixed_(&fixed),
        settings_(settings),
        count_(design.rows().rows() - design.landmarks().count()),
        kernel_{.width = static_cast<float>(start.width), .cutoff = 4.5F},
        start_(design.parameters_of(start)),
        prior_(design, start_, settings.suppleness),
        moved_(design.positions(start_).topRows(count_).cast<float>().eval()),
        cross_(moved_),
        self_(moved_) {
    prior_.follow(start_);
    fixed_overlap_ = even_out(fixed, fixed_weights_);
    start_overlap_ = even_out(moved_, weights_);
    if (design.turns_only()) return;
    Eigen::VectorXd weights = Eigen::VectorXd::Constant(design.rows().rows(), landmark_weight());
    weights.head(count_) = weights_.head(count_).cast<double>() / (start.width * start.width);
    Eigen::MatrixXd hessian = design.gram(weights);
    hessian.diagonal() += settings.lambda * prior_.precision();
    hessian.diagonal().array() += 1e-13 * hessian.trace();
    scaling_.compute(hessian);
  }

  [[nodiscard]] Eigen::Index variables() const {
    const Eigen::Index axes = design_->axes();
    return design_->turns_only() ? axes * (axes + 1) / 2 + 1 : start_.size();
  }

  [[nodiscard]] Slope slope(const Eigen::VectorXd& at) {
    const Eigen::MatrixXd parameters = parameters_at(at);
    const Eigen::MatrixXd positions = design_->positions(parameters);
    moved_.move_to(positions.topRows(count_).cast<float>().eval());
    const Eigen::VectorXd weights = weights_.head(count_).cast<double>();
    const auto overlap = [&](const Cloud& other, const Eigen::VectorXf& masses, GaussSums& sums) {
      gauss_sums<1>(*crew_, moved_, other, masses, kernel_, sums);
      return weights.dot(sums.mass.head(count_).cast<double>());
    };
    const bool rigid = design_->motion() == Motion::kRigid;  // G(Z, Z) is then constant
    const double cross = overlap(*fixed_, fixed_weights_, cross_);
    const double self = rigid ? start_overlap_ : overlap(moved_, weights_, self_);
    distance_ = settings_.correlation ? 1 - cross * cross / (self * fixed_overlap_)
                                      : (self - 2 * cross) / fixed_overlap_ + 1;

    // Both costs have the gradient 2 ratio (ratio pull(Z) - pull(S)) / G(S, S) width^2.
    const double ratio = settings_.correlation ? cross / self : 1;
    Eigen::MatrixXd pull = -cross_.pull.topRows(count_).cast<double>();
    if (!rigid) pull += ratio * self_.pull.topRows(count_).cast<double>();
    const Eigen::MatrixXd errors =
        positions.bottomRows(positions.rows() - count_) - design_->landmarks().to;
    Eigen::MatrixXd field(positions.rows(), positions.cols());
    field.topRows(count_) =
        2 * ratio / (fixed_overlap_ * kernel_.width * kernel_.width) * weights.asDiagonal() * pull;
    field.bottomRows(errors.rows()) = landmark_weight() * errors;
    const double cost = distance_ + landmark_weight() * errors.squaredNorm() / 2;

    Eigen::MatrixXd gradient = design_->gather(field);
    if (design_->turns_only()) return {cost, turn_gradient(at, parameters, gradient)};
    gradient += settings_.lambda * prior_.precision().asDiagonal() * (parameters - prior_.mean());
    scaling_.matrixL().solveInPlace(gradient);
    return {cost + settings_.lambda * prior_.energy(parameters), gradient.reshaped()};
  }

  Fit minimum() {
    const Minimum found = minimise([&](const Eigen::VectorXd& at) { return slope(at); },
                                   variables(), settings_.iterations, 3e-3);
    static_cast<void>(slope(found.at));
    Eigen::MatrixXd parameters = parameters_at(found.at);
    prior_.follow(parameters);
    Fit fit = design_->fit_of(parameters);
    fit.width = kernel_.width;
    fit.score = -std::max(distance_, 0.0);
    fit.settled = found.settled;
    return fit;
  }

 private:
  /// Weighs points by the inverse of their density, against unequal sampling. Returns G(A, A).
  double even_out(const Cloud& cloud, Eigen::VectorXf& weights) const {
    GaussSums sums(cloud);
    weights = uniform_weights(cloud, 1);
    gauss_sums<0>(*crew_, cloud, cloud, weights, {kernel_.width / 2, 3}, sums);
    weights.array() /= sums.mass.array();
    weights /= weights.sum();
    gauss_sums<0>(*crew_, cloud, cloud, weights, kernel_, sums);
    return weights.cast<double>().dot(sums.mass.cast<double>());
  }

  [[nodiscard]] double landmark_weight() const {
    return Landmarks::weight(kernel_.width) /
           (static_cast<double>(count_) * kernel_.width * kernel_.width);
  }

  [[nodiscard]] double turn_unit() const {
    return kernel_.width / scale_of(start_.topRows(design_->axes()));
  }

  /// I - S, for Cayley's rotation (I - S)^-1 (I + S) = 2 (I - S)^-1 - I.
  [[nodiscard]] Eigen::MatrixXd cayley(const Eigen::VectorXd& at) const {
    const Eigen::Index axes = design_->axes();
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Identity(axes, axes);
    for (Eigen::Index i = 0, k = axes + 1; i < axes; ++i) {
      for (Eigen::Index j = 0; j < i; ++j)
        matrix(i, j) = -(matrix(j, i) = at[k++] * turn_unit() / 2);
    }
    return matrix;
  }

  [[nodiscard]] double growth(const Eigen::VectorXd& at) const {
    return design_->motion() == Motion::kRigid ? 1 : std::exp(at[design_->axes()] * turn_unit());
  }

  /// A turn's variables are the shift, the log of the growth, and S.
  [[nodiscard]] Eigen::MatrixXd parameters_at(const Eigen::VectorXd& at) const {
    const Eigen::Index axes = design_->axes();
    if (!design_->turns_only()) {
      Eigen::MatrixXd step = at.reshaped(design_->size(), axes);
      scaling_.matrixU().solveInPlace(step);
      return start_ + step;
    }
    const Eigen::MatrixXd rotation =
        2 * cayley(at).inverse() - Eigen::MatrixXd::Identity(axes, axes);
    Eigen::MatrixXd parameters = start_;
    parameters.topRows(axes) = growth(at) * start_.topRows(axes).lazyProduct(rotation);
    parameters.row(axes) += kernel_.width * at.head(axes).transpose();
    return parameters;
  }

  [[nodiscard]] Eigen::VectorXd turn_gradient(const Eigen::VectorXd& at,
                                              const Eigen::MatrixXd& parameters,
                                              const Eigen::MatrixXd& gradient) const {
    const Eigen::Index axes = design_->axes();
    Eigen::VectorXd slopes = Eigen::VectorXd::Zero(variables());
    slopes.head(axes) = kernel_.width * gradient.row(axes);
    if (design_->motion() == Motion::kSimilarity) {
      slopes[axes] = turn_unit() * gradient.cwiseProduct(parameters).topRows(axes).sum();
    }
    // dR = 2 (I - S)^-1 dS (I - S)^-1
    const Eigen::MatrixXd back = cayley(at).inverse().transpose();
    const Eigen::MatrixXd by_rotation =
        start_.topRows(axes).transpose().lazyProduct(gradient.topRows(axes));
    const Eigen::MatrixXd by_skew = growth(at) * turn_unit() * back * by_rotation * back;
    for (Eigen::Index i = 0, k = axes + 1; i < axes; ++i) {
      for (Eigen::Index j = 0; j < i; ++j) slopes[k++] = by_skew(i, j) - by_skew(j, i);
    }
    return slopes;
  }

  const Crew* crew_;
  const Design* design_;
  const Cloud* fixed_;
  MixtureSettings settings_;
  Eigen::Index count_;
  GaussKernel kernel_;
  Eigen::MatrixXd start_;
  Prior prior_;
  Cloud moved_;
  GaussSums cross_;
  GaussSums self_;
  Eigen::VectorXf weights_;
  Eigen::VectorXf fixed_weights_;
  double start_overlap_;
  double fixed_overlap_;
  double distance_ = 0;
  Eigen::LLT<Eigen::MatrixXd> scaling_;
};

}  // namespace shapefit
