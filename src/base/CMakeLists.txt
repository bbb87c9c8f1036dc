target_sources(earshot_core PRIVATE attenuation_setting.cpp setting.cpp text.cpp)
