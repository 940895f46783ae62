#pragma once
// A point set, or a sample of one, in the set's own normalised frame.

#include <Eigen/Core>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "core/cloud.hpp"
#include "core/hilbert.hpp"
#include "registration/nearest_grid.hpp"

namespace shapefit {

inline constexpr float kAnyDistance = std::numeric_limits<float>::max();

template <class T>
T median(std::vector<T> values) {
  std::ranges::nth_element(values, values.begin() + values.size() / 2);
  return values[values.size() / 2];
}

/// At most `most` of the indices below `count`, evenly apart.
inline std::vector<int> spread_indices(Eigen::Index count, Eigen::Index most) {
  std::vector<int> indices(std::min(count, most));
  for (Eigen::Index k = 0; k < std::ssize(indices); ++k) {
    indices[k] = static_cast<int>((2 * k + 1) * count / (2 * std::ssize(indices)));
  }
  return indices;
}

/// u = (x - centre) / radius. Far outliers have no say in it.
struct Frame {
  Eigen::RowVectorXd centre;
  double radius = 1;           // the RMS distance from the centre
  Eigen::MatrixXd covariance;  // of u; 0 if all points are equal

  Frame() = default;

  Frame(std::span<const double> coordinates, int axes, const std::vector<int>& order)
      : centre(axes) {
    const auto at = [&](int rank, int axis) {
      return coordinates[static_cast<size_t>(order[rank]) * axes + axis];
    };
    const std::vector<int> probes = spread_indices(std::ssize(order), 255);
    std::vector<double> values(probes.size());
    std::vector<double> squares(probes.size());
    for (int axis = 0; axis < axes; ++axis) {
      std::ranges::transform(probes, values.begin(), [&](int rank) { return at(rank, axis); });
      centre[axis] = median(values);
      for (size_t k = 0; k < probes.size(); ++k)
        squares[k] += std::pow(values[k] - centre[axis], 2);
    }
    std::ranges::sort(squares);
    const double usual = squares[squares.size() * 3 / 4];
    const double reach = usual > 0 ? 36 * usual : HUGE_VAL;

    with_axes(axes, [&](auto fixed) { measure<fixed>(coordinates, order, reach); });
    if (covariance.trace() > 1e-300) radius = std::sqrt(covariance.trace());
    covariance /= radius * radius;
  }

  /// The principal directions in rows, the narrowest first. Above 3-D, the axes as they are.
  [[nodiscard]] Eigen::MatrixXd directions() const {
    return with_axes(centre.size(), [&](auto axes) -> Eigen::MatrixXd {
      if constexpr (axes == Eigen::Dynamic) {
        return Eigen::MatrixXd::Identity(centre.size(), centre.size());
      } else {
        Eigen::SelfAdjointEigenSolver<Eigen::Matrix<double, axes, axes>> solver;
        auto columns = solver.computeDirect(covariance).eigenvectors();
        if (columns.determinant() < 0) columns.col(0) *= -1;
        return columns.transpose();
      }
    });
  }

  /// The points in `order`, in this frame.
  [[nodiscard]] Eigen::MatrixXf normalise(std::span<const double> coordinates,
                                          const std::vector<int>& order) const {
    Eigen::MatrixXf points(order.size(), centre.size());
    const double scale = 1 / radius;
    for (Eigen::Index axis = 0; axis < points.cols(); ++axis) {
      const double middle = centre[axis];
      const Eigen::Index stride = points.cols();
      float* column = &points(0, axis);
      for (const int index : order)
        *column++ = static_cast<float>((coordinates[index * stride + axis] - middle) * scale);
    }
    points = points.cwiseMax(-1e12F).cwiseMin(1e12F);
    return points;
  }

 private:
  /// Takes the moments of the points within a squared distance `reach` of the centre so far. Of a
  /// large set, an even sample stands for all.
  template <int D>
  void measure(std::span<const double> coordinates, const std::vector<int>& order, double reach) {
    const int axes = D == Eigen::Dynamic ? static_cast<int>(centre.size()) : D;
    PerAxis<D, double> sums{};
    PerAxis<D, PerAxis<D, double>> products{};
    double count = 0;
    const size_t step = order.size() / 5001 + 1;
    for (size_t rank = step / 2; rank < order.size(); rank += step) {
      const size_t first = static_cast<size_t>(order[rank]) * axes;
      PerAxis<D, double> offset{};
      double squared = 0;
      for (int a = 0; a < axes; ++a) {
        offset[a] = coordinates[first + a] - centre[a];
        squared += offset[a] * offset[a];
      }
      if (squared > reach) continue;
      ++count;
      for (int a = 0; a < axes; ++a) {
        sums[a] += offset[a];
        for (int b = 0; b <= a; ++b) products[a][b] += offset[a] * offset[b];
      }
    }
    covariance.resize(axes, axes);
    for (int a = 0; a < axes; ++a) {
      centre[a] += sums[a] / count;
      for (int b = 0; b <= a; ++b) {
        covariance(a, b) = covariance(b, a) = (products[a][b] - sums[a] / count * sums[b]) / count;
      }
    }
  }
};

/// The median distance from a point to the nearest other place that has one.
inline float spacing_of(const Cloud& cloud) {
  std::vector<float> gaps;
  with_axes(cloud.axes(), [&](auto axes) {
    for (const int index : spread_indices(cloud.count(), 255)) {
      const Neighbour other =
          cloud.nearest<axes>(cloud.point<axes>(index), kAnyDistance, index, 1e-12F);
      gaps.push_back(other.index < 0 ? 1 : other.squared);
    }
  });
  return std::sqrt(median(gaps));
}

struct Sample {
  Cloud cloud;
  float spacing = 0;
  std::vector<Eigen::Matrix3f> metrics;  // see local_shape.hpp; empty unless asked for
  Eigen::MatrixXf normals;               // likewise, and padded as the cloud is
  NearestGrid grid;                      // likewise
  std::vector<int> sources;              // each point's index in the input; empty once thinned
  Frame frame;                           // only of a whole set

  static Sample whole(std::span<const double> coordinates, int axes) {
    Sample set;
    set.sources = hilbert_order(coordinates, axes);
    set.frame = Frame(coordinates, axes, set.sources);
    set.cloud = Cloud(set.frame.normalise(coordinates, set.sources));
    set.spacing = spacing_of(set.cloud);
    return set;
  }

  /// At most `most` of these very points, as dense as they are where.
  [[nodiscard]] Sample subset(int most) const {
    const std::vector<int> rows = spread_indices(cloud.count(), most);
    Sample few;
    few.cloud = Cloud(cloud.padded()(rows, Eigen::all).eval());
    few.spacing = spacing;
    if (normals.size() > 0) few.normals.setZero(few.cloud.padded().rows(), 3);
    for (int row = 0; row < few.cloud.count(); ++row) {
      if (normals.size() > 0) few.normals.row(row) = normals.row(rows[row]);
      if (!sources.empty()) few.sources.push_back(sources[rows[row]]);
    }
    return few;
  }
};

}  // namespace shapefit
