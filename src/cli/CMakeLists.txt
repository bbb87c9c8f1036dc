find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(PNG REQUIRED)

# All of the command but main(), so that tests can call it.
add_library(earshot_cli STATIC
  bake_command.cpp
  block_sender.cpp
  block_world.cpp
  check_command.cpp
  command_line.cpp
  console.cpp
  demo_command.cpp
  demo_walk.cpp
  devices_command.cpp
  files.cpp
  outcome.cpp
  play_command.cpp
  plot.cpp
  plot_canvas.cpp
  plot_spectrum.cpp
  render_command.cpp
  scene/events.cpp
  scene/scene_player.cpp
  scene/scene.cpp
  scene/sound_events.cpp
  scene/values.cpp
  scene/world_events.cpp
  script.cpp
  terminal.cpp)
target_link_libraries(earshot_cli
  PUBLIC earshot_core CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG)
target_precompile_headers(earshot_cli PRIVATE ${EARSHOT_COMMON_HEADERS})

add_executable(earshot_command main.cpp)
target_link_libraries(earshot_command PRIVATE earshot_cli)
set_target_properties(earshot_command PROPERTIES
  OUTPUT_NAME earshot
  RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)

# The command finds the starter pack from its own place, so the build mirrors an installation.
file(RELATIVE_PATH bin_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
set_source_files_properties(files.cpp PROPERTIES
  COMPILE_DEFINITIONS EARSHOT_BIN_TO_SOUNDS="${bin_to_data}/earshot/sounds")
cmake_path(SET data_dir NORMALIZE ${PROJECT_BINARY_DIR}/bin/${bin_to_data}/earshot)
cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${data_dir} NORMALIZE stays_in_build)
if(stays_in_build)
  file(MAKE_DIRECTORY ${data_dir})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sounds ${data_dir}/sounds RESULT link_result SYMBOLIC)
  if(NOT link_result EQUAL 0)
    file(COPY ${PROJECT_SOURCE_DIR}/sounds DESTINATION ${data_dir})
  endif()
endif()
