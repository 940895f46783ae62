#pragma once
// Finds the signatures nearest to a query's, by scanning them all.

#include <algorithm>
#include <climits>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "collection/signature.hpp"
#include "core/lanes.hpp"

namespace shapefit {

/// Some shapes' signatures. Their heads lie together, since most are ruled out by the head alone.
struct SignaturePage {
  static constexpr size_t kHead = 128;
  static constexpr size_t kTail = kSignatureBytes - kHead;

  std::vector<uint8_t> heads;
  std::vector<uint8_t> tails;
  std::vector<int32_t> ids;
  std::vector<int32_t> labels;

  SignaturePage(std::span<const uint8_t> signatures, std::vector<int32_t> own_ids, std::vector<int32_t> own_labels)
      : heads(kHead * own_ids.size()), tails(kTail * own_ids.size()), ids(std::move(own_ids)), labels(std::move(own_labels)) {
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

class Shortlist {
 public:
  /// A gap, and an id. Of equal gaps the lower id wins.
  using Entry = std::pair<int32_t, int32_t>;

  explicit Shortlist(size_t length) : length_(length) {}

  void scan(const SignaturePage& page, const uint8_t* query, LabelFilter filter) {
    constexpr size_t kHead = SignaturePage::kHead;
    constexpr size_t kTail = SignaturePage::kTail;
    for (size_t row = 0; row < page.ids.size(); ++row) {
      const int head = gap<kHead>(&page.heads[row * kHead], query);
      if (head > bound_ || page.labels[row] < filter.least || page.labels[row] == filter.except) continue;
      offer({head + gap<kTail>(&page.tails[row * kTail], query + kHead), page.ids[row]});
    }
  }

  void offer(Entry entry) {
    if (entry.first > bound_) return;
    entries_.push_back(entry);
    if (entries_.size() >= 2 * length_) trim();
  }

  /// Nearest first.
  const std::vector<Entry>& entries() {
    if (entries_.size() > length_) trim();
    std::ranges::sort(entries_);
    return entries_;
  }

 private:
  template <size_t kBytes>
  static int gap(const uint8_t* a, const uint8_t* b) {
    Longs sums{};
    for (size_t at = 0; at < kBytes; at += kVectorBytes) sums += byte_distances(load_as<Longs>(a + at), load_as<Longs>(b + at));
    return static_cast<int>(sum(sums));
  }

  void trim() {
    std::ranges::nth_element(entries_, entries_.begin() + static_cast<ptrdiff_t>(length_) - 1);
    entries_.resize(length_);
    bound_ = entries_.back().first;
  }

  size_t length_;
  int bound_ = INT_MAX;
  std::vector<Entry> entries_;
};

}  // namespace shapefit
