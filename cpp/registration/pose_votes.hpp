#pragma once
// Poses by point-pair-feature voting (Drost and others, 2010), for normals of unknown sign. Two
// pairs of oriented points with the same distance and angles vote for the pose that joins them.

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <algorithm>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <vector>

#include "core/crew.hpp"
#include "registration/local_shape.hpp"
#include "registration/sample.hpp"

namespace shapefit {

/// atan2 in 256ths of a turn, within one of them.
inline Ints turn_of(Floats y, Floats x) {
  const Floats ax = max(x, -x);
  const Floats ay = max(y, -y);
  const Floats ratio = min(ax, ay) / (max(ax, ay) + 1e-20F);
  Floats angle = ratio * (43.1F - 11.1F * ratio);
  angle = ay > ax ? 64 - angle : angle;
  angle = x < 0 ? 128 - angle : angle;
  return __builtin_convertvector((y < 0 ? 256 - angle : angle) + 0.5F, Ints) & 255;
}

class OrientedPoints {
 public:
  static constexpr int kDistances = 24;
  static constexpr int kFeatures = kDistances * 5 * 9 * 9;

  /// `scale` brings the sample to common units. A negative one also mirrors it in x.
  OrientedPoints(const Sample& sample, float scale) : normals_(sample.normals) {
    Points<3> points = Points<3>::Zero(sample.cloud.count(), 3);
    points.leftCols(sample.cloud.axes()) = std::abs(scale) * sample.cloud.points();
    points.col(0) *= std::copysign(1.0F, scale);
    normals_.col(0) *= std::copysign(1.0F, scale);
    cloud_ = Cloud(points);
  }

  [[nodiscard]] int count() const { return cloud_.count(); }
  [[nodiscard]] Eigen::Vector3f point(int row) const { return in_space(cloud_.point<3>(row)); }

  /// The normal, and two more axes. In the plane, the last is z.
  [[nodiscard]] Eigen::Matrix3f frame(int row) const {
    const Eigen::Vector3f normal = normals_.row(row);
    const Eigen::Vector3f up = Eigen::Vector3f::Unit(std::abs(normal.z()) < 0.9F ? 2 : 0);
    const Eigen::Vector3f side = up.cross(normal).normalized();
    Eigen::Matrix3f axes;
    axes << normal, side, normal.cross(side);
    return axes;
  }

  /// Calls `visit(feature, bearing)` for each other point within `steps` steps. A pair's first
  /// normal is flipped to face the second point, which bit 8 of the bearing records. The low bits
  /// are the second point's angle about that normal.
  template <class Visit>
  void for_each_pair(int first, float step, int steps, Visit visit) const {
    const Eigen::Matrix3f axes = frame(first);
    const PerAxis<3> centre = cloud_.point<3>(first);
    const float reach = step * step * static_cast<float>(steps * steps) * 0.999F;
    const auto in_frame = [&](const PerAxis<3, Floats>& v, int axis) {
      return v[0] * axes(0, axis) + v[1] * axes(1, axis) + v[2] * axes(2, axis);
    };
    const auto bin = [](Floats value) { return __builtin_convertvector(value, Ints); };
    cloud_.for_each_near<3>(centre, centre, reach, [&](int row) {
      PerAxis<3, Floats> offset;
      const Floats squared = cloud_.offsets<3>(row, centre, offset);
      const Floats length = sqrt(min(squared, floats(reach))) + 1e-20F;
      for (Floats& part : offset) part = squared < reach ? part / length : 0.0F;
      const PerAxis<3, Floats> normal{load(&normals_(row, 0)), load(&normals_(row, 1)),
                                      load(&normals_(row, 2))};
      const Floats rise = in_frame(offset, 0);
      const Floats u = in_frame(offset, 1);
      const Floats v = in_frame(offset, 2);
      const Floats flip = rise < 0 ? -1.0F : floats(1);
      const Floats along = in_frame(normal, 0);
      const Floats normal_u = in_frame(normal, 1);
      const Floats normal_v = in_frame(normal, 2);
      const Floats sign = along < 0 ? -1.0F : floats(1);  // makes the normals agree
      const Floats lean = flip * sign * (along * rise + normal_u * u + normal_v * v);
      const Floats twist = sign * (normal_v * u - normal_u * v);
      const Ints feature =
          ((bin(length / step) * 5 + bin(4.99F * flip * rise)) * 9 + bin(4.49F * lean + 4.5F)) * 9 +
          bin(4.49F * twist + 4.5F);
      const Ints bearing = turn_of(v, flip * u) | ((rise < 0) & 256);
      for_each_lane((squared < reach) & (squared > step * step),
                    [&](int lane) { visit(feature[lane], bearing[lane]); });
    });
  }

