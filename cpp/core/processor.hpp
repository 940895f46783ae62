#pragma once

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace shapefit {

/// Asks the processor itself, since not every compiler's runtime has __builtin_cpu_supports.
inline bool runs_x86_64_v3() {
#if defined(__x86_64__)
  unsigned a = 0;
  unsigned b = 0;
  unsigned c = 0;
  unsigned d = 0;
  const auto has = [&](unsigned leaf, const unsigned& result, unsigned bits) {
    return __get_cpuid_count(leaf, 0, &a, &b, &c, &d) != 0 && (result & bits) == bits;
  };
  if (!has(1, c, bit_FMA | bit_MOVBE | bit_OSXSAVE | bit_AVX | bit_F16C) ||
      !has(7, b, bit_BMI | bit_AVX2 | bit_BMI2) || !has(0x80000001, c, bit_LZCNT))
    return false;
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  return (a & 6) == 6;  // the system saves the SSE and AVX registers
#else
  return false;
#endif
}

}  // namespace shapefit
