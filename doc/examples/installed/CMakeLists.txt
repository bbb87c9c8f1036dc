cmake_minimum_required(VERSION 3.21)
project(tiny_game CXX)

find_package(earshot 0.1 REQUIRED)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE earshot::earshot)