 private:
  Cloud cloud_;
  Points<3> normals_;
};

/// y = rotation x + shift
struct VotedPose {
  Eigen::Matrix3f rotation;
  Eigen::Vector3f shift;
  int votes;
};

class PairTable {
 public:
  PairTable(const OrientedPoints& model, float step, int steps)
      : model_(&model), step_(step), steps_(steps), starts_(OrientedPoints::kFeatures + 1) {
    std::vector<std::pair<int, uint32_t>> pairs;
    pairs.reserve(static_cast<size_t>(model.count()) * model.count());
    for (int first = 0; first < model.count(); ++first) {
      model.for_each_pair(first, step, steps, [&](int feature, int bearing) {
        pairs.emplace_back(feature, first << 9 | bearing);
        ++starts_[feature];
      });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(pairs.size());
    for (const auto& [feature, entry] : pairs) entries_[--starts_[feature]] = entry;
  }

  /// The likeliest pose among those that put some point of the model on the scene's `first`.
  [[nodiscard]] VotedPose vote(const OrientedPoints& scene, int first, bool planar) const {
    constexpr int kMostVotes = 32;  // common features, as on a plane, say little
    // For each model point: 32 turns with its normal as it is, and 32 with it flipped.
    Eigen::Array<int16_t, Eigen::Dynamic, 1> votes =
        Eigen::Array<int16_t, Eigen::Dynamic, 1>::Zero(64L * model_->count());
    scene.for_each_pair(first, step_, steps_, [&](int feature, int bearing) {
      const int count = starts_[feature + 1] - starts_[feature];
      const int stride = 1 + count / kMostVotes;
      const uint32_t flipped = bearing >> 8;
      const uint32_t sense = flipped != 0 ? ~0U : 1U;
      for (int at = starts_[feature] + bearing % stride; at < starts_[feature + 1]; at += stride) {
        const uint32_t entry = entries_[at];
        ++votes[(entry >> 8 ^ flipped) << 5 | ((sense * (bearing - entry) + 4) & 255) >> 3];
      }
    });
    int peak = 0;
    if (planar) {  // any other turn leaves the plane
      for (int at = 0; at < votes.size(); at += 32) peak = votes[at] > votes[peak] ? at : peak;
    } else {
      int16_t most = 0;
      for (const int16_t count : votes) most = std::max(most, count);
      peak = static_cast<int>(std::ranges::find(votes, most) - votes.begin());
    }
    const float angle = static_cast<float>(peak % 32) * std::numbers::pi_v<float> / 16;
    const float flip = peak / 32 % 2 != 0 ? -1 : 1;
    const Eigen::Matrix3f rotation =
        scene.frame(first) * Eigen::AngleAxisf(angle, Eigen::Vector3f::UnitX()).matrix() *
        Eigen::Vector3f(flip, flip, 1).asDiagonal() * model_->frame(peak / 64).transpose();
    return {rotation, scene.point(first) - rotation * model_->point(peak / 64), votes[peak]};
  }

 private:
  const OrientedPoints* model_;
  float step_;
  int steps_;
  std::vector<int> starts_;
  std::vector<uint32_t> entries_;
};

/// Poses that put a model of `radius` in about the same place pool their votes. The best come
/// first.
inline std::vector<VotedPose> pool_votes(std::vector<VotedPose> poses, float radius) {
  std::ranges::stable_sort(poses, std::greater(), &VotedPose::votes);
  std::vector<VotedPose> pooled;
  for (const VotedPose& pose : poses) {
    const auto same = std::ranges::find_if(pooled, [&](const VotedPose& other) {
      return (pose.shift - other.shift).norm() / radius +
                 (pose.rotation - other.rotation).norm() / 2 <
             0.3F;
    });
    if (same == pooled.end()) {
      pooled.push_back(pose);
    } else {
      same->votes += pose.votes;
    }
  }
  std::ranges::stable_sort(pooled, std::greater(), &VotedPose::votes);
  return pooled;
}

/// Maps of `moving` to `fixed` as [x 1] A, the likeliest first. A negative scale mirrors in x.
inline std::vector<Eigen::MatrixXd> vote_poses(const Crew& crew, const Sample& moving,
                                               const Sample& fixed, float scale, int voters) {
  const int axes = fixed.cloud.axes();
  const Eigen::Vector3f mirror(scale < 0 ? -1 : 1, 1, 1);
  const OrientedPoints from(moving, scale);
  const OrientedPoints to(fixed, 1);

  const bool backwards = to.count() < from.count();  // the table is of the smaller set
  const OrientedPoints& model = backwards ? to : from;
  const OrientedPoints& scene = backwards ? from : to;
  const float radius = backwards ? 1 : std::abs(scale);
  const int steps = axes == 2 ? 24 : 13;
  const PairTable table(model, (axes == 2 ? 2.0F : 1.1F) * radius / static_cast<float>(steps),
                        steps);
  const std::vector<int> firsts =
      spread_indices(scene.count(), 1L * voters * scene.count() / model.count());
  std::vector<VotedPose> poses(firsts.size());
  crew.for_each_run(static_cast<int>(firsts.size()), 16, [&](int first, int last) {
    for (int k = first; k < last; ++k) poses[k] = table.vote(scene, firsts[k], axes == 2);
  });

  std::vector<Eigen::MatrixXd> maps;
  for (const VotedPose& pose : pool_votes(poses, radius)) {
    const Eigen::Matrix3f rotation = backwards ? pose.rotation.transpose() : pose.rotation;
    const Eigen::Vector3f shift = backwards ? (-rotation * pose.shift).eval() : pose.shift;
    const Eigen::Matrix3f linear = std::abs(scale) * rotation * mirror.asDiagonal();
    Eigen::MatrixXd& map = maps.emplace_back(axes + 1, axes);
    map.topRows(axes) = linear.transpose().topLeftCorner(axes, axes).cast<double>();
    map.row(axes) = shift.head(axes).cast<double>();
  }
  return maps;
}

}  // namespace shapefit
