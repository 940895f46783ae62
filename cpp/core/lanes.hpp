#pragma once
// One vector register's worth of numbers, for the loops that Eigen's expressions cannot fuse.
// The compiler's vector types map these to SSE2, AVX2 or NEON.

#include <bit>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

namespace shapefit {

#if defined(__AVX2__)
inline constexpr int kVectorBytes = 32;
#else
inline constexpr int kVectorBytes = 16;
#endif
inline constexpr int kFloatLanes = kVectorBytes / 4;
inline constexpr int kShortLanes = kVectorBytes / 2;
inline constexpr int kLongLanes = kVectorBytes / 8;

using Floats = float __attribute__((vector_size(kVectorBytes)));
using Ints = int32_t __attribute__((vector_size(kVectorBytes)));
using Shorts = int16_t __attribute__((vector_size(kVectorBytes)));
using Longs = uint64_t __attribute__((vector_size(kVectorBytes)));
using HalfShorts = int16_t __attribute__((vector_size(kVectorBytes / 2)));

constexpr int round_up(int count, int multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

template <class Vector, class Scalar>
Vector load_as(const Scalar* from) {
  Vector lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}
inline Floats load(const float* from) { return load_as<Floats>(from); }
inline Shorts load(const int16_t* from) { return load_as<Shorts>(from); }

template <class Scalar, class Vector>
void store(Scalar* to, Vector lanes) {
  // Unlike memcpy, this does not make the compiler reload every pointer and size afterwards.
  using Unaligned [[gnu::aligned(alignof(Scalar))]] = Vector;
  static_assert(sizeof(Scalar) == sizeof(lanes[0]));
  *reinterpret_cast<Unaligned*>(to) = lanes;
}

inline Ints lane_numbers() {
  Ints numbers{};
  for (int lane = 0; lane < kFloatLanes; ++lane) numbers[lane] = lane;
  return numbers;
}

inline Floats floats(float value) { return value - Floats{}; }
inline Shorts shorts(int value) { return static_cast<int16_t>(value) - Shorts{}; }

template <class Vector>
Vector min(Vector a, Vector b) {
  return a < b ? a : b;
}
template <class Vector>
Vector max(Vector a, Vector b) {
  return a > b ? a : b;
}

inline Floats abs(Floats lanes) {
  return std::bit_cast<Floats>(std::bit_cast<Ints>(lanes) & 0x7fffffff);
}

/// In each lane, the sum of the absolute differences between its eight bytes and the other's.
inline Longs byte_distances(Longs a, Longs b) {
#if defined(__AVX2__)
  return std::bit_cast<Longs>(
      _mm256_sad_epu8(std::bit_cast<__m256i>(a), std::bit_cast<__m256i>(b)));
#elif defined(__SSE2__)
  return std::bit_cast<Longs>(_mm_sad_epu8(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b)));
#else
  const uint8x16_t gaps = vabdq_u8(std::bit_cast<uint8x16_t>(a), std::bit_cast<uint8x16_t>(b));
  return std::bit_cast<Longs>(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(gaps))));
#endif
}

inline float sum(Floats lanes) {
#if defined(__AVX2__)
  lanes += __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3);
#endif
  return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

inline uint64_t sum(Longs lanes) {
#if defined(__AVX2__)
  lanes += __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1);
#endif
  return lanes[0] + lanes[1];
}

inline Floats sqrt(Floats lanes) {
#if defined(__AVX2__)
  return _mm256_sqrt_ps(lanes);
#else
  for (int lane = 0; lane < kFloatLanes; ++lane) lanes[lane] = __builtin_sqrtf(lanes[lane]);
  return lanes;
#endif
}

/// The least lane, in every lane. No lane may be negative.
inline Shorts spread_least(Shorts lanes) {
#if defined(__AVX2__)
  const auto whole = std::bit_cast<__m256i>(lanes);
  const __m128i half =
      _mm_min_epu16(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1));
  return std::bit_cast<Shorts>(_mm256_broadcastw_epi16(_mm_minpos_epu16(half)));
#else
  lanes = min(lanes, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
  lanes = min(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
  return min(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6));
#endif
}

inline Floats spread_least(Floats lanes) {
#if defined(__AVX2__)
  lanes = min(lanes, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
  lanes = min(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
  return min(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6));
#else
  lanes = min(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1));
  return min(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2));
#endif
}

/// One bit for each byte of a comparison's result.
template <class Mask>
uint32_t byte_bits(Mask mask) {
#if defined(__AVX2__)
  return static_cast<uint32_t>(_mm256_movemask_epi8(std::bit_cast<__m256i>(mask)));
#elif defined(__SSE2__)
  return static_cast<uint32_t>(_mm_movemask_epi8(std::bit_cast<__m128i>(mask)));
#else
  constexpr int kLaneBytes = sizeof(mask[0]);
  uint32_t bits = 0;
  for (int byte = 0; byte < kVectorBytes; ++byte) bits |= (mask[byte / kLaneBytes] & 1U) << byte;
  return bits;
#endif
}

/// One bit for each lane of a comparison's result.
inline uint32_t lane_bits(Ints mask) {
#if defined(__AVX2__)
  return _mm256_movemask_ps(std::bit_cast<__m256>(mask));
#elif defined(__SSE2__)
  return _mm_movemask_ps(std::bit_cast<__m128>(mask));
#else
  return vaddvq_s32(std::bit_cast<int32x4_t>(mask & Ints{1, 2, 4, 8}));
#endif
}

/// Calls `visit(lane)` for each lane where a comparison held.
template <class Mask, class Visit>
void for_each_lane(Mask mask, Visit visit) {
  constexpr int kLaneBytes = sizeof(mask[0]);
  constexpr uint32_t kFirstBytes = kLaneBytes == 2 ? 0x55555555U : 0x11111111U;
  for (uint32_t bits = byte_bits(mask) & kFirstBytes; bits != 0; bits &= bits - 1) {
    visit(std::countr_zero(bits) / kLaneBytes);
  }
}

/// 2^x for -120 < x <= 0, within 3e-7 of its value, and exactly 1 at 0.
inline Floats exp2(Floats x) {
  constexpr float kRounder = 12582912.0F;  // 1.5 * 2^23 leaves round(x) in the low bits
  const Floats rounded = x + kRounder;
  const Floats f = x - (rounded - kRounder);
  const Floats power =
      1.0F + f * (0.69314698F +
                  f * (0.24022242F + f * (0.05550734F + f * (0.00967151F + f * 0.00132647F))));
  using Bits = uint32_t __attribute__((vector_size(kVectorBytes)));
  return std::bit_cast<Floats>(std::bit_cast<Bits>(power) + (std::bit_cast<Bits>(rounded) << 23));
}

}  // namespace shapefit
