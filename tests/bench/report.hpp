#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

namespace earshot::bench {

/// Names the file of OpenAL's wave backend, in a run that shall use it.
inline constexpr const char* kWaveVariable = "EARSHOT_BENCH_WAVE";

/// Returns its result as a line of text.
using Case = std::function<std::string()>;

/// Registers a case that runs once. The result is there to be assigned to a static.
bool add(const std::string& name, Case run);

[[nodiscard]] double processCpuSeconds();
[[nodiscard]] double wallSeconds();
[[nodiscard]] double percentile(std::vector<double> values, double share);
[[nodiscard]] std::string figure(double value);
/// What the process has on the heap; 0 without glibc.
[[nodiscard]] double heapBytes();

struct Comparison {
  double ours_seconds = 0;
  double baseline_seconds = 0;
};

/// Runs the two in turn, so that both meet the same machine, and takes each one's median CPU time.
[[nodiscard]] Comparison compare(const std::function<void()>& ours,
                                 const std::function<void()>& baseline, int rounds = 15);

}  // namespace earshot::bench
