target_sources(earshot_tests PRIVATE
  allocations.cpp overload_test.cpp pull_test.cpp real_game_test.cpp real_time_test.cpp
  waiting_test.cpp)

# These start a sound server, and this program again with another OpenAL backend.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(earshot_tests PRIVATE backend_test.cpp wave_backend_test.cpp)
endif()
