target_sources(earshot_core PRIVATE
  cue_pack.cpp
  disk_pack.cpp
  folder_storage.cpp
  graph_codec.cpp
  mount.cpp
  pack_check.cpp
  pack_names.cpp
  pack_set.cpp
  pack_settings.cpp
  sound_check.cpp
  source_reading.cpp)

if(EARSHOT_WITH_ZIP)
  target_sources(earshot_core PRIVATE zip_storage.cpp)
endif()
