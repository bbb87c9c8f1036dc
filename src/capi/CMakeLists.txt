target_sources(earshot_core PRIVATE
  acoustics.cpp
  boundary.cpp
  calls.cpp
  files.cpp
  helpers.cpp
  library.cpp
  manager.cpp
  playing.cpp
  questions.cpp
  spec.cpp)
