target_sources(earshot_tests PRIVATE
  decoder_test.cpp joined_test.cpp loop_tags_test.cpp odd_files_test.cpp)
