#pragma once
// Brings each moving point to the curve or surface at its nearest fixed point, by Gauss-Newton
// steps with Gaussian weights. It is the limit of a mixture fit whose kernels are flat, so where
// the two sets were sampled has no effect on it. In 2-D and 3-D.

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/Geometry>
#include <vector>

#include "core/crew.hpp"
#include "registration/design.hpp"
#include "registration/surface_links.hpp"

namespace shapefit {

struct SurfaceSettings {
  Suppleness suppleness;
  int iterations;
  double annealing;
  double last_width;   // the width shrinks to this whatever the residuals are
  double least_width;  // and on to this as they allow
  double score_width;
  double tolerance;    // of a step, in widths
  double hover_reach;  // how far off the surface to look for points that hover; 0 for not at all
};

class SurfaceFit {
 public:
  SurfaceFit(const Design& design, const Sample& moving, const Sample& fixed, const Fit& start,
             const SurfaceSettings& settings)
      : design_(&design),
        moving_(&moving),
        fixed_(&fixed),
        settings_(settings),
        axes_(static_cast<int>(design.axes())),
        blocks_(moving.cloud.blocks()),
        parameters_(design.parameters_of(start)),
        prior_(design, parameters_, settings.suppleness),
        links_(blocks_ + (design.landmarks().count() + kFloatLanes - 1) / kFloatLanes),
        width_(start.width) {
    prior_.follow(parameters_);
    for (int block = 0; block < blocks_; ++block) {
      links_[block].real = lane_numbers() < moving.cloud.count() - block * kFloatLanes;
    }
    for_each_row(moving.cloud.count(), [&](int row, Links& links, int lane) {
      links.real[lane] = -1;
      links.set_metric(lane, Eigen::Matrix3f::Identity());
      for (int axis = 0; axis < axes_; ++axis) {
        links.target[axis][lane] =
            static_cast<float>(design.landmarks().to(row - moving.cloud.count(), axis));
      }
    });
  }

  Fit run(const Crew& crew) {
    place();
    bool settled = false;
    for (int iteration = 0; iteration < settings_.iterations && !settled; ++iteration) {
      connect(crew, width_);
      const Totals totals = weigh(width_);
      if (totals.weight < 1e-3) break;
      design_->turns_only() ? turn() : deform(crew);
      const double travel = std::sqrt(place() / totals.weight);
      const double goal =
          std::max(std::min(3 * std::sqrt(totals.residual / totals.weight), settings_.last_width),
                   settings_.least_width);
      settled = width_ <= 1.3 * goal && travel < settings_.tolerance * width_;
      width_ = std::min(width_, std::max(goal, settings_.annealing * width_));
    }
    connect(crew, 2 * settings_.score_width);
    const Totals totals = weigh(settings_.score_width);
    Fit fit = design_->fit_of(parameters_);
    fit.width = width_;
    fit.settled = settled;
    fit.matched = totals.matched;
    // Where a true pose brings the surfaces together they coincide, and where a false one does
    // they mostly cross.
    const double purity = totals.matched / (totals.facing + 1);
    fit.score = totals.matched / moving_->cloud.count() * purity / (1 + totals.strays);
    if (settings_.hover_reach > 0) {
      for (Links& links : links_) links.searched_at[0] = floats(1e15F);
      connect(crew, settings_.hover_reach / std::sqrt(7.0));
      for (const Links& links : links_)
        fit.hovering +=
            sum(links.hovering(along(0), static_cast<float>(6 * settings_.score_width)));
    }
    return fit;
  }

 private:
  struct Totals {
    double weight = 0;
    double matched = 0;   // the weight without the landmarks'
    double facing = 0;    // how many points lie on the surface or just off it
    double residual = 0;  // weighted squares
    double strays = 0;    // the landmarks' squared errors, in what can be tolerated
  };

  /// Visits the design's rows from `first` on.
  template <class Visit>
  void for_each_row(int first, Visit visit) {
    const int count = moving_->cloud.count();
    for (int row = first; row < design_->rows().rows(); ++row) {
      const int slot = row < count ? row : row - count + blocks_ * kFloatLanes;
      visit(row, links_[slot / kFloatLanes], slot % kFloatLanes);
    }
  }

