target_sources(earshot_tests PRIVATE
  bad_input_test.cpp
  budget_test.cpp
  bus_test.cpp
  cache_test.cpp
  callback_fault_test.cpp
  file_fault_test.cpp
  graph_test.cpp
  helpers_test.cpp
  hint_test.cpp
  library_test.cpp
  limit_test.cpp
  loop_test.cpp
  model_test.cpp
  odd_files_test.cpp
  playback_test.cpp
  ramp_test.cpp
  timing_test.cpp)
