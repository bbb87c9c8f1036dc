# One list of pkg-config modules serves the build, the CMake package and earshot.pc.
set(EARSHOT_MODULES openal vorbisfile vorbis ogg libhwy tomlplusplus)
if(EARSHOT_WITH_SNDFILE)
  list(APPEND EARSHOT_MODULES sndfile)
endif()
if(EARSHOT_WITH_ZIP)
  list(APPEND EARSHOT_MODULES libzip)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(EarshotDependencies REQUIRED IMPORTED_TARGET ${EARSHOT_MODULES})
