target_sources(earshot_core PRIVATE
  acoustics.cpp
  boundary.cpp
  helpers.cpp
  library.cpp
  manager.cpp
  mixing.cpp
  playing.cpp
  questions.cpp
  spec.cpp)
