# Writes the graphs in a folder as a list of C++ initializers, {"file name", "text"}.
# A graph with the comment "# Variants: N" is written N times, with the seeds 1 to N.
function(earshot_embed_cues folder output)
  file(GLOB paths CONFIGURE_DEPENDS "${folder}/*.graph.toml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})

  set(code "")
  foreach(path IN LISTS paths)
    get_filename_component(group "${path}" NAME_WE)
    file(READ "${path}" text)
    if(text MATCHES "# Variants: ([0-9]+)")
      foreach(seed RANGE 1 ${CMAKE_MATCH_1})
        string(APPEND code
          "{\"${group}.${seed}.graph.toml\", R\"toml(seed = ${seed}\n${text})toml\"},\n")
      endforeach()
    else()
      string(APPEND code "{\"${group}.graph.toml\", R\"toml(${text})toml\"},\n")
    endif()
  endforeach()

  # The copy keeps its date while the cues are unchanged, so nothing is rebuilt needlessly.
  file(WRITE "${output}.new" "${code}")
  configure_file("${output}.new" "${output}" COPYONLY)
endfunction()
