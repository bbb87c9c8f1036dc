target_sources(earshot_core PRIVATE
  attenuation.cpp
  listener.cpp
  occlusion_tracer.cpp
  path_loss.cpp
  room_probe.cpp)
