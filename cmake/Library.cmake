# The objects stand apart from the library, so that tests reach what a shared build hides. Each
# folder of src adds its own sources.
add_library(earshot_core OBJECT)
target_include_directories(earshot_core PUBLIC src include)
target_link_libraries(earshot_core PUBLIC PkgConfig::EarshotDependencies Threads::Threads)
target_compile_definitions(earshot_core PUBLIC
  EARSHOT_BUILDING
  EARSHOT_VERSION="${PROJECT_VERSION}"
  EARSHOT_WITH_SNDFILE=$<BOOL:${EARSHOT_WITH_SNDFILE}>
  EARSHOT_WITH_ZIP=$<BOOL:${EARSHOT_WITH_ZIP}>)
# Parsing these again for each file would take about a third of the build.
set(EARSHOT_COMMON_HEADERS <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional>
  <memory> <mutex> <optional> <span> <string> <unordered_map> <vector>)
target_precompile_headers(earshot_core PRIVATE ${EARSHOT_COMMON_HEADERS})

# Unoptimized, the vector code alone would make a game's debug build stutter.
if(NOT MSVC)
  set_source_files_properties(src/render/mixer/kernel.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Debug>:-O2> SKIP_PRECOMPILE_HEADERS ON)
endif()

add_library(earshot $<TARGET_OBJECTS:earshot_core>)
add_library(earshot::earshot ALIAS earshot)
target_include_directories(earshot PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(earshot PRIVATE PkgConfig::EarshotDependencies Threads::Threads)
target_compile_features(earshot PUBLIC cxx_std_20)
# Before 1.0, each minor version may change the ABI.
set_target_properties(earshot PROPERTIES
  LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(BUILD_SHARED_LIBS)
  target_compile_definitions(earshot_core PUBLIC EARSHOT_SHARED)
  target_compile_definitions(earshot INTERFACE EARSHOT_SHARED)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(earshot PRIVATE
      "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map" "LINKER:--no-undefined")
  endif()
endif()
