# The WebAssembly module: a project of its own, which build.sh configures with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(earshot_web LANGUAGES C CXX)

set(EARSHOT_CODECS "" CACHE PATH "Holds the sources of libogg and libvorbis, in folders so named")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}/../.." ABSOLUTE)
add_compile_options(-flto -msimd128 -fwasm-exceptions -DNDEBUG)

# The cross compiler gets these portable headers of the host, and no others.
set(headers "${CMAKE_CURRENT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(name hwy toml++ ogg)
  find_path(EARSHOT_HEADERS_${name} ${name} PATHS /usr/local/include /usr/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${EARSHOT_HEADERS_${name}}/${name}" "${headers}/${name}" SYMBOLIC)
endforeach()
include_directories(SYSTEM "${headers}" "${EARSHOT_CODECS}/libvorbis/include")

set(vorbis bitrate block codebook envelope floor0 floor1 info lpc lsp mapping0 mdct psy registry
  res0 sharedbook smallft synthesis vorbisfile window)
list(TRANSFORM vorbis REPLACE ".+" "${EARSHOT_CODECS}/libvorbis/lib/\\0.c")
add_library(codecs STATIC ${vorbis}
  "${EARSHOT_CODECS}/libogg/src/bitwise.c" "${EARSHOT_CODECS}/libogg/src/framing.c")
target_compile_options(codecs PRIVATE -Os -w)

# The library's own lists of sources, less all that needs a device or a thread.
add_library(earshot_core OBJECT)
foreach(layer base decode space synth library render engine manager)
  add_subdirectory("${root}/src/${layer}" ${layer})
endforeach()

# The module is downloaded, so it takes the cues without their comments and padding.
set(cues "${CMAKE_CURRENT_BINARY_DIR}/cues")
file(READ "${CMAKE_CURRENT_BINARY_DIR}/synth/embedded_cues.inc" code)
string(REGEX REPLACE " *#[^\n]*" "" code "${code}")
string(REGEX REPLACE " *([={},]) *" "\\1" code "${code}")
file(GENERATE OUTPUT "${cues}/embedded_cues.inc" CONTENT "${code}")
target_include_directories(earshot_core BEFORE PRIVATE "${cues}")

get_target_property(sources earshot_core SOURCES)
list(FILTER sources EXCLUDE REGEX
  "/openal|/device_|/thread_loader|/capture|/manager_thread|/(offline|pull)_sound|/wav_writer|_check\\.cpp$")
file(GLOB own CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/wasm/*.cpp")
set_target_properties(earshot_core PROPERTIES SOURCES "${sources};${own}")
target_include_directories(earshot_core PRIVATE "${root}/src" "${root}/include")
target_compile_definitions(earshot_core PRIVATE EARSHOT_WITH_SNDFILE=0 EARSHOT_WITH_ZIP=0
  HWY_COMPILE_ONLY_STATIC TOML_ENABLE_FORMATTERS=0)
target_compile_options(earshot_core PRIVATE -Wall -Wextra -Wconversion -Werror)

# Only what runs for every sample or every voice is built for speed; the rest is built for size.
foreach(source IN LISTS sources own)
  if(source MATCHES "/render/mixer/(kernel|mixer|panning|room_reverb)")
    set(level -O3)
  elseif(source MATCHES "/render/(mixer/limiter|renderer|mixer_control)|/space/(air_grid|attenuation|distance_field|listener|room_probe|terrain)|/engine/(acoustics|cluster_search|voice_selector)\\.cpp|/synth/nodes/|/graph_player")
    set(level -Os)
  else()
    set(level -Oz)
  endif()
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS ${level})
endforeach()

add_executable(earshot $<TARGET_OBJECTS:earshot_core>)
target_link_libraries(earshot PRIVATE codecs)
set_target_properties(earshot PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX)
target_link_options(earshot PRIVATE -Oz -flto -msimd128 -fwasm-exceptions --no-entry
  -Wno-version-check -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sSTACK_SIZE=1MB)
