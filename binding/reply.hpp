#pragma once
// A job's named results: built on any thread, and turned into an object on JavaScript's.

#include <napi.h>

#include <algorithm>
#include <any>
#include <cstdint>
#include <functional>
#include <utility>
#include <variant>
#include <vector>

#include "arguments.hpp"
#include "core/crew.hpp"

namespace shapefit::binding {

/// Wraps a shared pointer that goes back as a handle.
struct Held {
  std::any pointer;
};

struct Field;
using Reply = std::vector<Field>;

/// An array of objects.
struct Replies {
  std::vector<Reply> items;
};

struct Field {
  const char* name;
  std::variant<double, bool, std::vector<float>, std::vector<double>, std::vector<int32_t>,
               std::vector<uint8_t>, Held, Replies>
      value;
};

/// The part of a call that runs on the pool.
using Job = std::function<Reply(const Crew&)>;

inline Napi::Value to_value(Napi::Env env, double number) { return Napi::Number::New(env, number); }
inline Napi::Value to_value(Napi::Env env, const Held& held) {
  return make_handle(env, held.pointer);
}

/// Copies, because Electron forbids external buffers.
template <class T>
Napi::Value to_value(Napi::Env env, const std::vector<T>& numbers) {
  auto array = Napi::TypedArrayOf<T>::New(env, numbers.size(), array_type<T>());
  std::ranges::copy(numbers, array.Data());
  return array;
}

inline Napi::Value to_value(Napi::Env env, bool flag) { return Napi::Boolean::New(env, flag); }

inline Napi::Object to_object(Napi::Env env, const Reply& reply);

inline Napi::Value to_value(Napi::Env env, const Replies& replies) {
  const Napi::Array array = Napi::Array::New(env, replies.items.size());
  for (uint32_t k = 0; k < replies.items.size(); ++k)
    array.Set(k, to_object(env, replies.items[k]));
  return array;
}

inline Napi::Object to_object(Napi::Env env, const Reply& reply) {
  const Napi::Object object = Napi::Object::New(env);
  for (const Field& field : reply) {
    object.Set(field.name,
               std::visit([&](const auto& value) { return to_value(env, value); }, field.value));
  }
  return object;
}

}  // namespace shapefit::binding
