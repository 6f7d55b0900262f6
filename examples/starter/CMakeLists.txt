cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(Tilewright REQUIRED)

add_executable(game main.c)
target_link_libraries(game PRIVATE Tilewright::runtime)
tilewright_add_pack(game SOURCE frame.yaml PLATFORM mali-g76 EMBED)
