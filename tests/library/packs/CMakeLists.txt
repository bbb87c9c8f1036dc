target_sources(earshot_tests PRIVATE
  disk_pack_test.cpp
  graph_source_test.cpp
  pack_check_test.cpp
  pack_set_test.cpp
  pack_settings_test.cpp
  zip_test.cpp)
