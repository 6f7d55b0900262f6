cmake_minimum_required(VERSION 3.21)
project(minimal C)

if(NOT TARGET Tilewright::runtime)
  find_package(Tilewright REQUIRED)
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(minimal engine.c main.c)
target_link_libraries(minimal PRIVATE Tilewright::runtime glfw Vulkan::Vulkan)
tilewright_add_pack(minimal SOURCE frame.yaml PLATFORM android EMBED)
