# The older name of kallistios.toolchain.cmake.
include("${CMAKE_CURRENT_LIST_DIR}/pvrsim.toolchain.cmake")
