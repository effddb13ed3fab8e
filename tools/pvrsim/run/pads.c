#include "pads.h"

#include "inspector/window.h"
#include "support/file.h"

#include <errno.h>

_Static_assert(SCRIPT_PORTS == RECORD_PORTS, "");

bool pads_open(struct pads *pads, const struct run_options *options, struct failure *failure)
{
    if (options->input && !script_load(&pads->script, options->input, failure))
        return false;
    if (options->record_input && !(pads->log = open_memstream(&pads->log_text, &pads->log_size)))
        return FAIL(failure, "%s", strerror(errno));
    return true;
}

void pads_free(struct pads *pads)
{
    script_free(&pads->script);
    if (pads->log)
        fclose(pads->log);
    free(pads->log_text);
}

void pads_rewind(struct pads *pads)
{
    script_rewind(&pads->script);
    pads->sent = script_idle_pads();
    pads->logged_frame = 0;
    if (pads->log)
        rewind(pads->log);
}

static void add_player(struct script_pad *pad, uint32_t port, const struct window *window)
{
    struct window_pad held = window_pad(window, port);
    const int32_t axes[SCRIPT_AXES] = {
        held.ltrig, held.rtrig, held.joyx, held.joyy, held.joy2x, held.joy2y,
    };
    /* The keyboard is always there, and must not undo a script that unplugs the first pad. */
    pad->connected |= held.connected && port > 0;
    pad->buttons |= held.buttons;
    for (size_t axis = 0; axis < SCRIPT_AXES; axis++)
        pad->axes[axis] = axes[axis] ? axes[axis] : pad->axes[axis];
}

/* Changes during one frame get numbers of their own, or a press and its release would cancel. */
static void log_changes(struct pads *pads, uint32_t frame, bool waiting,
                        const struct script_pads *now)
{
    if (frame + waiting <= pads->logged_frame)
        frame = pads->logged_frame + 1;
    else
        frame += waiting;
    long before = ftell(pads->log);
    script_write_changes(pads->log, frame, &pads->sent, now);
    if (ftell(pads->log) != before)
        pads->logged_frame = frame;
}

bool pads_read(struct pads *pads, uint32_t frame, bool waiting, const struct window *window,
               struct record_pad result[RECORD_PORTS])
{
    struct script *script = &pads->script;
    bool hurried = waiting && script->next < script->events.count;
    struct script_pads now =
        *script_play(script, hurried ? script->events.items[script->next].frame : frame);
    for (uint32_t port = 0; port < RECORD_PORTS; port++) {
        struct script_pad *pad = &now.ports[port];
        if (window)
            add_player(pad, port, window);
        result[port] = (struct record_pad){
            .connected = pad->connected,
            .buttons = pad->buttons,
            .ltrig = pad->axes[SCRIPT_LTRIG],
            .rtrig = pad->axes[SCRIPT_RTRIG],
            .joyx = pad->axes[SCRIPT_JOYX],
            .joyy = pad->axes[SCRIPT_JOYY],
            .joy2x = pad->axes[SCRIPT_JOY2X],
            .joy2y = pad->axes[SCRIPT_JOY2Y],
        };
    }
    if (pads->log)
        log_changes(pads, frame, waiting, &now);
    pads->sent = now;
    return hurried;
}

bool pads_save(struct pads *pads, const char *path, struct failure *failure)
{
    if (fflush(pads->log) != 0 || ferror(pads->log))
        return FAIL(failure, "cannot write %s: %s", path, strerror(ENOMEM));
    return file_write(path, pads->log_text, pads->log_size, failure);
}
