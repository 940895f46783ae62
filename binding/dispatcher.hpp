#pragma once
// Runs jobs on the pool and settles their promises. Each JavaScript environment (the main thread,
// or a worker) has one dispatcher, and all of them share the pool.

#include <napi.h>

#include <condition_variable>
#include <exception>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "core/crew.hpp"
#include "core/thread_pool.hpp"
#include "reply.hpp"

namespace shapefit::binding {

/// An error whose `code` tells the library what kind of ShapefitError to make of it.
inline Napi::Error to_error(Napi::Env env, const std::exception_ptr& failure) {
  const auto coded = [&](const char* code, const std::exception& cause) {
    Napi::Error error = Napi::Error::New(env, cause.what());
    error.Set("code", code);
    return error;
  };
  try {
    std::rethrow_exception(failure);
  } catch (const Cancelled& cause) {
    return coded("ABORTED", cause);
  } catch (const std::invalid_argument& cause) {
    return coded("INVALID_ARGUMENT", cause);
  } catch (const std::domain_error& cause) {
    return coded("DEGENERATE", cause);
  } catch (const std::bad_alloc& cause) {
    return coded("LIMIT_EXCEEDED", cause);
  } catch (const std::exception& cause) {
    return coded("INTERNAL", cause);
  }
}

class Dispatcher {
 public:
  explicit Dispatcher(Napi::Env env)
      : channel_(Channel::New(
            env, "shapefit", 0, 1, this,
            [](Napi::Env /*env*/, void* /*data*/, Dispatcher* self) { self->stop(); })) {
    channel_.Unref(env);
  }

  std::shared_ptr<Crew> hire(int threads, int pool_size) {
    if (!pool_) pool_ = shared_pool(pool_size);
    return std::make_shared<Crew>(*pool_, threads);
  }

  Napi::Promise start(Napi::Env env, const std::shared_ptr<Crew>& crew, Job job) {
    if (calls_.empty()) channel_.Ref(env);  // the process stays alive only while work is out
    Call* call = &calls_.emplace_back(Call{crew, Napi::Promise::Deferred(env), {}, {}});
    const std::scoped_lock lock(mutex_);
    crew->submit([this, call, job = std::move(job)] {
      try {
        call->crew->throw_if_cancelled();
        call->reply = job(*call->crew);
      } catch (...) {
        call->failure = std::current_exception();
      }
      const std::scoped_lock finished(mutex_);
      if (!stopped_) channel_.NonBlockingCall(call);
      if (--running_ == 0) all_done_.notify_one();
    });
    ++running_;
    return call->deferred.Promise();
  }

 private:
  struct Call {
    std::shared_ptr<Crew> crew;
    Napi::Promise::Deferred deferred;
    Reply reply;
    std::exception_ptr failure;
  };

  static void settle(Napi::Env env, Napi::Function /*unused*/, Dispatcher* self, Call* call) {
    if (env == nullptr) return;  // the environment is going away
    std::unique_lock lock(self->mutex_);
    const Call done = std::move(*call);
    lock.unlock();
    self->calls_.remove_if([&](const Call& other) { return &other == call; });
    if (self->calls_.empty()) self->channel_.Unref(env);
    try {
      if (done.failure) {
        done.deferred.Reject(to_error(env, done.failure).Value());
      } else {
        done.deferred.Resolve(to_object(env, done.reply));
      }
    } catch (const Napi::Error&) {
      self->stop();  // JavaScript can no longer run: its worker is being terminated
    }
  }

  using Channel = Napi::TypedThreadSafeFunction<Dispatcher, Call, settle>;

  /// The last environment to let go joins the threads, before Node.js unloads their code.
  static std::shared_ptr<ThreadPool> shared_pool(int size) {
    static std::mutex mutex;
    static std::weak_ptr<ThreadPool> current;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<ThreadPool> pool = current.lock();
    if (!pool) current = pool = std::make_shared<ThreadPool>(size);
    return pool;
  }

  void stop() {
    for (const Call& call : calls_) call.crew->cancel();
    std::unique_lock lock(mutex_);
    stopped_ = true;
    all_done_.wait(lock, [&] { return running_ == 0; });
  }

  std::list<Call> calls_;
  std::mutex mutex_;
  std::condition_variable all_done_;
  int running_ = 0;
  bool stopped_ = false;
  std::shared_ptr<ThreadPool> pool_;
  Channel channel_;
};

}  // namespace shapefit::binding
