#include <algorithm>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "entries.hpp"
#include "pair_block.hpp"
#include "recognition/pair_fit.hpp"
#include "rows.hpp"

namespace shapefit::binding {
namespace {

using ContextBlock = PairBlock<ShapeContexts, BinLayout>;

BinLayout read_layout(const Arguments& settings) {
  const BinLayout layout{.rings = settings.number("rings", 2, 16),
                         .sectors = settings.number("sectors", 2, 36),
                         .inner_radius = settings.number("innerRadius", 1e-3F, 1e3F),
                         .outer_radius = settings.number("outerRadius", 1e-3F, 1e3F)};
  require(layout.sectors % 2 == 0, "an even number of sectors");
  return layout;
}

FitSettings read_fit(const Arguments& arguments) {
  const Arguments settings = arguments.group("settings");
  return {.last_stage = static_cast<Stage>(arguments.number("lastStage", 0, 2)),
          .affine = {.width = settings.number("affineWidth", 1e-3F, 1e6F),
                     .annealing = settings.number("affineAnnealing", 0.1F, 1.0F),
                     .annealing_iterations = settings.number("annealingIterations", 0, 1000),
                     .iterations = settings.number("affineIterations", 1, 1000)},
          .warp = {.width = settings.number("warpWidth", 1e-3F, 1e3F),
                   .annealing = settings.number("warpAnnealing", 0.1F, 1.0F),
                   .iterations = settings.number("warpIterations", 0, 100),
                   .lambda = settings.number("lambda", 1e-4F, 1e6F)},
          .score_width = settings.number("scoreWidth", 1e-3F, 1e3F),
          .detailed = arguments.flag("detailed")};
}

std::vector<uint8_t> read_for_each_pair(const Arguments& arguments, const char* name,
                                        const ContextBlock& block, int limit) {
  std::vector<uint8_t> values = arguments.array<uint8_t>(name);
  require(values.size() == block.size() &&
              std::ranges::all_of(values, [&](int value) { return value < limit; }),
          std::string(name) + " for each pair");
  return values;
}

void append_details(const PairFit& fit, Reply& reply) {
  reply.emplace_back("partners", fit.partners);
  reply.emplace_back("matchWeights", interleave(fit.match_weights));
  reply.emplace_back("affine", interleave(fit.affine));
  reply.emplace_back("controls", interleave(fit.controls));
  reply.emplace_back("warpWeights", interleave(fit.warp_weights));
}

}  // namespace

Job describe_contexts(const Arguments& arguments) {
  const Arguments settings = arguments.group("settings");
  const BinLayout layout = read_layout(settings);
  const int points = settings.number("points", 8, 512);
  std::vector<float> samples = arguments.array<float>("samples");  // x, y, tangent x, tangent y
  require(samples.size() % (4UL * points) == 0, "samples of whole outlines");
  require(std::ranges::all_of(samples, [](float value) { return std::abs(value) < 1e4F; }),
          "normalised samples");

  return [layout, points, samples = std::move(samples)](const Crew& crew) -> Reply {
    const auto rows = as_rows<float>(samples, 4);
    const int count = static_cast<int>(rows.rows()) / points;
    const auto batch = std::make_shared<Described<ShapeContexts, BinLayout>>(
        Described<ShapeContexts, BinLayout>{layout, points, std::vector<ShapeContexts>(count)});
    crew.for_each_run(count, 8, [&](int first, int last) {
      for (int shape = first; shape < last; ++shape) {
        const auto outline = rows.middleRows(static_cast<Eigen::Index>(shape) * points, points);
        batch->shapes[shape] = ShapeContexts(outline.leftCols(2), outline.rightCols(2), layout);
      }
    });
    return {{"shapes", Held{batch}}};
  };
}

Job condition_costs(const Arguments& arguments) {
  const ContextBlock block(arguments);
  const auto allowed = read_for_each_pair(arguments, "allowed", block, 1 << kConditions);

  return [block, allowed](const Crew& crew) -> Reply {
    std::vector<float> costs(block.size() * kConditions, std::numeric_limits<float>::infinity());
    unsigned needed = 0;
    for (const unsigned conditions : allowed) needed |= conditions;
    size_t pair = 0;
    for (const ShapeContexts& query : block.queries) {
      const ChiSquareTable table(query, block.templates, block.layout(), needed);
      CostMatrix matrix(query.size());
      for (const ShapeContexts& other : block.templates) {
        crew.throw_if_cancelled();
        for (int condition = 0; condition < kConditions; ++condition) {
          if ((allowed[pair] >> condition & 1) == 0) continue;
          table.fill(other, condition, matrix);
          costs[pair * kConditions + condition] =
              table.mean(greedy_half_cost(matrix), matrix.size / 2);
        }
        ++pair;
      }
    }
    return {{"costs", std::move(costs)}};
  };
}

Job fit_pairs(const Arguments& arguments) {
  const ContextBlock block(arguments);
  const auto conditions = read_for_each_pair(arguments, "conditions", block, kConditions);
  const FitSettings settings = read_fit(arguments);
  require(!settings.detailed || block.size() == 1, "one pair for a detailed fit");

  return [block, conditions, settings](const Crew& crew) {
    Reply reply;
    std::vector<float> measures;
    unsigned needed = 0;
    for (const int condition : conditions) needed |= 1U << condition;
    size_t pair = 0;
    for (const ShapeContexts& query : block.queries) {
      const ChiSquareTable table(query, block.templates, block.layout(), needed);
      PairFitter fitter(query, table, settings);
      for (const ShapeContexts& other : block.templates) {
        crew.throw_if_cancelled();
        const PairFit fit = fitter.fit(crew, other, conditions[pair++]);
        measures.insert(measures.end(),
                        {fit.chi_square, fit.affine_correntropy, fit.warp_correntropy});
        if (settings.detailed) append_details(fit, reply);
      }
    }
    reply.emplace_back("measures", std::move(measures));
    return reply;
  };
}

}  // namespace shapefit::binding
