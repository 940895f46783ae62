#pragma once
// Checks and copies a call's named arguments, so that no job touches JavaScript's memory.

#include <napi.h>

#include <algorithm>
#include <any>
#include <cmath>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace shapefit::binding {

/// Native data that JavaScript holds between calls: a shared pointer, or nothing once released.
using Handle = Napi::External<std::any>;
inline constexpr napi_type_tag kHandleTag{0x7368617065666974, 0x68616e646c653031};

inline Napi::Value make_handle(Napi::Env env, std::any content) {
  const Handle handle = Handle::New(env, new std::any(std::move(content)),
                                    [](Napi::Env /*env*/, std::any* held) { delete held; });
  handle.TypeTag(&kHandleTag);
  return handle;
}

inline void require(bool holds, const std::string& expectation) {
  if (!holds) throw std::invalid_argument("expected " + expectation);
}

template <class T>
constexpr napi_typedarray_type array_type() {
  if constexpr (std::is_same_v<T, float>) return napi_float32_array;
  if constexpr (std::is_same_v<T, double>) return napi_float64_array;
  if constexpr (std::is_same_v<T, int32_t>) return napi_int32_array;
  if constexpr (std::is_same_v<T, int16_t>) return napi_int16_array;
  return napi_uint8_array;
}

class Arguments {
 public:
  explicit Arguments(Napi::Value value) {
    require(value.IsObject(), "an object of arguments");
    object_ = value.As<Napi::Object>();
  }

  [[nodiscard]] Napi::Env env() const { return object_.Env(); }
  [[nodiscard]] Arguments group(const char* name) const { return Arguments(object_.Get(name)); }
  [[nodiscard]] bool flag(const char* name) const { return object_.Get(name).ToBoolean(); }

  [[nodiscard]] std::vector<Arguments> list(const char* name) const {
    const Napi::Value value = object_.Get(name);
    require(value.IsArray(), std::string(name) + " as an array");
    std::vector<Arguments> items;
    const auto array = value.As<Napi::Array>();
    items.reserve(std::min(array.Length(), 1024U));
    for (uint32_t k = 0; k < array.Length(); ++k) items.emplace_back(array.Get(k));
    return items;
  }

  template <class T>
  [[nodiscard]] T number(const char* name, T least, T greatest) const {
    const Napi::Value value = object_.Get(name);
    const double number = value.IsNumber() ? value.As<Napi::Number>().DoubleValue() : NAN;
    const bool fits = std::is_integral_v<T> ? number == std::floor(number)
                                            : std::is_same_v<T, double> || std::abs(number) < 1e30;
    const bool in_range = std::is_integral_v<T> ? number >= least && number <= greatest
                                                : static_cast<T>(number) >= least &&
                                                      static_cast<T>(number) <= greatest;
    if (!fits || !in_range) {
      require(false, std::string(name) + " from " + std::to_string(least) + " to " +
                         std::to_string(greatest));
    }
    return static_cast<T>(number);
  }

  /// A detached array is empty.
  template <class T>
  [[nodiscard]] std::vector<T> array(const char* name) const {
    const Napi::Value value = object_.Get(name);
    require(
        value.IsTypedArray() && value.As<Napi::TypedArray>().TypedArrayType() == array_type<T>(),
        std::string(name) + " as a typed array of the right kind");
    const auto view = value.As<Napi::TypedArrayOf<T>>();
    require(view.ElementLength() < (1U << 30), std::string(name) + " to be shorter");
    std::vector<T> copy(view.Data(), view.Data() + view.ElementLength());
    if constexpr (std::is_floating_point_v<T>) {
      constexpr T kGreatest = std::is_same_v<T, float> ? 1e18 : 1e150;  // squares must not overflow
      size_t finite = 0;  // counted, so that the loop is vectorised
      for (const T number : copy) finite += std::abs(number) < kGreatest ? 1 : 0;
      require(finite == copy.size(), std::string(name) + " to be finite");
    }
    return copy;
  }

  [[nodiscard]] std::any& slot(const char* name) const {
    const Napi::Value value = object_.Get(name);
    require(value.IsExternal() && value.As<Handle>().CheckTypeTag(&kHandleTag),
            std::string(name) + " as a handle");
    return *value.As<Handle>().Data();
  }

  template <class T>
  [[nodiscard]] std::shared_ptr<T> handle(const char* name) const {
    const auto* held = std::any_cast<std::shared_ptr<T>>(&slot(name));
    require(held != nullptr, std::string(name) + " as a live handle of the right kind");
    return *held;
  }

 private:
  Napi::Object object_;
};

}  // namespace shapefit::binding
