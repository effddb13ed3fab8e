#include "native/settings.h"

#include "capture/link.h"

bool settings_read(struct settings *settings, struct failure *failure)
{
    const char *link = getenv(LINK_VARIABLE);
    settings->link = link && *link ? link : NULL;
    if (!run_options_import(&settings->options, failure))
        return false;
    const option_list *allowed = &settings->options.allow;
    for (size_t i = 0; i < allowed->count; i++)
        if (!allow_list_add(&settings->allow, allowed->items[i], failure))
            return FAIL(failure, "PVRSIM_ALLOW: %s", failure->message);
    return true;
}
