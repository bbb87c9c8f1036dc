# Writes the graphs in a folder as C++: a constant for each text, and the array kCues.
# A graph with the comment "# Variants: N" is listed N times, with the seeds 1 to N.
function(earshot_embed_cues folder output)
  file(GLOB paths CONFIGURE_DEPENDS "${folder}/*.graph.toml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})

  set(texts "")
  set(cues "")
  foreach(path IN LISTS paths)
    get_filename_component(group "${path}" NAME_WE)
    string(MAKE_C_IDENTIFIER "text_${group}" constant)
    file(READ "${path}" text)
    string(APPEND texts "static constexpr std::string_view ${constant} = R\"toml(${text})toml\";\n")
    if(text MATCHES "# Variants: ([0-9]+)")
      foreach(seed RANGE 1 ${CMAKE_MATCH_1})
        string(APPEND cues
          "{\"${group}.${seed}.graph.toml\", {\"seed = ${seed}\\n\", ${constant}}},\n")
      endforeach()
    else()
      string(APPEND cues "{\"${group}.graph.toml\", {\"\", ${constant}}},\n")
    endif()
  endforeach()

  # The copy keeps its date while the cues are unchanged, so nothing is rebuilt needlessly.
  file(WRITE "${output}.new" "${texts}static constexpr Cue kCues[] = {\n${cues}};\n")
  configure_file("${output}.new" "${output}" COPYONLY)
endfunction()
