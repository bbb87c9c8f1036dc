target_sources(earshot_core PRIVATE
  acoustics.cpp
  admission.cpp
  buses.cpp
  engine.cpp
  engine_controls.cpp
  engine_crossfades.cpp
  engine_insight.cpp
  engine_lifecycle.cpp
  engine_settings.cpp
  event_queue.cpp
  hearing.cpp
  preloads.cpp
  read_ahead.cpp
  stage.cpp
  stage_levels.cpp
  timeline.cpp
  voice_table.cpp)
