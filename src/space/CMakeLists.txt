target_sources(earshot_core PRIVATE
  air_grid.cpp
  air_search.cpp
  attenuation.cpp
  block_kinds.cpp
  block_map.cpp
  brick_requests.cpp
  distance_field.cpp
  listener.cpp
  propagation.cpp
  room_probe.cpp
  sky.cpp
  terrain.cpp
  way_finder.cpp)
