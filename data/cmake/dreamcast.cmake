# The older name of kallistios.cmake.
include("${CMAKE_CURRENT_LIST_DIR}/kallistios.cmake")
