target_sources(earshot_core PRIVATE
  audio_cache.cpp
  catalog.cpp
  clip.cpp
  group.cpp
  group_length.cpp
  load_service.cpp
  sound_source.cpp
  thread_loader.cpp)

add_subdirectory(packs)
