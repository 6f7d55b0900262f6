# A game in C or C++ (LANGUAGE) that finds Tilewright, or fetches it from REPOSITORY. Its main file,
# frame and shaders are the starter project's.
cmake_minimum_required(VERSION 3.21)
project(consumer ${LANGUAGE})

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Tilewright GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(Tilewright)
else()
  find_package(Tilewright 0.1 REQUIRED)
endif()

file(GLOB main main.*)
add_executable(game ${main})
target_link_libraries(game PRIVATE Tilewright::runtime Tilewright::scene phone)
tilewright_add_pack(game SOURCE frame.yaml PLATFORM mali-g76 EMBED INCLUDE_DIRECTORIES "more shaders")
tilewright_add_pack(phone SOURCE frame.yaml PLATFORM android NAME phone OUTPUT "assets/a phone.pack"
                    INCLUDE_DIRECTORIES "more shaders" SHARDS 2)
