#pragma once

#include <Eigen/Core>
#include <array>
#include <utility>
#include <variant>

#include "transform/gaussian.hpp"
#include "transform/thin_plates.hpp"

namespace shapefit {

/// Each has a `value` at the squared distances s = r^2, and a `slope`: its gradient at an offset d
/// from its centre is that times d. src/transform/kinds.ts names them by their places here.
using Basis = std::variant<ThinPlate2, ThinPlate3, Gaussian>;

inline constexpr auto kBases = []<size_t... Place>(std::index_sequence<Place...>) {
  return std::array{Basis(std::in_place_index<Place>)...};
}(std::make_index_sequence<std::variant_size_v<Basis>>());

/// The function of control j at point i, in row i and column j.
template <class Rows>
Eigen::Matrix<typename Rows::Scalar, Eigen::Dynamic, Eigen::Dynamic> basis_matrix(
    Basis basis, const Rows& points, const Rows& controls) {
  Eigen::Matrix<typename Rows::Scalar, Eigen::Dynamic, Eigen::Dynamic> values(points.rows(),
                                                                              controls.rows());
  for (int control = 0; control < controls.rows(); ++control) {
    const auto along = [&](int axis) {
      return (points.col(axis).array() - controls(control, axis)).square();
    };
    auto squared = values.col(control).array();
    squared = along(0) + along(1);
    for (int axis = 2; axis < points.cols(); ++axis) squared += along(axis);
  }
  std::visit([&](auto function) { values = function.value(values.array()); }, basis);
  return values;
}

}  // namespace shapefit
