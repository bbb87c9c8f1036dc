target_sources(earshot_core PRIVATE
  alarm.cpp
  block_tracer.cpp
  capture.cpp
  command_queue.cpp
  core.cpp
  device_monitor.cpp
  device_output.cpp
  device_relay.cpp
  device_stream.cpp
  helpers.cpp
  offline_sound_manager.cpp
  openal_sound_manager.cpp
  pull_sound_manager.cpp
  sound_manager.cpp
  wav_writer.cpp)
