find_package(Catch2 REQUIRED)
include(Catch)

add_executable(earshot_tests main.cpp)
target_include_directories(earshot_tests PRIVATE .)
target_link_libraries(earshot_tests PRIVATE earshot_cli earshot_core Catch2::Catch2)
target_compile_definitions(earshot_tests PRIVATE
  EARSHOT_CATCH_VERSION=${Catch2_VERSION_MAJOR}
  EARSHOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_precompile_headers(earshot_tests PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CURRENT_SOURCE_DIR}/support/catch.hpp>")
# Catch2 2 compiles its runner into main.cpp, which must therefore see the header afresh.
set_source_files_properties(main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Under ASan, GCC 12 warns wrongly inside the runner's std::regex.
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -Wno-maybe-uninitialized)
endif()

foreach(folder support base decode space synth library render engine manager capi cli)
  add_subdirectory(${folder})
endforeach()

# Without a real game's sounds, CTest lists the tests that need them as disabled.
set(left_out "~[.]")
if(NOT EXISTS /usr/share/games/minetest)
  string(APPEND left_out "~[minetest]")
  catch_discover_tests(earshot_tests TEST_SPEC "[minetest]" PROPERTIES DISABLED ON)
endif()
catch_discover_tests(earshot_tests TEST_SPEC "~[threads]${left_out}"
  PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped:")
# These run in real time, so they get the machine to themselves.
catch_discover_tests(earshot_tests TEST_SPEC "[threads]${left_out}"
  PROPERTIES LABELS threads RUN_SERIAL ON)
