#pragma once

#include <memory>
#include <span>
#include <vector>

#include "arguments.hpp"

namespace shapefit::binding {

/// A batch of described shapes, which JavaScript holds by a handle.
template <class Descriptor, class Layout>
struct Described {
  Layout layout;
  int points;
  std::vector<Descriptor> shapes;
};

/// Every pair of a run of queries and a run of templates, one query after another.
template <class Descriptor, class Layout>
class PairBlock {
  using Batch = Described<Descriptor, Layout>;
  std::shared_ptr<Batch> query_batch_;
  std::shared_ptr<Batch> template_batch_;

  static std::span<const Descriptor> run(const Batch& batch, const Arguments& range) {
    const int size = static_cast<int>(batch.shapes.size());
    const int start = range.number("start", 0, size);
    return std::span(batch.shapes).subspan(start, range.number("end", start, size) - start);
  }

 public:
  std::span<const Descriptor> queries;
  std::span<const Descriptor> templates;

  explicit PairBlock(const Arguments& arguments)
      : query_batch_(arguments.group("queries").handle<Batch>("shapes")),
        template_batch_(arguments.group("templates").handle<Batch>("shapes")),
        queries(run(*query_batch_, arguments.group("queries"))),
        templates(run(*template_batch_, arguments.group("templates"))) {
    require(query_batch_->layout == template_batch_->layout &&
                query_batch_->points == template_batch_->points,
            "queries and templates described alike");
  }

  [[nodiscard]] const Layout& layout() const { return query_batch_->layout; }
  [[nodiscard]] size_t size() const { return queries.size() * templates.size(); }
};

}  // namespace shapefit::binding
