target_sources(earshot_tests PRIVATE setting_test.cpp text_test.cpp)
