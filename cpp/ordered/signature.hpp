#pragma once
#include "ordered/figure.hpp"
namespace shapefit {
inline constexpr int kSignatureBytes = 128*24+96*40+3*64*24;
inline void sign(const Sketch& sketch, uint8_t* out) {
  const Figure f(sketch, 31);
  for (const View& v : f.views) { int n = v.size()*v.groups()*8; std::memcpy(out, v.row(0,false), n); out += n; }
}
}
