target_sources(earshot_core PRIVATE
  message_log.cpp
  setting.cpp
  text.cpp)
