#pragma once
// The ways of looking at a shape that the ordered methods align.

#include <array>
#include <optional>

#include "ordered/cyclic_alignment.hpp"
#include "ordered/heights.hpp"
#include "ordered/inner_distance.hpp"
#include "ordered/morphology.hpp"
#include "ordered/sketch.hpp"

namespace shapefit {

/// A sketch, and what several views need of it.
class Subject {
 public:
  explicit Subject(const Sketch& sketch) : sketch_(&sketch), fine_(every(sketch.loop, 2)) {}

  [[nodiscard]] const Sketch& sketch() const { return *sketch_; }
  /// With the gaps bridged that a ball of this radius cannot enter.
  Points<2> closed(float radius) { return touched(fine_, balls().outside, radius); }
  /// Without the limbs that are thinner than a quarter of the body.
  Points<2> core() {
    return touched(fine_, balls().inside, sketch_->solid ? 0.25F * balls().inside.maxCoeff() : 0);
  }

 private:
  const TouchingBalls& balls() { return balls_ ? *balls_ : balls_.emplace(fine_); }

  const Sketch* sketch_;
  Loop fine_;
  std::optional<TouchingBalls> balls_;
};

struct ViewKind {
  View (*of)(Subject&);
  StepCosts steps;
};

inline constexpr StepCosts kHeightSteps{.toll = 30, .cap = 90};

inline View by_heights(const Loop& loop) { return {loop, heights_of(loop)}; }

inline View by_inner_distances(Subject& shape) {
  const Loop loop = every(shape.sketch().loop, 4);
  return {loop, inner_contexts(loop, shape.sketch().solid)};
}

/// In the order of VIEWS in src/recognition/ordered-scores.ts. A new one goes last.
inline constexpr auto kViewKinds = std::to_array<ViewKind>({
    {[](Subject& shape) { return by_heights(every(shape.sketch().loop, 3)); }, kHeightSteps},
    {by_inner_distances, {.toll = 15, .cap = 75}},
    {[](Subject& shape) { return by_heights(resampled(shape.closed(0.15F), 64)); }, kHeightSteps},
    {[](Subject& shape) { return by_heights(resampled(shape.closed(2), 64)); }, kHeightSteps},
    {[](Subject& shape) {
       return by_heights(resampled(whitened(resampled(shape.core(), 192)), 64));
     },
     kHeightSteps},
});
inline constexpr int kViews = kViewKinds.size();

}  // namespace shapefit
