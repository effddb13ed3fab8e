#include "native/stream.h"

#include "capture/link.h"
#include "capture/wire.h"
#include "native/inside.h"
#include "run/ending.h"
#include "run/status.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#define SEND_BYTES (64U << 10)

static const struct record_reply alone = { .input.pads[0].connected = true };

static char address[WIRE_ADDRESS_BYTES]; /* of the link; "" with no runner */
static int channel = -1, lifeline = -1;
static record_buffer outbox;
static struct wire_inbox inbox;
static struct record_reply reply = { .input.pads[0].connected = true };

void stream_disconnect(void)
{
    wire_close(channel);
    channel = -1;
    outbox.count = 0;
    reply = alone;
}

/* Going on alone would hide the rest of the run, or outlive it. */
static _Noreturn void lose_runner(void)
{
    stream_disconnect();
    *address = '\0';
    fputs("pvrsim: error: the link to `pvrsim run` is gone\n", stderr);
    _exit(EXIT_USAGE);
}

/* The old one, in a forked child, is its parent's. */
static void renew_lifeline(void)
{
    int old = lifeline;
    errno = 0;
    lifeline = wire_connect(address);
    if (lifeline >= 0)
        link_tie(lifeline, getpid());

    /* A runner that died just before the tie has sent no signal. */
    if (lifeline >= 0 ? poll(&(struct pollfd){ .fd = lifeline }, 1, 0) > 0
                      : errno == EPIPE || errno == ECONNRESET)
        lose_runner();
    wire_close(old);
}

void stream_forked(void)
{
    stream_disconnect();
    if (*address)
        renew_lifeline();
}

void stream_connect(const char *link)
{
    snprintf(address, sizeof address, "%s", link);
    renew_lifeline();
    channel = wire_connect(address);
    if (channel < 0)
        *address = '\0';
}

void stream_begin_test(void)
{
    if (channel >= 0) {
        stream_send(
            &(struct record){ RECORD_END, .end = { RECORD_ENDING_STOPPED, .message = "" } });
        stream_flush();
    }
    stream_disconnect();
}

bool stream_linked(void)
{
    return *address && !native_is_testing();
}

const struct record_reply *stream_reply(void)
{
    return &reply;
}

void stream_flush(void)
{
    if (channel >= 0 && !wire_send(channel, outbox.items, outbox.count))
        lose_runner();
    outbox.count = 0;
}

static void encode(const struct record *record)
{
    if (channel >= 0 && !record_encode(&outbox, record))
        native_panic("pvrsim ran out of memory");
    if (outbox.count >= SEND_BYTES)
        stream_flush();
}

/* A unit test answers for its own findings, and for the aborts and children that it expects. */
static bool can_fail_run(const struct record *record)
{
    if (record->type != RECORD_END)
        return record->type == RECORD_FINDING && !native_is_testing();
    return ending_is_bad(&record->end) &&
           !(native_is_testing() &&
             (native_is_forked() || record->end.how == RECORD_ENDING_PANICKED));
}

/* With no stream, a record goes on a channel of its own, after the sites that it may name. */
static void send_aside(const struct record *record)
{
    static int aside = -1;
    static pid_t owner;
    static uint32_t sites_sent;
    if (owner != getpid() || native_is_testing()) {
        wire_close(aside);
        aside = wire_connect(address);
        owner = getpid();
        sites_sent = 0;
    }
    const struct world *world = machine_world(native_machine());
    channel = aside;
    for (; sites_sent < world->sites.count; sites_sent++)
        encode(&(struct record){ RECORD_SITE,
                                 .site = { sites_sent + 1, world->sites.items[sites_sent] } });
    encode(record);
    stream_flush();
    channel = -1;
}

void stream_send(const struct record *record)
{
    encode(record);
    if (channel < 0 && *address && can_fail_run(record))
        send_aside(record);
}

const struct record_reply *stream_await_reply(void)
{
    stream_flush();
    if (channel >= 0) {
        struct record answer;
        struct failure failure;
        enum wire_status status = wire_receive(channel, &inbox, true, &answer, &failure);
        if (status == WIRE_ERROR) {
            stream_disconnect();
            *address = '\0';
            native_panic("pvrsim cannot read the runner's reply: %s", failure.message);
        }
        if (status != WIRE_RECORD || answer.type != RECORD_REPLY)
            lose_runner();
        reply = answer.reply;
    }
    return &reply;
}