  /// [x 1] map, for a block of the moving sample's points or normals.
  [[nodiscard]] Lanes3 mapped(const Eigen::MatrixXf& points, int block,
                              const Eigen::Matrix<float, 4, 3>& map) const {
    Lanes3 result{floats(map(3, 0)), floats(map(3, 1)), floats(map(3, 2))};
    for (int from = 0; from < axes_; ++from) {
      const Floats values = load(&points(block * kFloatLanes, from));
      for (int to = 0; to < 3; ++to) result[to] += values * map(from, to);
    }
    return result;
  }

  [[nodiscard]] Eigen::Matrix<float, 4, 3> affine() const {
    Eigen::Matrix<float, 4, 3> map = Eigen::Matrix<float, 4, 3>::Zero();
    for (int to = 0; to < axes_; ++to) {
      for (int from = 0; from <= axes_; ++from)
        map(from == axes_ ? 3 : from, to) = static_cast<float>(parameters_(from, to));
    }
    return map;
  }

  /// Moves the points, and returns the weighted sum of their squared steps.
  double place() {
    Floats travel{};
    const bool affine_only = design_->modes() == 0;
    const Eigen::Matrix<float, 4, 3> map = affine();
    for (int block = 0; affine_only && block < blocks_; ++block) {
      const Lanes3 before =
          std::exchange(links_[block].position, mapped(moving_->cloud.padded(), block, map));
      travel += links_[block].weight * Links::squared_gap(before, links_[block].position);
    }
    if (affine_only && design_->landmarks().count() == 0) return sum(travel);
    const Eigen::MatrixXf positions = design_->positions(parameters_).cast<float>();
    for_each_row(affine_only ? moving_->cloud.count() : 0, [&](int row, Links& links, int lane) {
      for (int axis = 0; axis < axes_; ++axis) {
        const float step = positions(row, axis) - links.position[axis][lane];
        travel[lane] += links.weight[lane] * step * step;
        links.position[axis][lane] = positions(row, axis);
      }
    });
    return sum(travel);
  }

  /// The variance of the weight's fall along the surface, where points are a spacing apart anyway.
  [[nodiscard]] float along(double width) const {
    return static_cast<float>(width * width) + 0.4F * fixed_->spacing * fixed_->spacing;
  }

  void connect(const Crew& crew, double width) {
    Eigen::Matrix<float, 4, 3> rotation =
        affine() / static_cast<float>(scale_of(parameters_.topRows(axes_)));
    rotation.row(3).setZero();
    const float reach = 7 * along(width);
    crew.for_each_run(blocks_, 512 / kFloatLanes, [&](int first, int last) {
      for (int block = first; block < last; ++block) {
        Links& links = links_[block];
        axes_ == 2 ? links.connect<2>(*fixed_, reach) : links.connect<3>(*fixed_, reach);
        if (moving_->normals.size() > 0) links.compare(mapped(moving_->normals, block, rotation));
      }
    });
  }

  Totals weigh(double width) {
    Floats matched{};
    Floats facing{};
    Floats residual{};
    for (int block = 0; block < blocks_; ++block) {
      Floats over;
      const Floats squared =
          links_[block].weigh(static_cast<float>(width * width), along(width), over);
      matched += links_[block].weight;
      residual += links_[block].weight * squared;
      facing += over;
    }
    Totals totals{.weight = sum(matched),
                  .matched = sum(matched),
                  .facing = sum(facing),
                  .residual = sum(residual)};
    for_each_row(moving_->cloud.count(), [&](int /*row*/, Links& links, int lane) {
      totals.weight += links.weight[lane] = static_cast<float>(Landmarks::weight(width));
      totals.strays +=
          in_lane(links.error(), lane).squaredNorm() / (25 * Landmarks::kTrust * Landmarks::kTrust);
    });
    return totals;
  }

  /// A little pull along the surface holds what the surface leaves free.
  [[nodiscard]] float roundness() const { return width_ > fixed_->spacing ? 0.03F : 0.001F; }

