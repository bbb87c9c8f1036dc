# The manual's pictures are drawn from real output. Each program takes the file to write.
foreach(name acoustics clusters)
  add_executable(figure_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(figure_${name} PRIVATE earshot::earshot)
endforeach()
