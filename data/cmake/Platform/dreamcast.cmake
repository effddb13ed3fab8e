# What CMAKE_SYSTEM_NAME dreamcast means: no operating system, and no shared libraries.
include(Platform/Generic)

set(PLATFORM_DREAMCAST TRUE)
set(CMAKE_EXECUTABLE_SUFFIX .elf)
