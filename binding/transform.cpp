#include <algorithm>
#include <stdexcept>
#include <string>

#include "core/cloud.hpp"
#include "entries.hpp"
#include "rows.hpp"
#include "transform/warp_inverse.hpp"
#include "warp_arguments.hpp"

namespace shapefit::binding {

Reply apply_warp(const Arguments& arguments) {
  const int dimension = arguments.number("dimension", 2, kMaxDimension);
  const Warp warp = read_warp(arguments, dimension);
  Eigen::MatrixXd points = read_rows<double>(arguments, "points", dimension);

  if (!arguments.flag("inverse")) {
    points += warp.displacement(points);
  } else {
    with_axes(dimension, [&](auto axes) {
      WarpInverse<axes> inverse(warp);
      for (int row = 0; row < points.rows(); ++row) {
        const auto source = inverse.at(points.row(row));
        if (!source) {
          throw std::domain_error("the warp folds near point " + std::to_string(row) +
                                  ", and has no inverse there");
        }
        points.row(row) = *source;
      }
    });
  }
  return {{"points", interleave(points)}};
}

}  // namespace shapefit::binding
