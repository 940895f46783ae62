#pragma once

#include "rows.hpp"
#include "transform/warp.hpp"

namespace shapefit::binding {

inline Basis read_basis(const Arguments& arguments) {
  return kBases.at(arguments.number<size_t>("basis", 0, kBases.size() - 1));
}

inline Warp read_warp(const Arguments& arguments, int dimension) {
  Warp warp{.basis = read_basis(arguments),
            .controls = read_rows<double>(arguments, "controls", dimension),
            .weights = read_rows<double>(arguments, "weights", dimension)};
  require(warp.controls.rows() > 0 && warp.weights.rows() == warp.controls.rows() + dimension + 1,
          "a weight for each control, then an affine part");
  return warp;
}

}  // namespace shapefit::binding
