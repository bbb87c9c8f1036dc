target_sources(earshot_tests PRIVATE
  block_calls_test.cpp
  propagation_test.cpp
  rooms_test.cpp
  search_test.cpp
  oracle_test.cpp
  out_of_reach_test.cpp
  placement_test.cpp
  walls_test.cpp)
