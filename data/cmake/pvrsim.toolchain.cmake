# Builds a KallistiOS CMake project for the host:
#
#     cmake -B build-pvrsim --toolchain "$(pvrsim make --cmake-toolchain)"

if(CMAKE_VERSION VERSION_LESS 3.19)
  message(FATAL_ERROR "pvrsim's toolchain file needs CMake 3.19")
endif()

find_program(PVRSIM pvrsim HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PVRSIM)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

set(CMAKE_C_COMPILER "${PVRSIM}" cc)
set(CMAKE_CXX_COMPILER "${PVRSIM}" c++)
set(CMAKE_EXECUTABLE_SUFFIX_C .elf)
set(CMAKE_EXECUTABLE_SUFFIX_CXX .elf)

set(PLATFORM_DREAMCAST TRUE)
set(KOS_ARCH dreamcast)
set(KOS_SUBARCH pristine)

include("${CMAKE_CURRENT_LIST_DIR}/kallistios.cmake")
