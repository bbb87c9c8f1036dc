target_sources(earshot_core PRIVATE
  ${CMAKE_CURRENT_LIST_DIR}/occlusion_tracer.cpp
  ${CMAKE_CURRENT_LIST_DIR}/path_loss.cpp
  ${CMAKE_CURRENT_LIST_DIR}/room_probe.cpp
)
