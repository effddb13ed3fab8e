/* Where a finding goes: into the stream, to stderr if nobody else will print it, to a debugger. */
#include "check/diagnostic.h"
#include "host/state.h"
#include "host/stream.h"

#include <unistd.h>

static struct site look_up(void *user, uint32_t site)
{
    (void)user;
    return world_site(stream_world(), site);
}

void host_report_finding(void *user, const struct finding *finding)
{
    struct site site = look_up(user, finding->site);
    if (finding->id >= RECORD_MAX_FINDINGS ||
        allow_list_matches(&host.settings.allow, finding->rule, &site))
        return;
    bool repeated = world_finding(stream_world(), finding->id);
    stream_add(&(struct record){ .type = RECORD_FINDING, .finding = *finding });
    if (repeated)
        return;

    /* At once, since the mistake may be about to kill the program. */
    stream_flush();
    if (!stream_linked() && !host.options.quiet) {
        const char *no_color = getenv("NO_COLOR");
        diagnostic_print(stderr, finding, look_up, NULL,
                         isatty(STDERR_FILENO) && !(no_color && *no_color));
    }
    if (host.settings.trap &&
        finding->severity >= (host.settings.strict ? FINDING_WARNING : FINDING_ERROR))
        raise(SIGTRAP);
}
