target_sources(earshot_core PRIVATE
  attenuation_setting.cpp
  message_log.cpp
  setting.cpp
  text.cpp)
