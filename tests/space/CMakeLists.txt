target_sources(earshot_tests PRIVATE
  acoustics_test.cpp
  oracle_test.cpp
  placement_test.cpp
  walls_test.cpp)
