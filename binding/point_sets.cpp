#include <algorithm>
#include <memory>
#include <vector>

#include "entries.hpp"
#include "registration/nearest_points.hpp"
#include "registration/pose_votes.hpp"
#include "registration/thinning.hpp"
#include "rows.hpp"

namespace shapefit::binding {
namespace {

Reply describe(Sample sample) {
  const auto held = std::make_shared<Sample>(std::move(sample));
  return {{"handle", Held{held}},
          {"count", static_cast<double>(held->cloud.count())},
          {"spacing", static_cast<double>(held->spacing)}};
}

std::vector<double> read_coordinates(const Arguments& arguments, int axes) {
  std::vector<double> coordinates = arguments.array<double>("points");
  require(!coordinates.empty() && coordinates.size() % axes == 0, "one or more whole points");
  return coordinates;
}

}  // namespace

Job index_points(const Arguments& arguments) {
  const int axes = arguments.number("dimension", 2, kMaxDimension);
  return [axes, coordinates = read_coordinates(arguments, axes)](const Crew& /*crew*/) {
    Sample set = Sample::whole(coordinates, axes);
    const Frame frame = set.frame;
    Reply reply = describe(std::move(set));
    reply.emplace_back("centre", interleave(frame.centre));
    reply.emplace_back("radius", frame.radius);
    reply.emplace_back("directions", interleave(frame.directions()));
    reply.emplace_back("extended", frame.covariance.trace() > 0.5);
    return reply;
  };
}

/// A copy of a few points costs less than the way to the pool and back.
Reply pick_points(const Arguments& arguments) {
  Sample few = arguments.handle<Sample>("sample")->subset(arguments.number("count", 1, 1 << 30));
  std::vector<int> sources = few.sources;
  Reply reply = describe(std::move(few));
  reply.emplace_back("sources", std::move(sources));
  return reply;
}

Job thin_points(const Arguments& arguments) {
  const auto moving = arguments.handle<Sample>("moving");
  const auto fixed = arguments.handle<Sample>("fixed");
  const Thinning wanted{.scale = arguments.number("scale", 1e-6F, 1e6F),
                        .count = arguments.number("count", 4, 1 << 20),
                        .keep = arguments.flag("keep"),
                        .metrics = arguments.flag("metrics")};
  require(moving->cloud.axes() == fixed->cloud.axes(), "sets of one dimension");
  require(!wanted.metrics || fixed->cloud.axes() <= 3, "2 or 3 dimensions");
  return [moving, fixed, wanted](const Crew& /*crew*/) -> Reply {
    auto [from, to] = thin_pair(*moving, *fixed, wanted);
    return {{"samples", Replies{{describe(std::move(from)), describe(std::move(to))}}}};
  };
}

Job nearest_points(const Arguments& arguments) {
  const auto set = arguments.handle<Sample>("set");
  const int axes = set->cloud.axes();
  require(set->frame.centre.size() == axes, "a whole set");
  const auto reach = static_cast<float>(
      std::min(arguments.number("reach", 0.0, HUGE_VAL) / set->frame.radius, 1e15));
  std::vector<double> own = arguments.array<double>("own");
  require(own.empty() || own.size() == set->sources.size() * axes, "the set's own points, or none");
  return [set, reach, own = std::move(own),
          queries = read_coordinates(arguments, axes)](const Crew& crew) -> Reply {
    return {{"nearest", NearestPoints(*set, own, queries).find(crew, reach)}};
  };
}

Job vote_for_poses(const Arguments& arguments) {
  const auto moving = arguments.handle<Sample>("moving");
  const auto fixed = arguments.handle<Sample>("fixed");
  require(!moving->metrics.empty() && !fixed->metrics.empty() &&
              moving->cloud.axes() == fixed->cloud.axes() &&
              std::max(moving->cloud.count(), fixed->cloud.count()) < 30000,
          "small samples of one dimension, with metrics");
  const float scale =
      arguments.number("scale", 1e-6F, 1e6F) * (arguments.flag("mirrored") ? -1.0F : 1.0F);
  const int voters = arguments.number("voters", 1, 1 << 16);
  const size_t most = arguments.number("poses", 1, 1 << 16);
  return [=](const Crew& crew) -> Reply {
    Replies poses;
    for (const Eigen::MatrixXd& map : vote_poses(crew, *moving, *fixed, scale, voters)) {
      if (poses.items.size() < most) poses.items.push_back({{"affine", interleave(map)}});
    }
    return {{"poses", std::move(poses)}};
  };
}

}  // namespace shapefit::binding
