find_package(benchmark REQUIRED)
pkg_check_modules(VorbisEncoder REQUIRED IMPORTED_TARGET vorbisenc)

add_executable(earshot_bench calls_bench.cpp cluster_bench.cpp propagation_bench.cpp growth_bench.cpp loading_bench.cpp mixing_bench.cpp overload_bench.cpp
  real_time_bench.cpp report.cpp soak_bench.cpp workload.cpp ../support/signals.cpp)
target_include_directories(earshot_bench PRIVATE ..)
target_link_libraries(earshot_bench PRIVATE earshot_core benchmark::benchmark PkgConfig::VorbisEncoder)
