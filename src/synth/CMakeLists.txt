target_sources(earshot_core PRIVATE
  compiler.cpp
  cue_bank.cpp
  graph.cpp
  graph_builder.cpp
  graph_player.cpp
  node_reader.cpp
  node_type.cpp
  nodes/envelopes.cpp
  nodes/filters.cpp
  nodes/maths.cpp
  nodes/oscillators.cpp
  nodes/physical.cpp
  nodes/playback.cpp
  nodes/random.cpp
  nodes/triggers.cpp)

include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/EmbedCues.cmake")
earshot_embed_cues("${CMAKE_CURRENT_LIST_DIR}/cues" "${CMAKE_CURRENT_BINARY_DIR}/embedded_cues.inc")
target_include_directories(earshot_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
