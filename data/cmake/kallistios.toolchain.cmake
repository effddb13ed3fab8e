# The name that KallistiOS gives its toolchain file.
include("${CMAKE_CURRENT_LIST_DIR}/pvrsim.toolchain.cmake")
