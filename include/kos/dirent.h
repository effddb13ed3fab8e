/* The C library's, and what comes with it under KOS. */
#pragma GCC system_header
#include_next <dirent.h>

#include <kos/fs.h>
#include <unistd.h>
