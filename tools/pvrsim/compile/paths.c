#include "paths.h"

#include "settings.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct place {
    const char *contents;
    const char *in_build_tree;
    const char *installed; /* relative to the executable's folder */
} places[] = {
    [PATHS_INCLUDE] = { "headers", SOURCE_ROOT "/include", BIN_TO_INCLUDEDIR },
    [PATHS_KOS_INCLUDE] = { "KOS headers", SOURCE_ROOT "/include/kos",
                            BIN_TO_INCLUDEDIR "/pvrsim-kos" },
    [PATHS_KOS_LIBRARY] = { "libraries", BUILD_ROOT "/src/kos", BIN_TO_LIBDIR },
    [PATHS_DCTEX_LIBRARY] = { "libraries", BUILD_ROOT "/src/texture", BIN_TO_LIBDIR },
    [PATHS_DEVICE_LIBRARY] = { "libraries", BUILD_ROOT "/src/pvr_sim", BIN_TO_LIBDIR },
    [PATHS_DATA] = { "build rules", SOURCE_ROOT "/data", BIN_TO_DATADIR "/pvrsim" },
    [PATHS_DEMOS] = { "examples", BUILD_ROOT "/examples", BIN_TO_LIBEXECDIR "/pvrsim" },
    [PATHS_WINDOW] = { "window", BUILD_ROOT "/tools/inspector", BIN_TO_LIBDIR "/pvrsim" },
};

static bool is_build_folder(const char *folder)
{
    char built[PATH_MAX];
    return realpath(BUILD_ROOT "/tools/pvrsim", built) && !strcmp(built, folder);
}

bool paths_find(enum paths_place place, char path[PATH_MAX], struct failure *failure)
{
    if (!realpath("/proc/self/exe", path))
        return FAIL(failure, "cannot read /proc/self/exe: %s", strerror(errno));
    if (place == PATHS_EXECUTABLE)
        return true;

    *strrchr(path, '/') = '\0';
    char wanted[2 * PATH_MAX];
    if (is_build_folder(path))
        snprintf(wanted, sizeof wanted, "%s", places[place].in_build_tree);
    else
        snprintf(wanted, sizeof wanted, "%s/%s", path, places[place].installed);
    if (!realpath(wanted, path))
        return FAIL(failure, "cannot find pvrsim's %s in %s: %s", places[place].contents, wanted,
                    strerror(errno));
    return true;
}
