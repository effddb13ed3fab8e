/* The command's side of inspector/window.h: it loads the window's module and passes calls on. */
#include "../compile/paths.h"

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
    return module || load(failure) ? module->open(options, failure) : NULL;
}

void window_close(struct window *window)
{
    if (window)
        module->close(window);
}

void window_feed(struct window *window, const struct record *record)
{
    module->feed(window, record);
}

void window_restart_run(struct window *window)
{
    module->restart_run(window);
}

void window_end_run(struct window *window, const char *outcome, bool failed)
{
    module->end_run(window, outcome, failed);
}

void window_update(struct window *window, uint32_t timeout_ms)
{
    module->update(window, timeout_ms);
}

bool window_release_frame(struct window *window, uint32_t timeout_ms)
{
    return module->release_frame(window, timeout_ms);
}

bool window_closed(const struct window *window)
{
    return module->closed(window);
}

struct window_pad window_pad(const struct window *window, uint32_t port)
{
    return module->pad(window, port);
}

bool window_open_file(struct window *window, const char *path, struct failure *failure)
{
    return module->open_file(window, path, failure);
}

bool window_focus(struct window *window, const struct window_focus *focus, struct failure *failure)
{
    return module->focus(window, focus, failure);
}

bool window_screenshot(struct window *window, const char *path, struct failure *failure)
{
    return module->screenshot(window, path, failure);
}
