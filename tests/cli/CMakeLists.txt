target_sources(earshot_tests PRIVATE
  block_world_test.cpp
  check_command_test.cpp
  command_runner.cpp
  command_test.cpp
  cut_short_test.cpp
  scene_test.cpp
  wav_writer_test.cpp)
