cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(DCTEX REQUIRED IMPORTED_TARGET dctex)
pkg_check_modules(PVRSIM REQUIRED IMPORTED_TARGET pvrsim)

add_executable(game game.c)
target_link_libraries(game PkgConfig::DCTEX)

add_executable(device device.c)
target_link_libraries(device PkgConfig::PVRSIM)
