#pragma once
// The transforms that all methods share. Each moves the points to design * parameters, where a row
// of the design is [x, 1, modes(x)]. Only warps have modes. They are scaled so that the bending
// energy is the squared norm of their parameters.

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <vector>

#include "core/crew.hpp"
#include "registration/fit.hpp"
#include "transform/radial_basis.hpp"

namespace shapefit {

struct DesignSettings {
  Motion motion;
  Basis basis;
  double bend_width;
  int controls;
};

/// At most `count` distinct points, each the farthest from those before it.
inline Eigen::MatrixXd farthest_points(const Eigen::MatrixXd& points, int count) {
  std::vector<int> chosen;
  Eigen::ArrayXd apart = points.rowwise().squaredNorm();
  // Frames have a radius of 1, and a far outlier needs no control of its own.
  const Eigen::ArrayXd eligible = (apart < std::max(100.0, 2 * apart.minCoeff())).cast<double>();
  apart = (apart + 1) * eligible;
  for (int next = 0; std::ssize(chosen) < count && apart.maxCoeff(&next) > 1e-8;) {
    Eigen::ArrayXd squared = Eigen::ArrayXd::Zero(points.rows());
    for (int axis = 0; axis < points.cols(); ++axis) {
      squared += (points.col(axis).array() - points(next, axis)).square();
    }
    apart = chosen.empty() ? (squared * eligible).eval() : apart.min(squared).eval();
    chosen.push_back(next);
  }
  return points(chosen, Eigen::all);
}

inline Eigen::MatrixXd with_ones(const Eigen::MatrixXd& points) {
  Eigen::MatrixXd rows(points.rows(), points.cols() + 1);
  rows << points, Eigen::VectorXd::Ones(points.rows());
  return rows;
}

/// Solves system * x = right, for a positive definite system.
inline Eigen::MatrixXd solve(const Eigen::MatrixXd& system, const Eigen::MatrixXd& right) {
  return system.llt().solve(right);
}

/// The affine least-squares fit to any values is this times them. The ridge is for flat sets.
inline Eigen::MatrixXd affine_dual(const Eigen::MatrixXd& rows) {
  Eigen::MatrixXd gram = rows.transpose() * rows;
  gram.diagonal().array() += 1e-12 * gram.trace();
  return solve(gram, rows.transpose());
}

class Design {
 public:
  /// The rows are those of `points`, and then those of the landmarks.
  Design(const Eigen::MatrixXd& points, Landmarks landmarks, const DesignSettings& settings)
      : settings_(settings), landmarks_(std::move(landmarks)) {
    Eigen::MatrixXd all(points.rows() + landmarks_.count(), points.cols());
    all.topRows(points.rows()) = points;
    all.bottomRows(landmarks_.count()) = landmarks_.from;
    rows_ = with_ones(all);
    axes_ = points.cols();
    if (settings.motion == Motion::kWarp) add_modes(all / settings.bend_width);
  }

  [[nodiscard]] Motion motion() const { return settings_.motion; }
  [[nodiscard]] bool turns_only() const { return motion() <= Motion::kSimilarity; }
  [[nodiscard]] const Landmarks& landmarks() const { return landmarks_; }
  [[nodiscard]] const Eigen::MatrixXd& rows() const { return rows_; }
  [[nodiscard]] Eigen::Index axes() const { return axes_; }
  [[nodiscard]] Eigen::Index size() const { return rows_.cols(); }
  [[nodiscard]] Eigen::Index modes() const { return size() - axes_ - 1; }

  [[nodiscard]] Eigen::MatrixXd positions(const Eigen::MatrixXd& parameters) const {
    Eigen::MatrixXd moved(rows_.rows(), axes_);
    for (int axis = 0; axis < axes_; ++axis)
      moved.col(axis).noalias() = rows_ * parameters.col(axis);
    return moved;
  }

  /// design' * field
  [[nodiscard]] Eigen::MatrixXd gather(const Eigen::MatrixXd& field) const {
    Eigen::MatrixXd sums(size(), axes_);
    for (int axis = 0; axis < axes_; ++axis)
      sums.col(axis).noalias() = rows_.transpose() * field.col(axis);
    return sums;
  }

  /// design' * diag(weights) * design
  [[nodiscard]] Eigen::MatrixXd gram(const Eigen::VectorXd& weights) const {
    const Eigen::MatrixXd weighted = weights.asDiagonal() * rows_;
    Eigen::MatrixXd products(size(), size());
    if (size() < 8) return rows_.transpose().lazyProduct(weighted);
    products.triangularView<Eigen::Lower>() = rows_.transpose() * weighted;
    return products.selfadjointView<Eigen::Lower>();
  }

  /// The parameters that come nearest to a fit, which may have other modes or none.
  [[nodiscard]] Eigen::MatrixXd parameters_of(const Fit& fit) const {
    Eigen::MatrixXd parameters = Eigen::MatrixXd::Zero(size(), axes_);
    parameters.topRows(axes_ + 1) = fit.affine;
    if (!fit.bend) return parameters;
    Eigen::MatrixXd system = gram(Eigen::VectorXd::Ones(rows_.rows()));
    system.diagonal().array() += 1e-12 * system.trace();
    const Eigen::MatrixXd bent = fit.bend->displacement(rows_.leftCols(axes_) / fit.bend_width);
    return parameters + solve(system, gather(bent));
  }

