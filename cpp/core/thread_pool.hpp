#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace shapefit {

/// How many of the pool's threads a group of tasks may hold at once.
struct ThreadQuota {
  int limit = 1;
  int busy = 0;  // guarded by the pool's mutex
};

/// Runs tasks in order of arrival, as their quotas allow. Threads start when first needed, and
/// sleep when idle.
class ThreadPool {
 public:
  explicit ThreadPool(int size) : size_(size) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  [[nodiscard]] int size() const { return size_; }

  /// `run` must not throw.
  void submit(std::shared_ptr<ThreadQuota> quota, std::function<void()> run) {
    {
      const std::scoped_lock lock(mutex_);
      const bool all_taken = std::cmp_less_equal(idle_, waiting_.size());
      if (all_taken && std::cmp_less(threads_.size(), size_)) {
        threads_.emplace_back([this] { work(); });
      }
      waiting_.push_back({std::move(quota), std::move(run)});
    }
    wake_.notify_one();
  }

 private:
  struct Task {
    std::shared_ptr<ThreadQuota> quota;
    std::function<void()> run;
  };

  void work() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      const auto next = std::ranges::find_if(
          waiting_, [](const Task& task) { return task.quota->busy < task.quota->limit; });
      if (next == waiting_.end()) {
        ++idle_;
        wake_.wait(lock);
        --idle_;
        continue;
      }
      Task task = std::move(*next);
      waiting_.erase(next);
      ++task.quota->busy;
      lock.unlock();
      std::exchange(task.run, nullptr)();
      lock.lock();
      --task.quota->busy;
      if (waiting_.size() > 1) wake_.notify_one();  // the freed quota may admit a second task
    }
  }

  int size_;
  int idle_ = 0;
  bool stopping_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Task> waiting_;
  std::vector<std::thread> threads_;
};

}  // namespace shapefit
