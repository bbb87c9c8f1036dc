include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/earshot)
install(TARGETS earshot EXPORT earshot-targets)
install(DIRECTORY include/earshot TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT earshot-targets NAMESPACE earshot:: DESTINATION ${package_dir})

get_target_property(library_type earshot TYPE)
configure_file(cmake/earshot-config.cmake.in earshot-config.cmake @ONLY)
write_basic_package_version_file(earshot-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/earshot-config.cmake
  ${PROJECT_BINARY_DIR}/earshot-config-version.cmake
  DESTINATION ${package_dir})

# The paths in earshot.pc start from the file itself, so an unpacked archive works anywhere.
file(RELATIVE_PATH pc_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(BUILD_SHARED_LIBS)
  set(pc_cflags -DEARSHOT_SHARED)
else()
  # A C program links with the C compiler, which knows nothing of the C++ runtime.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  list(TRANSFORM runtime PREPEND -l)
  string(JOIN " " pc_libs ${runtime} ${CMAKE_THREAD_LIBS_INIT})
  string(JOIN " " pc_requires ${EARSHOT_MODULES})
endif()
configure_file(cmake/earshot.pc.in earshot.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/earshot.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET earshot_command)
  install(TARGETS earshot_command)
  install(DIRECTORY sounds DESTINATION ${CMAKE_INSTALL_DATADIR}/earshot
    FILES_MATCHING PATTERN "*.ogg" PATTERN "pack.toml" PATTERN recipes EXCLUDE)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The Earshot authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(NOT BUILD_SHARED_LIBS)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pkg-config, libopenal-dev, libvorbis-dev, libhwy-dev, \
libtomlplusplus-dev, libsndfile1-dev, libzip-dev")
  endif()
  include(CPack)
endif()
