pkg_check_modules(VorbisEncoder REQUIRED IMPORTED_TARGET vorbisenc)
target_link_libraries(earshot_tests PRIVATE PkgConfig::VorbisEncoder)
target_sources(earshot_tests PRIVATE measures.cpp rig.cpp signals.cpp)
