target_sources(earshot_core PRIVATE
  block_scanner.cpp
  capture.cpp
  command_queue.cpp
  core.cpp
  device_monitor.cpp
  device_output.cpp
  device_relay.cpp
  device_stream.cpp
  helpers.cpp
  manager_thread.cpp
  offline_sound_manager.cpp
  openal_sound_manager.cpp
  pull_sound_manager.cpp
  sound_manager.cpp
  tick_timer.cpp
  wav_writer.cpp)
