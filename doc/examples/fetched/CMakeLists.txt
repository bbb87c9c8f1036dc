cmake_minimum_required(VERSION 3.21)
project(tiny_game CXX)

include(FetchContent)
FetchContent_Declare(earshot GIT_REPOSITORY ${EARSHOT_URL} GIT_TAG ${EARSHOT_COMMIT})
FetchContent_MakeAvailable(earshot)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE earshot::earshot)
