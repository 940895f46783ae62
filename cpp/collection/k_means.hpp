#pragma once
// Lloyd's K-means, from Arthur and Vassilvitskii's starts.

#include <Eigen/Core>
#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "core/crew.hpp"

namespace shapefit {

struct Clustering {
  std::vector<int32_t> clusters;  // of each point
  float scatter = 0;
};

class KMeans {
 public:
  /// A point is a column.
  KMeans(const Eigen::Map<const Eigen::MatrixXf>& points, int clusters)
      : points_(points), clusters_(clusters) {}

  /// The tightest of several tries. Equal points share a cluster, so some may stay empty.
  [[nodiscard]] Clustering best(const Crew& crew) const {
    std::vector<Clustering> tries(kTries);
    crew.for_each(kTries,
                  [&](int seed) { tries[seed] = settle(crew, spread_centres(crew, seed)); });
    return *std::ranges::min_element(tries, {}, &Clustering::scatter);
  }

 private:
  static constexpr int kTries = 12;
  static constexpr int kRounds = 50;

  [[nodiscard]] Eigen::MatrixXf spread_centres(const Crew& crew, int seed) const {
    std::mt19937 random(seed);  // the standard fixes its numbers, unlike its distributions'
    Eigen::MatrixXf centres(points_.rows(), clusters_);
    Eigen::ArrayXf gaps = Eigen::ArrayXf::Constant(points_.cols(), 1e30F);
    for (int cluster = 0; cluster < clusters_; ++cluster) {
      crew.throw_if_cancelled();
      double left = gaps.cast<double>().sum() * static_cast<double>(random()) / 0x1p32;
      int chosen = 0;
      for (; chosen + 1 < gaps.size() && left >= gaps[chosen]; ++chosen) left -= gaps[chosen];
      centres.col(cluster) = points_.col(chosen);
      gaps = gaps.min(
          (points_.colwise() - centres.col(cluster)).colwise().squaredNorm().transpose().array());
    }
    return centres;
  }

  [[nodiscard]] Clustering settle(const Crew& crew, Eigen::MatrixXf centres) const {
    Clustering found{.clusters = std::vector<int32_t>(points_.cols(), -1)};
    for (int round = 0; round < kRounds; ++round) {
      const std::vector<int32_t> before = found.clusters;
      Eigen::MatrixXf sums = Eigen::MatrixXf::Zero(points_.rows(), clusters_);
      std::vector<int> sizes(clusters_);
      found.scatter = 0;
      for (int point = 0; point < points_.cols(); ++point) {
        crew.throw_if_cancelled();
        int32_t& cluster = found.clusters[point];
        found.scatter +=
            (centres.colwise() - points_.col(point)).colwise().squaredNorm().minCoeff(&cluster);
        sums.col(cluster) += points_.col(point);
        ++sizes[cluster];
      }
      if (found.clusters == before) break;
      for (int cluster = 0; cluster < clusters_; ++cluster) {
        if (sizes[cluster] > 0) centres.col(cluster) = sums.col(cluster) / sizes[cluster];
      }
    }
    return found;
  }

  Eigen::Map<const Eigen::MatrixXf> points_;
  int clusters_;
};

}  // namespace shapefit
