#include "host/stream.h"

#include "capture/bytes.h"
#include "capture/wire.h"
#include "host/host.h"

#include <errno.h>

#define SEND_BYTES (64U << 10)
#define MAX_PACKETS 1024U

static const struct record_reply alone = { .pads[0].connected = true };

static struct world world;
static int channel = -1;
static record_buffer outbox;
static struct wire_inbox inbox;
static struct record_reply reply;
static bool playable;

static uint8_t packets[MAX_PACKETS][RECORD_PACKET_BYTES];
static uint32_t packet_count;
static struct record_upload upload; /* empty while none is held back */

void stream_disconnect(void)
{
    wire_close(channel);
    channel = -1;
    outbox.count = packet_count = upload.size = 0;
    reply = alone;
    playable = false;
}

void stream_begin(const char *link, bool checked)
{
    stream_disconnect();
    if (link)
        channel = wire_connect(link);
    stream_exchange(&(struct record){
        .type = RECORD_BEGIN,
        .begin = { program_invocation_short_name, PVRSIM_VERSION, checked },
    });
    playable = reply.wants & RECORD_WANT_PLAYABLE;
}

bool stream_linked(void)
{
    return channel >= 0;
}

bool stream_playable(void)
{
    return playable;
}

const struct record_reply *stream_reply(void)
{
    return &reply;
}

const struct world *stream_world(void)
{
    return &world;
}

static void send_outbox(void)
{
    if (channel >= 0 && !wire_send(channel, outbox.items, outbox.count))
        stream_disconnect();
    outbox.count = 0;
}

static void encode(const struct record *record)
{
    if (channel >= 0 && !record_encode(&outbox, record))
        host_panic("pvrsim ran out of memory");
    if (outbox.count >= SEND_BYTES)
        send_outbox();
}

static void release_packets(void)
{
    uint32_t count = packet_count;
    packet_count = 0;
    if (count)
        encode(&(struct record){ .type = RECORD_PACKETS, .packets = { count, packets[0] } });
}

static void release_upload(void)
{
    struct record record = { .type = RECORD_UPLOAD, .upload = upload };
    upload.size = 0;
    if (record.upload.size)
        encode(&record);
}

void stream_add(const struct record *record)
{
    struct failure failure;
    if (!world_apply(&world, record, &failure))
        host_panic("pvrsim cannot record the run: %s", failure.message);
    release_packets();
    if (record->type != RECORD_MEMORY)
        release_upload();
    encode(record);
}

void stream_add_packet(uint32_t site, const void *block)
{
    uint8_t *packet = packets[packet_count];
    bytes_put32(packet, site);
    memcpy(packet + sizeof site, block, RECORD_PACKET_BYTES - sizeof site);
    if (++packet_count == MAX_PACKETS)
        release_packets();
}

void stream_add_upload(const struct record_upload *next)
{
    /* A loop of sq_flush, or of one memcpy for each row, is one upload to whoever looks. */
    if (upload.size && next->offset == upload.offset + upload.size && next->site == upload.site &&
        next->transfer == upload.transfer && !next->layout_known && !upload.layout_known) {
        upload.size += next->size;
        return;
    }
    release_upload();
    upload = *next;
}

void stream_flush(void)
{
    release_packets();
    release_upload();
    send_outbox();
}

static bool same_pad(const struct record_pad *a, const struct record_pad *b)
{
    return a->connected == b->connected && a->buttons == b->buttons && a->ltrig == b->ltrig &&
           a->rtrig == b->rtrig && a->joyx == b->joyx && a->joyy == b->joyy &&
           a->joy2x == b->joy2x && a->joy2y == b->joy2y;
}

bool stream_exchange(const struct record *record)
{
    struct record_reply before = reply;
    stream_add(record);
    stream_flush();
    if (channel >= 0) {
        struct record answer;
        struct failure failure;
        enum wire_status status = wire_receive(channel, &inbox, true, &answer, &failure);
        if (status == WIRE_RECORD && answer.type == RECORD_REPLY)
            reply = answer.reply;
        else
            stream_disconnect();
        /* Going on alone would hide the rest of the run from a runner that is still there. */
        if (status == WIRE_ERROR)
            host_panic("pvrsim cannot read the runner's reply: %s", failure.message);
    }
    for (uint32_t port = 0; port < RECORD_PORTS; port++)
        if (!same_pad(&before.pads[port], &reply.pads[port]))
            return true;
    return false;
}
