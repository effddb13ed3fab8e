# Builds a KallistiOS CMake project for the host:
#
#     cmake -B build-pvrsim --toolchain "$(pvrsim make --cmake-toolchain)"

if(CMAKE_VERSION VERSION_LESS 3.19)
  message(FATAL_ERROR "pvrsim's toolchain file needs CMake 3.19")
endif()

# Under `pvrsim make`, and in a try_compile, there is a kit already.
if(NOT DEFINED ENV{PVRSIM_KIT})
  find_program(PVRSIM pvrsim HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)
  execute_process(COMMAND "${PVRSIM}" make --kit "${CMAKE_BINARY_DIR}"
                  OUTPUT_VARIABLE pvrsim_variables
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" pvrsim_variables "${pvrsim_variables}")
  foreach(pvrsim_variable IN LISTS pvrsim_variables)
    string(REGEX MATCH "^([^=]+)=(.*)$" pvrsim_variable "${pvrsim_variable}")
    set(ENV{${CMAKE_MATCH_1}} "${CMAKE_MATCH_2}")
  endforeach()
endif()

set(PVRSIM "$ENV{PVRSIM}")
foreach(pvrsim_variable KOS_BASE KOS_CC_BASE KOS_PORTS DC_TOOLS_BASE)
  file(REAL_PATH "$ENV{${pvrsim_variable}}" ${pvrsim_variable})
endforeach()
set(KOS_ARCH dreamcast)
set(KOS_SUBARCH pristine)
set(KOS_ADDONS "${KOS_BASE}/addons")
set(PLATFORM_DREAMCAST TRUE)

set(CMAKE_SYSTEM_NAME dreamcast)
set(CMAKE_SYSTEM_VERSION 1)
set(CMAKE_SYSTEM_PROCESSOR SH4)
list(APPEND CMAKE_MODULE_PATH "${KOS_BASE}/utils/cmake")

set(CMAKE_ASM_COMPILER "${KOS_BASE}/bin/kos-cc")
set(CMAKE_C_COMPILER "${KOS_BASE}/bin/kos-cc")
set(CMAKE_CXX_COMPILER "${KOS_BASE}/bin/kos-c++")
foreach(pvrsim_language ASM C CXX)
  set(CMAKE_${pvrsim_language}_COMPILER_AR "${KOS_BASE}/bin/kos-ar")
  set(CMAKE_${pvrsim_language}_COMPILER_RANLIB "${KOS_BASE}/bin/kos-ranlib")
endforeach()

# Libraries are found in the host's ports tree and installed there. The host's own come next,
# because they are what stands in for the ports of zlib and libpng.
list(APPEND CMAKE_PREFIX_PATH "$ENV{PVRSIM_KIT_PORTS}" "${KOS_ADDONS}")
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /usr)
set(CMAKE_LIBRARY_ARCHITECTURE "${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu")
set(CMAKE_INSTALL_PREFIX "$ENV{PVRSIM_KIT_PORTS}" CACHE PATH "Install prefix")
if(NOT DEFINED CMAKE_INSTALL_INCLUDEDIR)
  set(CMAKE_INSTALL_INCLUDEDIR include)
endif()
if(NOT DEFINED CMAKE_INSTALL_LIBDIR)
  set(CMAKE_INSTALL_LIBDIR lib)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/kallistios.cmake")
