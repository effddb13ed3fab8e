/*
 * Where the command finds its own files: in the build tree, or relative to the executable once it
 * is installed, so that an installation can be moved.
 */
#ifndef PVRSIM_PATHS_H
#define PVRSIM_PATHS_H

#include "support/failure.h"

#include <limits.h>

/* Beside each: the folder in the build tree, then the one under the prefix. */
enum paths_place {
    PATHS_EXECUTABLE,     /* this program itself */
    PATHS_INCLUDE,        /* include, INCLUDEDIR */
    PATHS_KOS_INCLUDE,    /* include/kos, INCLUDEDIR/pvrsim-kos */
    PATHS_KOS_LIBRARY,    /* src/kos, LIBDIR */
    PATHS_DCTEX_LIBRARY,  /* src/texture, LIBDIR */
    PATHS_DEVICE_LIBRARY, /* src/pvr_sim, LIBDIR */
    PATHS_M32_LIBRARIES,  /* packaging/m32/lib, LIBDIR/pvrsim/m32/lib */
    PATHS_DATA,           /* data, DATADIR/pvrsim */
    PATHS_DEMOS,          /* examples, LIBEXECDIR/pvrsim */
    PATHS_WINDOW,         /* tools/inspector, LIBDIR/pvrsim */
    PATHS_MAGICK,         /* tools/pvrsim/files, LIBDIR/pvrsim */
};

/* Gives an absolute path. Fails, naming the place, if it does not exist. */
bool paths_find(enum paths_place place, char path[PATH_MAX], struct failure *failure);

/*
 * The host's ports tree, as an absolute path that need not exist: $PVRSIM_PORTS, or pvrsim/ports in
 * the user's data folder. Libraries built with -m32, which is `narrow`, have a tree inside it.
 */
bool paths_ports(bool narrow, char path[PATH_MAX], struct failure *failure);

#endif
