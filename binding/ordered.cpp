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

 private:
  std::vector<int16_t> values_;
};

}  // namespace

Job describe_figures(const Arguments& arguments) {
  const unsigned wanted = arguments.number("measures", 1, (1 << kMeasures) - 1);
  return [wanted, sketches = Sketches(arguments)](const Crew& crew) -> Reply {
    const auto batch =
        std::make_shared<Figures>(Figures{wanted, 0, std::vector<Figure>(sketches.count())});
    sketches.for_each(
        crew, [&](int at, const Sketch& sketch) { batch->shapes[at] = Figure(sketch, wanted); });
    return {{"shapes", Held{batch}}};
  };
}

Job measure_figures(const Arguments& arguments) {
  return [block = FigureBlock(arguments)](const Crew& crew) -> Reply {
    thread_local FigureMatcher matcher;  // its working memory is costly to clear
    std::vector<float> measures;
    measures.reserve(block.size() * 2 * kMeasures);
    for (const Figure& query : block.queries) {
      for (const Figure& other : block.templates) {
        crew.throw_if_cancelled();
        for (const Measures& side : matcher.measure(query, other, block.layout()))
          measures.insert(measures.end(), side.begin(), side.end());
      }
    }
    return {{"measures", std::move(measures)}};
  };
}

Job fit_figures(const Arguments& arguments) {
  const FigureBlock block(arguments);
  require(block.size() == 1, "one pair");
  return [block, mirrored = arguments.flag("mirrored")](const Crew& /*crew*/) -> Reply {
    const FigureFit fit = FigureMatcher().fit(block.queries[0], block.templates[0], mirrored);
    return {{"from", interleave(fit.from)},
            {"to", interleave(fit.to)},
            {"weights", interleave(fit.weights)},
            {"affine", interleave(fit.affine)}};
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
