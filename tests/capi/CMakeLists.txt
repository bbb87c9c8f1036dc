target_sources(earshot_tests PRIVATE null_test.cpp)

add_executable(earshot_c_test c_test.c)
target_link_libraries(earshot_c_test PRIVATE earshot::earshot $<$<BOOL:${UNIX}>:m>)
target_compile_definitions(earshot_c_test PRIVATE
  EARSHOT_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
add_test(NAME "The C API works from C" COMMAND earshot_c_test)
set_tests_properties("The C API works from C" PROPERTIES
  ENVIRONMENT "ALSOFT_DRIVERS=null;EARSHOT_DEVICE=;HOME=${CMAKE_CURRENT_BINARY_DIR}")
