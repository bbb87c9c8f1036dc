target_sources(earshot_tests PRIVATE
  cue_bank_test.cpp
  graph_builder_test.cpp
  graph_player_test.cpp
  graph_refusal_test.cpp
  nodes/control_test.cpp
  nodes/shaping_test.cpp
  nodes/source_test.cpp
  run_graph.cpp)
