#include <functional>
#include <memory>
#include <vector>

#include "entries.hpp"
#include "registration/em_fit.hpp"
#include "registration/mixture_fit.hpp"
#include "registration/surface_fit.hpp"
#include "rows.hpp"
#include "warp_arguments.hpp"

namespace shapefit::binding {
namespace {

Eigen::MatrixXd read_moderate(const Arguments& arguments, const char* name, int axes) {
  Eigen::MatrixXd rows = read_rows<double>(arguments, name, axes);
  require((rows.array().abs() < 1e13).all(), std::string(name) + " in the sets' frames");
  return rows;
}

Fit read_fit(const Arguments& arguments, int axes) {
  Fit fit;
  fit.affine = read_moderate(arguments, "affine", axes);
  require(fit.affine.rows() == axes + 1 && scale_of(fit.linear()) > 1e-13,
          "an affine map of the sets' dimension");
  fit.width = arguments.number("width", 1e-9, 1e9);
  if (!arguments.flag("controls")) return fit;
  fit.bend = read_warp(arguments, axes);
  fit.bend_width = arguments.number("bendWidth", 1e-3, 1e3);
  return fit;
}

Reply describe(const Fit& fit) {
  if (!fit.affine.allFinite() || !std::isfinite(fit.score))
    throw std::domain_error("the fit has run away");
  Reply reply{
      {"affine", interleave(fit.affine)}, {"width", fit.width},       {"score", fit.score},
      {"matched", fit.matched},           {"hovering", fit.hovering}, {"settled", fit.settled}};
  if (!fit.bend) return reply;
  reply.emplace_back("basis", static_cast<double>(fit.bend->basis.index()));
  reply.emplace_back("bendWidth", fit.bend_width);
  reply.emplace_back("controls", interleave(fit.bend->controls));
  reply.emplace_back("weights", interleave(fit.bend->weights));
  return reply;
}

/// What every method takes: two samples, a family of transforms, and fits to start from.
struct Problem {
  std::shared_ptr<Sample> moving;
  std::shared_ptr<Sample> fixed;
  DesignSettings family;
  Suppleness suppleness;
  int iterations;
  Landmarks landmarks;
  std::vector<Fit> starts;

  explicit Problem(const Arguments& arguments)
      : moving(arguments.handle<Sample>("moving")),
        fixed(arguments.handle<Sample>("fixed")),
        iterations(arguments.number("iterations", 0, 10000)) {
    const int axes = fixed->cloud.axes();
    require(moving->cloud.axes() == axes, "sets of one dimension");
    const Arguments model = arguments.group("model");
    family = {.motion = static_cast<Motion>(model.number("motion", 0, 3)),
              .basis = read_basis(model),
              .bend_width = model.number("bendWidth", 1e-3, 1e3),
              .controls = model.number("controls", 1, 4096)};
    suppleness = {.stretch = model.number("stretch", 1e-6, 1e6),
                  .bend = model.number("bend", 1e-9, 1e6),
                  .anchored = model.flag("anchored")};
    landmarks = {read_moderate(arguments.group("landmarks"), "from", axes),
                 read_moderate(arguments.group("landmarks"), "to", axes)};
    require(landmarks.from.rows() == landmarks.to.rows(), "landmarks in pairs");
    for (const Arguments& start : arguments.list("starts")) starts.push_back(read_fit(start, axes));
  }

  [[nodiscard]] Design design() const {
    return {moving->cloud.points().cast<double>(), landmarks, family};
  }

  [[nodiscard]] Reply from_each_start(
      const Crew& crew, const std::function<Fit(const Design&, const Fit&)>& fit) const {
    const Design shared = design();
    Replies fits{std::vector<Reply>(starts.size())};
    crew.for_each(static_cast<int>(starts.size()),
                  [&](int k) { fits.items[k] = describe(fit(shared, starts[k])); });
    return {{"fits", std::move(fits)}};
  }
};

MixtureSettings read_mixture(const Arguments& arguments, const Problem& problem) {
  return {.suppleness = problem.suppleness,
          .iterations = problem.iterations,
          .correlation = arguments.flag("correlation"),
          .lambda = arguments.number("lambda", 0.0, 1e6)};
}

}  // namespace

Job fit_em(const Arguments& arguments) {
  const Problem problem(arguments);
  const EmSettings settings{.suppleness = problem.suppleness,
                            .iterations = problem.iterations,
                            .annealing = arguments.number("annealing", 0.1, 1.0),
                            .first_width = arguments.number("firstWidth", 1e-9, 1e9),
                            .least_width = arguments.number("leastWidth", 1e-9, 1e9),
                            .unmatched = arguments.number("unmatched", 1e-6, 0.999),
                            .caution = arguments.number("caution", 0.0, 1e6)};
  return [problem, settings](const Crew& crew) {
    return problem.from_each_start(crew, [&](const Design& design, const Fit& start) {
      return EmFit(design, problem.fixed->cloud, start, settings).run(crew);
    });
  };
}

Job fit_surfaces(const Arguments& arguments) {
  const Problem problem(arguments);
  require(problem.fixed->cloud.axes() <= 3, "2 or 3 dimensions");
  const SurfaceSettings settings{.suppleness = problem.suppleness,
                                 .iterations = problem.iterations,
                                 .annealing = arguments.number("annealing", 0.01, 1.0),
                                 .last_width = arguments.number("lastWidth", 1e-9, 1e9),
                                 .least_width = arguments.number("leastWidth", 1e-9, 1e9),
                                 .score_width = arguments.number("scoreWidth", 1e-9, 1e9),
                                 .tolerance = arguments.number("tolerance", 0.0, 1e3),
                                 .hover_reach = arguments.number("hoverReach", 0.0, 1e3)};
  return [problem, settings](const Crew& crew) {
    return problem.from_each_start(crew, [&](const Design& design, const Fit& start) {
      return SurfaceFit(design, *problem.moving, *problem.fixed, start, settings).run(crew);
    });
  };
}

Job fit_mixtures(const Arguments& arguments) {
  const Problem problem(arguments);
  return [problem, settings = read_mixture(arguments, problem)](const Crew& crew) {
    return problem.from_each_start(crew, [&](const Design& design, const Fit& start) {
      return MixtureCost(crew, design, problem.fixed->cloud, start, settings).minimum();
    });
  };
}

Job mixture_slope(const Arguments& arguments) {
  const Problem problem(arguments);
  require(problem.starts.size() == 1, "one start");
  return [problem, settings = read_mixture(arguments, problem),
          at = arguments.array<double>("at")](const Crew& crew) -> Reply {
    const Design design = problem.design();
    MixtureCost cost(crew, design, problem.fixed->cloud, problem.starts[0], settings);
    Eigen::VectorXd variables = Eigen::VectorXd::Zero(cost.variables());
    std::copy_n(at.begin(), std::min(std::ssize(at), variables.size()), variables.begin());
    const Slope slope = cost.slope(variables.cwiseMax(-10).cwiseMin(10));
    return {{"cost", slope.cost}, {"gradient", interleave(slope.gradient)}};
  };
}

}  // namespace shapefit::binding
