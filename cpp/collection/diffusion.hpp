#pragma once
// Random walks on a neighbour graph. Two shapes are alike if walks from them end in the same
// places.

#include <Eigen/Core>
#include <cstdint>
#include <vector>

#include "core/crew.hpp"

namespace shapefit {

/// Sparse rows of chances: row i is the entries from offsets[i] up to offsets[i + 1].
struct Chances {
  std::vector<int32_t> offsets;
  std::vector<int32_t> nodes;
  std::vector<float> weights;

  [[nodiscard]] int rows() const { return static_cast<int>(offsets.size()) - 1; }
};

class Diffusion {
 public:
  Diffusion(const Crew& crew, Chances graph, int steps)
      : graph_(std::move(graph)), steps_(steps), ends_(graph_.rows(), graph_.rows()) {
    crew.for_each_run(graph_.rows(), kWalks, [&](int first, int last) {
      ends_.middleCols(first, last - first) =
          walk(graph_, first, last).topRows(last - first).transpose();
    });
  }

  [[nodiscard]] int size() const { return graph_.rows(); }

  /// Bhattacharyya's coefficient between the walk from each node (a row) and each walk that takes
  /// its first step by `starts` (a column).
  [[nodiscard]] Eigen::MatrixXf overlaps(const Crew& crew, const Chances& starts) const {
    Eigen::MatrixXf overlaps(size(), starts.rows());
    crew.for_each_run(starts.rows(), kWalks, [&](int first, int last) {
      const Walks walks = walk(starts, first, last);
      for (int node = 0; node < size(); ++node) {
        Eigen::Matrix<float, kWalks, 1> sums = Eigen::Matrix<float, kWalks, 1>::Zero();
        for (int end = 0; end < size(); ++end) {
          if (ends_(end, node) > 0) sums += ends_(end, node) * walks.col(end);
        }
        overlaps.row(node).segment(first, last - first) = sums.head(last - first);
      }
    });
    return overlaps;
  }

 private:
  static constexpr int kWalks = 32;  // side by side
  using Walks = Eigen::Matrix<float, kWalks, Eigen::Dynamic>;

  /// The square roots of the chances of ending at each node.
  [[nodiscard]] Walks walk(const Chances& starts, int first, int last) const {
    Walks here = Walks::Zero(kWalks, size());
    for (int row = first; row < last; ++row) {
      for (int at = starts.offsets[row]; at < starts.offsets[row + 1]; ++at)
        here(row - first, starts.nodes[at]) += starts.weights[at];
    }
    Walks next(kWalks, size());
    for (int step = 1; step < steps_; ++step) {
      next.setZero();
      for (int node = 0; node < size(); ++node) {
        for (int at = graph_.offsets[node]; at < graph_.offsets[node + 1]; ++at)
          next.col(graph_.nodes[at]) += graph_.weights[at] * here.col(node);
      }
      here.swap(next);
    }
    return here.cwiseMax(0).cwiseSqrt();
  }

  Chances graph_;
  int steps_;
  Eigen::MatrixXf ends_;  // a column for each node's walk
};

}  // namespace shapefit
