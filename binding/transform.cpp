#include <algorithm>
#include <stdexcept>
#include <string>

#include "core/gauss_sums.hpp"
#include "entries.hpp"
#include "rows.hpp"
#include "transform/warp.hpp"

namespace shapefit::binding {

Reply apply_warp(const Arguments& arguments) {
  const int dimension = arguments.number("dimension", 2, kMaxDimension);
  const Warp warp{.basis = static_cast<Basis>(arguments.number("basis", 0, 2)),
                  .controls = read_rows<double>(arguments, "controls", dimension),
                  .weights = read_rows<double>(arguments, "weights", dimension)};
  require(warp.controls.rows() > 0 && warp.weights.rows() == warp.controls.rows() + dimension + 1,
          "a weight for each control, then an affine part");
  Eigen::MatrixXd points = read_rows<double>(arguments, "points", dimension);

  if (arguments.flag("inverse")) {
    for (int row = 0; row < points.rows(); ++row) {
      const auto source = warp.invert(points.row(row));
      if (!source) {
        throw std::domain_error("the warp folds near point " + std::to_string(row) +
                                ", and has no inverse there");
      }
      points.row(row) = *source;
    }
  } else {
    constexpr Eigen::Index kRun = 64;  // keeps the basis matrix in the cache
    for (Eigen::Index row = 0; row < points.rows(); row += kRun) {
      auto run = points.middleRows(row, std::min(kRun, points.rows() - row));
      run = warp.apply(run);
    }
  }
  return {{"points", interleave(points)}};
}

}  // namespace shapefit::binding
