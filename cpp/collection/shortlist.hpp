#pragma once
// Finds the signatures nearest to a query's, by scanning them all.

#include <algorithm>
#include <climits>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "collection/signature.hpp"
#include "core/crew.hpp"
#include "core/lanes.hpp"

namespace shapefit {

/// Some shapes' signatures. Their heads lie together, since most are ruled out by the head alone.
struct SignaturePage {
  static constexpr size_t kHead = 64;
  static constexpr size_t kTail = kSignatureBytes - kHead;

  std::vector<uint8_t> heads;
  std::vector<uint8_t> tails;
  std::vector<int32_t> ids;
  std::vector<int32_t> labels;

  SignaturePage(std::span<const uint8_t> signatures, std::vector<int32_t> own_ids,
                std::vector<int32_t> own_labels)
      : heads(kHead * own_ids.size()),
        tails(kTail * own_ids.size()),
        ids(std::move(own_ids)),
        labels(std::move(own_labels)) {
    for (size_t row = 0; row < ids.size(); ++row) {
      std::copy_n(&signatures[row * kSignatureBytes], kHead, &heads[row * kHead]);
      std::copy_n(&signatures[row * kSignatureBytes + kHead], kTail, &tails[row * kTail]);
    }
  }
};

/// Admits the labels from `least` up, but for `except`.
struct LabelFilter {
  int least;
  int except;
};

/// A shape, and its signature's gap from the query's. Of equal gaps the lower id wins.
struct Listed {
  int32_t gap;
  int32_t id;
  const uint8_t* tail;

  bool operator<(const Listed& other) const {
    return std::pair(gap, id) < std::pair(other.gap, other.id);
  }
};

template <size_t kBytes>
int gap_between(const uint8_t* a, const uint8_t* b) {
  Longs sums{};
  for (size_t at = 0; at < kBytes; at += kVectorBytes)
    sums += byte_distances(load_as<Longs>(a + at), load_as<Longs>(b + at));
  return static_cast<int>(sum(sums));
}

inline void keep_nearest(std::vector<Listed>& listed, size_t count) {
  if (listed.size() < count) return;
  std::nth_element(listed.begin(), listed.begin() + static_cast<ptrdiff_t>(count) - 1,
                   listed.end());
  listed.resize(count);
}

/// Of the kWidening * `length` nearest by their heads, the `length` nearest. Nearest first.
inline std::vector<Listed> shortlist(const Crew& crew,
                                     const std::vector<std::shared_ptr<SignaturePage>>& pages,
                                     const uint8_t* query, size_t length, LabelFilter filter) {
  constexpr size_t kWidening = 8;
  constexpr size_t kHead = SignaturePage::kHead;
  constexpr size_t kTail = SignaturePage::kTail;
  constexpr int kRun = 256;
  const size_t wide = kWidening * length;
  std::vector<std::vector<Listed>> parts((pages.size() + kRun - 1) / kRun);
  crew.for_each_run(static_cast<int>(pages.size()), kRun, [&](int first, int last) {
    std::vector<Listed>& part = parts[first / kRun];
    int bound = INT_MAX;
    for (const auto& page : std::span(pages).subspan(first, last - first)) {
      const uint8_t* head = page->heads.data();
      for (size_t row = 0, rows = page->ids.size(); row < rows; ++row, head += kHead) {
        const int gap = gap_between<kHead>(head, query);
        if (gap > bound || page->labels[row] < filter.least || page->labels[row] == filter.except)
          continue;
        part.push_back({gap, page->ids[row], &page->tails[row * kTail]});
      }
      if (part.size() < 2 * wide) continue;
      keep_nearest(part, wide);
      bound = part.back().gap;
    }
  });
  std::vector<Listed> all;
  for (const std::vector<Listed>& part : parts) all.insert(all.end(), part.begin(), part.end());
  keep_nearest(all, wide);
  for (Listed& listed : all) listed.gap += gap_between<kTail>(listed.tail, query + kHead);
  keep_nearest(all, length);
  std::sort(all.begin(), all.end());
  return all;
}

}  // namespace shapefit
