target_sources(earshot_core PRIVATE setting.cpp text.cpp)
