/* The C library's, and what comes with it under KOS. */
#pragma GCC system_header
#include_next <stdio.h>

#include <kos/dbglog.h>
#include <kos/fs.h>
#include <unistd.h>
