#include "bench/report.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "earshot/offline_sound_manager.hpp"
#include "render/openal/al_device.hpp"

namespace earshot::bench {
namespace {

/// Google Benchmark's own times would be those of a case with its baseline and its set-up.
class Lines final : public benchmark::ConsoleReporter {
 public:
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs)
      std::printf("%-32s %s\n", run.run_name.function_name.c_str(), run.report_label.c_str());
    std::fflush(stdout);
  }
};

}  // namespace

bool add(const std::string& name, Case run) {
  benchmark::RegisterBenchmark(name.c_str(), [run = std::move(run)](benchmark::State& state) {
    while (state.KeepRunning()) state.SetLabel(run());
  })->Iterations(1);
  return true;
}

double processCpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double wallSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double percentile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

std::string figure(double value) {
  std::string text(32, 0);
  text.resize(static_cast<std::size_t>(
      std::snprintf(text.data(), text.size(), value < 100 ? "%.3g" : "%.0f", value)));
  return text;
}

double heapBytes() {
#ifdef __GLIBC__
  const auto info = mallinfo2();
  return static_cast<double>(info.uordblks + info.hblkhd);
#else
  return 0;
#endif
}

Comparison compare(const std::function<void()>& ours, const std::function<void()>& baseline,
                   int rounds) {
  const auto time = [](const std::function<void()>& run) {
    const double start = processCpuSeconds();
    run();
    return processCpuSeconds() - start;
  };
  std::vector<double> our_times;
  std::vector<double> baseline_times;
  for (int round = 0; round < rounds; ++round) {
    our_times.push_back(time(ours));
    baseline_times.push_back(time(baseline));
  }
  return {percentile(our_times, 0.5), percentile(baseline_times, 0.5)};
}

}  // namespace earshot::bench

int main(int argc, char** argv) {
  using namespace earshot;
  // A case that needs another backend runs this program again, with settings of its own.
  if (!std::getenv(bench::kWaveVariable)) setenv("ALSOFT_DRIVERS", "null", 1);
  benchmark::Initialize(&argc, argv);
  {
    const AlDevice device({.is_loopback = true});
    const AlDevice::Scope scope(device);
    benchmark::AddCustomContext("OpenAL", alGetString(AL_VERSION));
    benchmark::AddCustomContext("Vector target",
                                OfflineSoundManager(RendererKind::mixer).stats().vector_target);
  }
  bench::Lines lines;
  // The soaks take long, and run only when a filter asks for them.
  const std::string filter = benchmark::GetBenchmarkFilter();
  benchmark::RunSpecifiedBenchmarks(&lines, filter.empty() || filter == "." ? "-soak" : filter);
}
