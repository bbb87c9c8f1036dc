# Every example is built, and is a test too.
function(earshot_example name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE earshot::earshot ${ARGN})
  add_test(NAME "The example ${source} runs" COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties("The example ${source} runs" PROPERTIES
    ENVIRONMENT "ALSOFT_DRIVERS=null;SDL_AUDIODRIVER=dummy;HOME=${CMAKE_CURRENT_BINARY_DIR}"
    FAIL_REGULAR_EXPRESSION "[Ee]arshot:")
endfunction()

earshot_example(block_world block_world.cpp)
earshot_example(first_game first_game.cpp)
earshot_example(from_luanti from_luanti.cpp)
earshot_example(mixing_desk mixing_desk.cpp)

include(CheckIncludeFile)
check_include_file(threads.h EARSHOT_HAS_C_THREADS)
if(EARSHOT_HAS_C_THREADS)
  earshot_example(first_game_c first_game.c)
  set_target_properties(first_game_c PROPERTIES C_STANDARD 11)
endif()

pkg_check_modules(Sdl QUIET IMPORTED_TARGET sdl2)
if(Sdl_FOUND)
  earshot_example(sdl_host sdl_host.cpp PkgConfig::Sdl)
endif()

if(TARGET earshot_command)
  add_test(NAME "The example scene renders" COMMAND earshot_command
    render ${CMAKE_CURRENT_SOURCE_DIR}/fire_behind_wall.toml -o fire.wav --plot fire.png)
endif()
