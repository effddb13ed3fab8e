#include "run/controls.h"

#include "support/file.h"

#include <errno.h>

bool controls_open(struct controls *controls, const struct run_options *options,
                   struct failure *failure)
{
    if (options->input && !script_load(&controls->script, options->input, failure))
        return false;
    if (options->record_input &&
        !(controls->log = open_memstream(&controls->log_text, &controls->log_size)))
        return FAIL(failure, "%s", strerror(errno));
    return true;
}

void controls_free(struct controls *controls)
{
    script_free(&controls->script);
    if (controls->log)
        fclose(controls->log);
    free(controls->log_text);
}

void controls_rewind(struct controls *controls)
{
    script_rewind(&controls->script);
    controls->input = SCRIPT_IDLE;
    controls->logged_frame = 0;
    if (controls->log)
        rewind(controls->log);
}

static int32_t either(int32_t live, int32_t scripted)
{
    return live ? live : scripted;
}

static void add_pad(struct pad *pad, const struct pad *live)
{
    *pad = (struct pad){
        .connected = pad->connected,
        .buttons = pad->buttons | live->buttons,
        .ltrig = either(live->ltrig, pad->ltrig),
        .rtrig = either(live->rtrig, pad->rtrig),
        .joyx = either(live->joyx, pad->joyx),
        .joyy = either(live->joyy, pad->joyy),
        .joy2x = either(live->joy2x, pad->joy2x),
        .joy2y = either(live->joy2y, pad->joy2y),
    };
}

static void add_player(struct input *input, const struct input *live)
{
    for (uint32_t port = 0; port < INPUT_PORTS; port++) {
        /* A window always has the first pad, and must not undo a script that unplugs it. */
        input->pads[port].connected |= live->pads[port].connected && port > 0;
        add_pad(&input->pads[port], &live->pads[port]);
    }
    input->keyboard.connected |= live->keyboard.connected;
    for (uint32_t key = 0; key < INPUT_KEYS; key++)
        input->keyboard.held[key] |= live->keyboard.held[key];

    struct mouse *mouse = &input->mouse;
    mouse->connected |= live->mouse.connected;
    mouse->buttons |= live->mouse.buttons;
    __builtin_add_overflow(mouse->x, live->mouse.x, &mouse->x);
    __builtin_add_overflow(mouse->y, live->mouse.y, &mouse->y);
    __builtin_add_overflow(mouse->wheel, live->mouse.wheel, &mouse->wheel);
    if (live->gun.connected)
        input->gun =
            (struct gun){ true, input->gun.buttons | live->gun.buttons, live->gun.x, live->gun.y };
}

/* Changes during one frame get numbers of their own, or a press and its release would cancel. */
static void log_changes(struct controls *controls, uint32_t frame, bool waiting,
                        const struct input *now)
{
    if (frame + waiting <= controls->logged_frame)
        frame = controls->logged_frame + 1;
    else
        frame += waiting;
    long before = ftell(controls->log);
    script_write_changes(controls->log, frame, &controls->input, now);
    if (ftell(controls->log) != before)
        controls->logged_frame = frame;
}

bool controls_update(struct controls *controls, uint32_t frame, bool waiting,
                     const struct input *live)
{
    struct script *script = &controls->script;
    bool hurried = waiting && script->next < script->events.count;
    struct input now =
        *script_play(script, hurried ? script->events.items[script->next].frame : frame);
    if (live)
        add_player(&now, live);
    if (controls->log)
        log_changes(controls, frame, waiting, &now);
    controls->input = now;
    return hurried;
}

bool controls_save(struct controls *controls, const char *path, struct failure *failure)
{
    if (fflush(controls->log) != 0 || ferror(controls->log))
        return FAIL(failure, "cannot write %s: %s", path, strerror(ENOMEM));
    return file_write(path, controls->log_text, controls->log_size, failure);
}
