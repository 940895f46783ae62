#include <algorithm>
#include <climits>
#include <memory>
#include <vector>

#include "collection/diffusion.hpp"
#include "collection/k_means.hpp"
#include "collection/shortlist.hpp"
#include "entries.hpp"

namespace shapefit::binding {
namespace {

/// With no `nodes` given, the rows are the nodes.
Chances read_chances(const Arguments& arguments, int nodes = -1) {
  Chances chances{arguments.array<int32_t>("offsets"), arguments.array<int32_t>("nodes"),
                  arguments.array<float>("weights")};
  const auto& [offsets, targets, weights] = chances;
  require(!offsets.empty() && offsets.front() == 0 && std::ranges::is_sorted(offsets) &&
              offsets.back() == std::ssize(targets) && weights.size() == targets.size(),
          "offsets that part the nodes and weights");
  const int count = nodes < 0 ? chances.rows() : nodes;
  require(std::ranges::all_of(targets, [&](int node) { return node >= 0 && node < count; }),
          "nodes of the graph");
  return chances;
}

}  // namespace

Reply hold_signatures(const Arguments& arguments) {
  const auto signatures = arguments.array<uint8_t>("signatures");
  auto ids = arguments.array<int32_t>("ids");
  auto labels = arguments.array<int32_t>("labels");
  require(signatures.size() == ids.size() * kSignatureBytes && labels.size() == ids.size(),
          "a signature and a label for each id");
  return {{"handle",
           Held{std::make_shared<SignaturePage>(signatures, std::move(ids), std::move(labels))}}};
}

Job shortlist_signatures(const Arguments& arguments) {
  std::vector<std::shared_ptr<SignaturePage>> pages;
  for (const Arguments& page : arguments.list("pages"))
    pages.push_back(page.handle<SignaturePage>("handle"));
  const auto query = arguments.array<uint8_t>("signature");
  require(query.size() == kSignatureBytes, "one signature");
  const LabelFilter filter{arguments.number("leastLabel", 0, INT_MAX),
                           arguments.number("exceptLabel", -1, INT_MAX)};
  return [pages, query, filter,
          length = arguments.number("length", 1, INT_MAX)](const Crew& crew) -> Reply {
    std::vector<int32_t> gaps;
    std::vector<int32_t> ids;
    for (const Listed& listed : shortlist(crew, pages, query.data(), length, filter)) {
      gaps.push_back(listed.gap);
      ids.push_back(listed.id);
    }
    return {{"gaps", std::move(gaps)}, {"ids", std::move(ids)}};
  };
}

Job diffuse(const Arguments& arguments) {
  return [graph = read_chances(arguments),
          steps = arguments.number("steps", 1, 100)](const Crew& crew) -> Reply {
    return {{"handle", Held{std::make_shared<Diffusion>(crew, graph, steps)}}};
  };
}

Job overlap_walks(const Arguments& arguments) {
  const auto diffusion = arguments.handle<Diffusion>("diffusion");
  return [diffusion,
          starts = read_chances(arguments, diffusion->size())](const Crew& crew) -> Reply {
    const Eigen::MatrixXf overlaps = diffusion->overlaps(crew, starts);
    return {{"overlaps", std::vector<float>(overlaps.data(), overlaps.data() + overlaps.size())}};
  };
}

Job cluster_points(const Arguments& arguments) {
  auto points = arguments.array<float>("points");
  const int count = arguments.number("count", 1, INT_MAX);
  require(!points.empty() && points.size() % count == 0, "points of one size");
  return [points = std::move(points), count,
          clusters = arguments.number("clusters", 1, count)](const Crew& crew) -> Reply {
    const KMeans means({points.data(), std::ssize(points) / count, count}, clusters);
    return {{"clusters", means.best(crew).clusters}};
  };
}

}  // namespace shapefit::binding
