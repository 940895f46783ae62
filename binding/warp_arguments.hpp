#pragma once

#include "rows.hpp"
#include "transform/warp.hpp"

namespace shapefit::binding {

inline Warp read_warp(const Arguments& arguments, int dimension) {
  Warp warp{.basis = static_cast<Basis>(arguments.number("basis", 0, 2)),
            .controls = read_rows<double>(arguments, "controls", dimension),
            .weights = read_rows<double>(arguments, "weights", dimension)};
  require(warp.controls.rows() > 0 && warp.weights.rows() == warp.controls.rows() + dimension + 1,
          "a weight for each control, then an affine part");
  return warp;
}

}  // namespace shapefit::binding
