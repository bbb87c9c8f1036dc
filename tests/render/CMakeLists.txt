target_sources(earshot_tests PRIVATE kernel_test.cpp)