  /// The step is a turn, a shift and a growth about the moved centre.
  [[gnu::flatten]] void turn() {
    const Eigen::Vector3f centre = affine().row(3);
    std::array<std::array<Floats, 8>, 7> sums{};
    for (const Links& links : links_) {
      const Lanes3 p{links.position[0] - centre[0], links.position[1] - centre[1],
                     links.position[2] - centre[2]};
      // The step's effects on a point, paired with a force v on it.
      const auto effects = [&](const Lanes3& v) -> std::array<Floats, 7> {
        return {p[1] * v[2] - p[2] * v[1],
                p[2] * v[0] - p[0] * v[2],
                p[0] * v[1] - p[1] * v[0],
                v[0],
                v[1],
                v[2],
                dot(p, v)};
      };
      std::array<std::array<Floats, 7>, 3> by_axis;
      for (int a = 0; a < 3; ++a) {
        Lanes3 row;
        for (int b = 0; b < 3; ++b)
          row[b] = links.weight * (links.metric[Links::entry(a, b)] + (a == b ? roundness() : 0));
        by_axis[a] = effects(row);
      }
      const Lanes3 error = links.error();
      for (int i = 0; i < 7; ++i) {
        const Lanes3 force{by_axis[0][i], by_axis[1][i], by_axis[2][i]};
        const std::array<Floats, 7> row = effects(force);
        for (int j = 0; j <= i; ++j) sums[i][j] += row[j];
        sums[i][7] += dot(force, error);
      }
    }
    Eigen::Matrix<double, 7, 7> system = Eigen::Matrix<double, 7, 7>::Zero();
    Eigen::Matrix<double, 7, 1> step;
    for (int i = 0; i < 7; ++i) {
      for (int j = 0; j <= i; ++j) system(i, j) = sum(sums[i][j]);
      step[i] = sum(sums[i][7]);
    }
    system.diagonal().array() += 1e-6 * system.trace();
    // With a wide kernel, shrinking always seems to help.
    if (design_->motion() == Motion::kRigid ||
        width_ > 2 * std::max<double>(settings_.last_width, fixed_->spacing)) {
      system.row(6).head<6>().setZero();
      step[6] = 0;
    }
    advance(system.llt().solve(step));
  }

  [[gnu::noinline]] void advance(const Eigen::Matrix<double, 7, 1>& step) {
    Eigen::Matrix3d linear = Eigen::Matrix3d::Zero();
    linear.topLeftCorner(axes_, axes_) = parameters_.topRows(axes_);
    const double scale = linear.norm() / std::sqrt(axes_);
    linear *= prior_.allowed_scale(scale * std::exp(step[6])) / scale *
              Eigen::Quaterniond(2, step[0], step[1], step[2])
                  .normalized()
                  .toRotationMatrix()
                  .transpose();
    parameters_.topRows(axes_) = linear.topLeftCorner(axes_, axes_);
    parameters_.row(axes_) += step.segment(3, axes_).transpose();
  }

  void deform(const Crew& crew) {
    const Eigen::Index size = design_->size();
    Eigen::MatrixXd stiffness(design_->rows().rows(), 6);
    Eigen::MatrixXd pull(stiffness.rows(), axes_);
    for_each_row(0, [&](int row, Links& links, int lane) {
      const Eigen::Vector3f force = in_lane(links.weighed(links.error(), roundness()), lane);
      for (int a = 0; a < axes_; ++a) {
        pull(row, a) = links.weight[lane] * force[a];
        for (int b = 0; b <= a; ++b) {
          stiffness(row, Links::entry(a, b)) =
              links.weight[lane] *
              (links.metric[Links::entry(a, b)][lane] + (a == b ? roundness() : 0));
        }
      }
    });
    Eigen::MatrixXd system = Eigen::MatrixXd::Zero(axes_ * size, axes_ * size);
    crew.for_each(axes_ * axes_, [&](int block) {
      const int a = block / axes_;
      const int b = block % axes_;
      if (b <= a)
        system.block(a * size, b * size, size, size) =
            design_->gram(stiffness.col(Links::entry(a, b)));
    });
    const Eigen::VectorXd prior = width_ * width_ * prior_.precision();
    system.diagonal() += prior.replicate(axes_, 1);
    system.diagonal().array() += 1e-11 * system.trace();
    const Eigen::MatrixXd force =
        design_->gather(pull) - prior.asDiagonal() * (parameters_ - prior_.mean());
    parameters_ += solve(system, force.reshaped()).reshaped(size, axes_);
    prior_.follow(parameters_);
  }

  const Design* design_;
  const Sample* moving_;
  const Sample* fixed_;
  SurfaceSettings settings_;
  int axes_;
  int blocks_;  // of links for the points; those for the landmarks follow
  Eigen::MatrixXd parameters_;
  Prior prior_;
  std::vector<Links> links_;
  double width_;
};

}  // namespace shapefit
