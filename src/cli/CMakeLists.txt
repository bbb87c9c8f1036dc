find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(PNG REQUIRED)

# All of the command but main(), so that tests can call it.
add_library(earshot_cli STATIC terminal.cpp)
target_link_libraries(earshot_cli
  PUBLIC earshot_core CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG)
