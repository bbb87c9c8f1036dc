target_sources(earshot_core PRIVATE
  attenuation_setting.cpp
  message_log.cpp
  platform.cpp
  setting.cpp
  speaker_layout.cpp
  text.cpp)
