/* The command's side of inspector/window.h: it loads the window's module. */
#include "../files/artwork.h"
#include "../paths.h"

#include "inspector/module.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WITHOUT_WINDOW "`run`, `replay` and `demo` work with --headless"

static const struct window_module *module;

static bool load(struct failure *failure)
{
    if (!WINDOW_BUILT)
        return FAIL(
            failure,
            "this pvrsim was built without its window (-Dinspector=disabled); " WITHOUT_WINDOW);
    char folder[PATH_MAX], path[PATH_MAX + sizeof WINDOW_MODULE_FILE];
    if (!paths_find(PATHS_WINDOW, folder, failure))
        return false;
    snprintf(path, sizeof path, "%s/" WINDOW_MODULE_FILE, folder);
    void *library = dlopen(path, RTLD_NOW);
    const struct window_module *found = library ? dlsym(library, WINDOW_MODULE_SYMBOL) : NULL;
    if (!found)
        return FAIL(failure, "cannot load the window: %s; " WITHOUT_WINDOW, dlerror());
    if (strcmp(found->version, PVRSIM_VERSION) != 0)
        return FAIL(failure, "%s belongs to pvrsim %s, not " PVRSIM_VERSION, path, found->version);
    module = found;
    return true;
}

bool window_display_present(void)
{
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

struct window *window_open(const struct window_options *options, struct failure *failure)
{
    struct window_options all = *options;
    all.load_picture = artwork_load;
    return module || load(failure) ? module->open(&all, failure) : NULL;
}