  [[nodiscard]] Fit fit_of(const Eigen::MatrixXd& parameters) const {
    Fit fit;
    fit.affine = parameters.topRows(axes_ + 1);
    fit.bend_width = settings_.bend_width;
    if (modes() > 0) {
      fit.bend = Warp{settings_.basis, controls_, to_weights_ * parameters.bottomRows(modes())};
    }
    return fit;
  }

 private:
  void add_modes(const Eigen::MatrixXd& points) {
    controls_ = farthest_points(rows_.leftCols(axes_), settings_.controls) / settings_.bend_width;
    const Eigen::Index count = controls_.rows();
    // Weights lie in the null space of the affine part, where the kernel is positive definite.
    const Eigen::MatrixXd affine = with_ones(controls_);
    const Eigen::MatrixXd dual = affine_dual(affine);
    const auto project = [&](const Eigen::MatrixXd& columns) -> Eigen::MatrixXd {
      return columns - affine * (dual * columns);
    };
    Eigen::MatrixXd energy =
        project(project(basis_matrix(settings_.basis, controls_, controls_)).transpose()) +
        affine * dual;
    energy.diagonal().array() += 1e-10 * static_cast<double>(count);
    Eigen::MatrixXd unit = Eigen::MatrixXd::Identity(count, count);
    energy.llt().matrixU().solveInPlace(unit);
    const Eigen::MatrixXd weights = project(unit);

    // Each mode's affine trend over the points is taken out, so the affine stage is their best.
    const Eigen::MatrixXd values = basis_matrix(settings_.basis, points, controls_) * weights;
    const Eigen::MatrixXd trend = affine_dual(with_ones(points)) * values;
    to_weights_.resize(count + axes_ + 1, count);
    to_weights_ << weights, -trend;
    rows_.conservativeResize(Eigen::NoChange, axes_ + 1 + count);
    rows_.rightCols(count) = values - with_ones(points) * trend;
  }

  DesignSettings settings_;
  Landmarks landmarks_;
  Eigen::Index axes_;
  Eigen::MatrixXd rows_;
  Eigen::MatrixXd controls_;
  Eigen::MatrixXd to_weights_;
};

/// How far a fit is expected to stretch and to bend, as shares of its scale.
struct Suppleness {
  double stretch;
  double bend;
  bool anchored;  // whether that is measured from the start, and not from a plain turn
};

/// A Gaussian prior on the parameters, and the limits that keep a fit from collapsing or flipping.
class Prior {
 public:
  Prior(const Design& design, const Eigen::MatrixXd& start, Suppleness suppleness)
      : motion_(design.motion()),
        anchored_(suppleness.anchored),
        scale_(scale_of(start.topRows(design.axes()))),
        handedness_(handedness_of(start.topRows(design.axes()))),
        mean_(anchored_ ? start : Eigen::MatrixXd::Zero(start.rows(), start.cols())),
        precision_(
            Eigen::VectorXd::Constant(design.size(), std::pow(scale_ * suppleness.bend, -2))) {
    const Eigen::Index axes = design.axes();
    precision_.head(axes).setConstant(std::pow(scale_ * suppleness.stretch, -2));
    precision_[axes] = 1e-6;
    mean_.row(axes) = start.row(axes);
  }

  [[nodiscard]] const Eigen::VectorXd& precision() const { return precision_; }
  [[nodiscard]] const Eigen::MatrixXd& mean() const { return mean_; }
  [[nodiscard]] double handedness() const { return handedness_; }

  [[nodiscard]] double energy(const Eigen::MatrixXd& parameters) const {
    return precision_.dot((parameters - mean_).rowwise().squaredNorm()) / 2;
  }

  [[nodiscard]] double allowed_scale(double wanted) const {
    return motion_ == Motion::kRigid ? scale_ : std::clamp(wanted, scale_ / 3, scale_ * 3);
  }

  /// Brings the linear part within what the motion allows, and turns the mean along with it.
  void follow(Eigen::MatrixXd& parameters) {
    auto linear = parameters.topRows(parameters.cols());
    const Polar polar(linear, handedness_);
    const double scale = allowed_scale(polar.stretches.mean());
    if (motion_ <= Motion::kSimilarity) {
      linear = scale * polar.rotation();
    } else if (polar.stretches.minCoeff() < 0.02 * scale_) {
      linear = polar.at_least(0.02 * scale_);
    }
    if (!anchored_) mean_.topRows(parameters.cols()) = scale_ * polar.rotation();
  }

 private:
  Motion motion_;
  bool anchored_;
  double scale_;
  double handedness_;
  Eigen::MatrixXd mean_;
  Eigen::VectorXd precision_;
};

}  // namespace shapefit
