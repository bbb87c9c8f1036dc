target_sources(earshot_core PRIVATE
  live_sound.cpp
  mixer/kernel.cpp
  mixer/limiter.cpp
  mixer/mixer.cpp
  mixer/mixer_renderer.cpp
  mixer/mixer_voice.cpp
  mixer/panning.cpp
  mixer/room_reverb.cpp
  openal/al_device.cpp
  openal/al_stream.cpp
  openal/crowd_beds.cpp
  openal/efx.cpp
  openal/openal_renderer.cpp
  openal/source_lane.cpp
  openal/source_voice.cpp
  tape.cpp)
