// Non-rigid coherent point drift with its default settings. Reads the two sets as "rows columns"
// and their numbers, and prints the median time in milliseconds and the moved points.
#include <algorithm>
#include <chrono>
#include <cpd/nonrigid.hpp>
#include <iostream>
#include <vector>

static cpd::Matrix read_points() {
  int rows = 0;
  int columns = 0;
  std::cin >> rows >> columns;
  cpd::Matrix points(rows, columns);
  for (int at = 0; at < rows * columns; ++at) std::cin >> points(at / columns, at % columns);
  return points;
}

int main() {
  const cpd::Matrix moving = read_points();
  const cpd::Matrix fixed = read_points();
  cpd::Matrix moved;
  std::vector<double> times;
  for (int repeat = 0; repeat < 3; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    moved = cpd::nonrigid(fixed, moving).points;
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::sort(times.begin(), times.end());
  std::cout.precision(12);
  std::cout << times[1] << '\n' << moved << '\n';
}
