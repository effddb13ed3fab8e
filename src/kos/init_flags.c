#include "kos/init_flags.h"

#include "kos/report.h"

#include <kos/init.h>

#pragma weak __kos_init_flags

bool init_flags_have(uint32_t flags)
{
    return !flags || flags & (&__kos_init_flags ? __kos_init_flags : INIT_DEFAULT);
}

bool init_flags_need(uint32_t flags, const char *flag_name, const char *what)
{
    if (!init_flags_have(flags))
        report_console_differs("%s needs %s, which KOS_INIT_FLAGS leaves out", what, flag_name);
    return init_flags_have(flags);
}
