target_sources(earshot_tests PRIVATE acoustics_test.cpp)
