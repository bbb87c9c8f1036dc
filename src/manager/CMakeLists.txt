target_sources(earshot_core PRIVATE
  alarm.cpp
  block_tracer.cpp
  command_queue.cpp
  core.cpp
  device_output.cpp
  device_scout.cpp
  helpers.cpp
  offline_sound_manager.cpp
  openal_sound_manager.cpp
  outlet.cpp
  pull_sound_manager.cpp
  sound_manager.cpp
  wav_writer.cpp)
