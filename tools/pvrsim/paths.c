#include "paths.h"

#include "folders.h"
#include "support/path.h"

#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct known_folder {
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
    [PATHS_M32_LIBRARIES] = { "32-bit runtime", BUILD_ROOT "/packaging/m32/lib",
                              BIN_TO_LIBDIR "/pvrsim/m32/lib" },
    [PATHS_DATA] = { "build rules", SOURCE_ROOT "/data", BIN_TO_DATADIR "/pvrsim" },
    [PATHS_DEMOS] = { "examples", BUILD_ROOT "/examples", BIN_TO_LIBEXECDIR "/pvrsim" },
    [PATHS_WINDOW] = { "window", BUILD_ROOT "/tools/inspector", BIN_TO_LIBDIR "/pvrsim" },
    [PATHS_MAGICK] = { "picture reader", BUILD_ROOT "/tools/pvrsim/files",
                       BIN_TO_LIBDIR "/pvrsim" },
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

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (home && *home)
        return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : "/";
}

bool paths_ports(bool narrow, char path[PATH_MAX], struct failure *failure)
{
    const char *ports = getenv("PVRSIM_PORTS"), *data = getenv("XDG_DATA_HOME");
    bool found;
    if (ports && *ports)
        found = path_absolute(ports, path);
    else if (data && *data == '/')
        found = path_absolute(data, path) && path_follow(path, "pvrsim/ports");
    else
        found =
            path_absolute(home_folder(), path) && path_follow(path, ".local/share/pvrsim/ports");
    if (!found || (narrow && !path_follow(path, "m32")))
        return FAIL(failure, "cannot find the ports tree: %s", strerror(errno));
    return true;
}
