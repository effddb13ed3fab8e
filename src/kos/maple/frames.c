/* Commands that a program sends to a device itself. */
#include "bus.h"
#include "native/native.h"

#include <dc/vblank.h>

#include <string.h>

#define FREE_TEXT_BYTES 80 /* after the device's information, in a reply to ALLINFO */

static int blank_handler; /* 0 while no frame waits */

void frames_reset(void)
{
    blank_handler = 0;
}

int maple_frame_trylock(maple_frame_t *frame)
{
    if (frame->state != MAPLE_FRAME_VACANT)
        return -1;
    frame->state = MAPLE_FRAME_UNSENT;
    return 0;
}

int maple_frame_lock(maple_frame_t *frame)
{
    return maple_frame_trylock(frame);
}

void maple_frame_unlock(maple_frame_t *frame)
{
    frame->state = MAPLE_FRAME_VACANT;
}

void maple_frame_init(maple_frame_t *frame)
{
    *frame = (maple_frame_t){ .cmd = -1, .state = frame->state };
    frame->recv_buf = __align_up(&frame->recv_buf_arr[0], 32);
    frame->send_buf = (uint32_t *)(void *)frame->recv_buf;
}

/* Each device has one frame. NULL where there has never been a device. */
static maple_frame_t *frame_at(int place)
{
    maple_device_t *device =
        maple_state.ports[place / MAPLE_UNIT_COUNT].units[place % MAPLE_UNIT_COUNT];
    return device ? &device->frame : NULL;
}

static void write_reply(const maple_frame_t *frame)
{
    maple_response_t *reply = memset(frame->recv_buf, 0, sizeof *reply);
    reply->dst_addr = (uint8_t)(frame->dst_port << 6);
    reply->src_addr = maple_addr(frame->dst_port, frame->dst_unit);
    if (!frame->dev || !frame->dev->valid) {
        reply->response = MAPLE_RESPONSE_NONE;
    } else if (frame->cmd == MAPLE_COMMAND_DEVINFO || frame->cmd == MAPLE_COMMAND_ALLINFO) {
        size_t text = frame->cmd == MAPLE_COMMAND_ALLINFO ? FREE_TEXT_BYTES : 0;
        reply->response = text ? MAPLE_RESPONSE_ALLINFO : MAPLE_RESPONSE_DEVINFO;
        reply->data_len = (uint8_t)((sizeof frame->dev->info + text) / 4);
        memset(mempcpy(reply->data, &frame->dev->info, sizeof frame->dev->info), ' ', text);
    } else {
        reply->response =
            frame->cmd == MAPLE_COMMAND_RESET ? MAPLE_RESPONSE_OK : MAPLE_RESPONSE_BADCMD;
    }
}

static void answer_frames(uint32_t code __unused, void *user __unused)
{
    vblank_handler_remove(blank_handler);
    blank_handler = 0;
    for (int place = 0; place < MAPLE_PLACES; place++) {
        maple_frame_t *frame = frame_at(place);
        if (!frame || !frame->queued)
            continue;
        write_reply(frame);
        frame->queued = 0;
        frame->state = frame->callback ? MAPLE_FRAME_RESPONDED : MAPLE_FRAME_VACANT;
        if (frame->callback)
            frame->callback(&maple_state, frame);
    }
}

int maple_queue_frame(maple_frame_t *frame)
{
    NATIVE_CALL();
    int place = 0;
    while (place < MAPLE_PLACES && frame_at(place) != frame)
        place++;
    if (!frame || place == MAPLE_PLACES || frame->queued)
        return -1;
    if (blank_handler <= 0 && (blank_handler = vblank_handler_add(answer_frames, NULL)) < 0)
        return -1;
    frame->dev = maple_enum_dev(frame->dst_port, frame->dst_unit);
    frame->queued = 1;
    return 0;
}
