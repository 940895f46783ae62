#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "core/thread_pool.hpp"

namespace shapefit {

struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the work was cancelled"; }
};

/// One library call's share of the pool: a limit on its threads, and a way to stop it.
class Crew {
 public:
  Crew(ThreadPool& pool, int threads)
      : pool_(&pool), quota_(std::make_shared<ThreadQuota>(std::min(threads, pool.size()), 0)) {}

  void submit(std::function<void()> run) const { pool_->submit(quota_, std::move(run)); }
  void cancel() { cancelled_ = true; }
  void throw_if_cancelled() const {
    if (cancelled_) throw Cancelled();
  }

  /// Calls `body(0)` to `body(count - 1)` in any order. For results that do not depend on the
  /// thread count, each call writes only its own output. The caller takes part and waits only for
  /// helpers that have started, so loops nest and a full pool cannot deadlock.
  void for_each(int count, const std::function<void(int)>& body) const {
    if (count == 1) {
      throw_if_cancelled();
      body(0);
      return;
    }
    const auto loop = std::make_shared<Loop>();
    const auto drain = [&] {
      try {
        for (int index = loop->next++; index < count; index = loop->next++) {
          throw_if_cancelled();
          body(index);
        }
      } catch (...) {
        loop->next = count;
        const std::scoped_lock lock(loop->mutex);
        loop->failure = std::current_exception();
      }
    };
    for (int helper = 1; helper < std::min(count, quota_->limit); ++helper) {
      submit([loop, &drain] {
        std::unique_lock lock(loop->mutex);
        if (loop->closed) return;
        ++loop->helpers;
        lock.unlock();
        drain();
        lock.lock();
        if (--loop->helpers == 0) loop->left.notify_one();
      });
    }
    drain();
    std::unique_lock lock(loop->mutex);
    loop->closed = true;
    loop->left.wait(lock, [&] { return loop->helpers == 0; });
    if (loop->failure) std::rethrow_exception(std::exchange(loop->failure, nullptr));
  }

  /// Likewise, but calls `body(first, last)` for runs of `size` indices.
  template <class Body>
  void for_each_run(int count, int size, Body body) const {
    for_each((count + size - 1) / size,
             [&](int run) { body(run * size, std::min(count, (run + 1) * size)); });
  }

 private:
  struct Loop {
    std::atomic<int> next = 0;
    std::mutex mutex;
    std::condition_variable left;
    int helpers = 0;
    bool closed = false;
    std::exception_ptr failure;
  };

  ThreadPool* pool_;
  std::shared_ptr<ThreadQuota> quota_;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace shapefit
