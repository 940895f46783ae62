#pragma once
// JavaScript interleaves a point's coordinates; the kernels keep one axis in each column.

#include <Eigen/Core>
#include <span>
#include <vector>

#include "arguments.hpp"

namespace shapefit::binding {

template <class T>
using RowMajor = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class T>
Eigen::Map<const RowMajor<T>> as_rows(std::span<const T> values, int columns) {
  require(values.size() % columns == 0, "a whole number of rows");
  return {values.data(), static_cast<Eigen::Index>(values.size()) / columns, columns};
}

template <class T>
Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic> read_rows(const Arguments& arguments,
                                                           const char* name, int columns) {
  return as_rows<T>(arguments.array<T>(name), columns);
}

template <class Matrix>
std::vector<typename Matrix::Scalar> interleave(const Matrix& rows) {
  std::vector<typename Matrix::Scalar> values(rows.size());
  Eigen::Map<RowMajor<typename Matrix::Scalar>>(values.data(), rows.rows(), rows.cols()) = rows;
  return values;
}

}  // namespace shapefit::binding
