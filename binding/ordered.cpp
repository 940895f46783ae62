#include <memory>
#include <span>
#include <vector>

#include "collection/signature.hpp"
#include "entries.hpp"
#include "ordered/figure.hpp"
#include "pair_block.hpp"
#include "rows.hpp"

namespace shapefit::binding {
namespace {

/// The layout is the set of measures that the figures were described for.
using Figures = Described<Figure, unsigned>;
using FigureBlock = PairBlock<Figure, unsigned>;

class Sketches {
 public:
  explicit Sketches(const Arguments& arguments) : values_(arguments.array<int16_t>("sketches")) {
    require(values_.size() % Sketch::kSize == 0, "whole sketches");
  }

  [[nodiscard]] int count() const { return static_cast<int>(values_.size() / Sketch::kSize); }

  template <class Visit>
  void for_each(const Crew& crew, Visit visit) const {
    crew.for_each_run(count(), 4, [&](int first, int last) {
      for (int at = first; at < last; ++at)
        visit(at, Sketch(std::span(values_).subspan(static_cast<size_t>(at) * Sketch::kSize)));
    });
  }

  [[nodiscard]] std::vector<Figure> figures(const Crew& crew, unsigned wanted) const {
    std::vector<Figure> figures(count());
    for_each(crew, [&](int at, const Sketch& sketch) { figures[at] = Figure(sketch, wanted); });
    return figures;
  }

 private:
  std::vector<int16_t> values_;
};

unsigned read_wanted(const Arguments& arguments) {
  return arguments.number("measures", 1, (1 << kMeasures) - 1);
}

FigureMatcher& matcher() {
  thread_local FigureMatcher own;  // its working memory is costly to clear
  return own;
}

std::vector<float> measure(const Crew& crew, std::span<const Figure> queries,
                           std::span<const Figure> templates, unsigned wanted) {
  std::vector<float> measures;
  measures.reserve(queries.size() * templates.size() * 2 * kMeasures);
  for (const Figure& query : queries) {
    for (const Figure& other : templates) {
      crew.throw_if_cancelled();
      for (const Measures& side : matcher().measure(query, other, wanted))
        measures.insert(measures.end(), side.begin(), side.end());
    }
  }
  return measures;
}

}  // namespace

Job describe_figures(const Arguments& arguments) {
  return [wanted = read_wanted(arguments),
          sketches = Sketches(arguments)](const Crew& crew) -> Reply {
    return {{"shapes",
             Held{std::make_shared<Figures>(Figures{wanted, 0, sketches.figures(crew, wanted)})}}};
  };
}

Job measure_figures(const Arguments& arguments) {
  return [block = FigureBlock(arguments)](const Crew& crew) -> Reply {
    return {{"measures", measure(crew, block.queries, block.templates, block.layout())}};
  };
}

/// In one job, since each trip to the pool takes as long as measuring the pair.
Job compare_figures(const Arguments& arguments) {
  Sketches sketches(arguments);
  require(sketches.count() == 2, "two sketches");
  return [wanted = read_wanted(arguments),
          sketches = std::move(sketches)](const Crew& crew) -> Reply {
    const std::vector<Figure> pair = sketches.figures(crew, wanted);
    Replies fits;
    for (const FigureFit& fit : matcher().fit(pair[0], pair[1])) {
      fits.items.push_back({{"from", interleave(fit.from)},
                            {"to", interleave(fit.to)},
                            {"weights", interleave(fit.weights)},
                            {"affine", interleave(fit.affine)}});
    }
    return {{"measures", measure(crew, std::span(pair).first(1), std::span(pair).last(1), wanted)},
            {"fits", std::move(fits)}};
  };
}

Job sign_sketches(const Arguments& arguments) {
  return [sketches = Sketches(arguments)](const Crew& crew) -> Reply {
    std::vector<uint8_t> signatures(static_cast<size_t>(sketches.count()) * kSignatureBytes);
    sketches.for_each(crew, [&](int at, const Sketch& sketch) {
      std::ranges::copy(signature_of(sketch),
                        &signatures[static_cast<size_t>(at) * kSignatureBytes]);
    });
    return {{"signatures", std::move(signatures)}};
  };
}

}  // namespace shapefit::binding
