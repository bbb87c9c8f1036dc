target_sources(earshot_core PRIVATE
  acoustics.cpp
  active_voices.cpp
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
  timeline.cpp
  voice_budget.cpp
  voice_table.cpp)
