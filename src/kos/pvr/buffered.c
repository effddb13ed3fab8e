#include "kos/pvr/buffered.h"

#include "kos/pvr/driver.h"
#include "kos/pvr/render.h"
#include "kos/report.h"
#include "support/array.h"

#define ENDING_BYTES (2 * BUS_BLOCK)

/* The line that wrote the bytes from `start` on. */
struct stretch {
    size_t start;
    uint32_t site;
};

static struct buffered_list {
    uint8_t *buffer;
    size_t capacity; /* of each half */
    size_t used;
    size_t needed; /* beyond `used` once something did not fit */
    ARRAY(struct stretch) stretches;

    size_t next_packet;
    uint32_t vertex_bytes;
} lists[SIM_LIST_COUNT];

static uint32_t half;

void buffered_reset(void)
{
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i].stretches.items);
    memset(lists, 0, sizeof lists);
    half = 0;
}

bool buffered_has(pvr_list_t list)
{
    return (uint32_t)list < SIM_LIST_COUNT && lists[list].buffer;
}

static void empty(struct buffered_list *list)
{
    list->used = list->needed = list->next_packet = list->stretches.count = 0;
    list->vertex_bytes = BUS_BLOCK;
}

void buffered_begin_scene(void)
{
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        empty(&lists[i]);
}

static uint8_t *contents(const struct buffered_list *list)
{
    return list->buffer + half * list->capacity;
}

static struct buffered_list *require_buffer(pvr_list_t list, const char *call)
{
    if (buffered_has(list))
        return &lists[list];
    report_bad_call("%s() needs a buffer from pvr_set_vertbuf() for list %d; KOS asserts", call,
                    list);
    return NULL;
}

/* Returns the header's size. A packet's second block may look like a header, hence the sizes. */
static uint32_t note_header(struct buffered_list *list, const uint32_t words[4])
{
    uint32_t number = list - lists, pcw = words[0];
    SEND_EVENT(EVENT_BUFFERED_HEADER,
               .header = { number, { words[0], words[1], words[2], words[3] } });
    if (PCW_TYPE(pcw) == SIM_PACKET_SPRITE_HEADER || number == SIM_LIST_OPAQUE_MODIFIER ||
        number == SIM_LIST_TRANSLUCENT_MODIFIER) {
        list->vertex_bytes = 2 * BUS_BLOCK;
        return BUS_BLOCK;
    }
    bool long_vertex =
        PCW_TEXTURE(pcw) && (PCW_VOLUME(pcw) || PCW_COL_TYPE(pcw) == SIM_COLOR_FLOAT);
    bool long_header = PCW_COL_TYPE(pcw) == SIM_COLOR_INTENSITY &&
                       (PCW_VOLUME(pcw) || (PCW_TEXTURE(pcw) && PCW_OFFSET(pcw)));
    list->vertex_bytes = long_vertex ? 2 * BUS_BLOCK : BUS_BLOCK;
    return long_header ? 2 * BUS_BLOCK : BUS_BLOCK;
}

static void take(struct buffered_list *list, size_t size)
{
    /* Should memory run out, these bytes are merely credited to an earlier line. */
    uint32_t site = native_site();
    size_t count = list->stretches.count;
    if (!count || list->stretches.items[count - 1].site != site)
        (void)ARRAY_PUSH(&list->stretches, (struct stretch){ list->used, site });
    list->used += size;

    while (list->next_packet + BUS_BLOCK <= list->used) {
        uint32_t words[4];
        memcpy(words, contents(list) + list->next_packet, sizeof words);
        uint32_t type = PCW_TYPE(words[0]);
        if (type == SIM_PACKET_HEADER || type == SIM_PACKET_SPRITE_HEADER)
            list->next_packet += note_header(list, words);
        else
            list->next_packet += type == SIM_PACKET_VERTEX ? list->vertex_bytes : BUS_BLOCK;
    }
}

/* The ending counts, because KOS puts it in the buffer too. */
static bool fits(struct buffered_list *list, const void *data, size_t size)
{
    bool overflowed = list->needed > list->used;
    list->needed += size;
    if (list->needed + ENDING_BYTES <= list->capacity)
        return true;
    if (!overflowed)
        SEND_EVENT(EVENT_BAD_PRIM, .prim = { .data = (uintptr_t)data,
                                             .size = size,
                                             .list = list - lists,
                                             .buffer_needed = list->needed + ENDING_BYTES,
                                             .buffer_capacity = list->capacity });
    return false;
}

void *pvr_set_vertbuf(pvr_list_t list, void *buffer, size_t size)
{
    NATIVE_CALL();
    if (!driver_require(__func__))
        return NULL;
    if (!driver()->buffering) {
        report_bad_call("pvr_set_vertbuf() needs dma_enabled in pvr_init(); KOS asserts");
        return NULL;
    }
    if ((uint32_t)list >= SIM_LIST_COUNT || !(driver()->layout.lists >> list & 1)) {
        report_bad_call("pvr_set_vertbuf() needs a list that pvr_init() enabled, and "
                        "opb_sizes[%d] is not set; KOS asserts",
                        list);
        return NULL;
    }
    if ((uintptr_t)buffer % BUS_BLOCK || size % (2 * BUS_BLOCK))
        report_bad_call("pvr_set_vertbuf() needs a buffer aligned to 32 bytes and a size that "
                        "is a multiple of 64; KOS asserts");
    void *replaced = lists[list].buffer;
    lists[list].buffer = buffer;
    lists[list].capacity = size / (2 * BUS_BLOCK) * BUS_BLOCK;
    empty(&lists[list]);
    return replaced;
}

int pvr_list_prim(pvr_list_t list, const void *data, size_t size)
{
    NATIVE_CALL();
    struct buffered_list *buffered = require_buffer(list, __func__);
    if (!buffered)
        return -1;
    if (size % BUS_BLOCK)
        SEND_EVENT(EVENT_BAD_PRIM, .prim = { .data = (uintptr_t)data, .size = size, .list = list });
    else if ((uintptr_t)data % 4)
        report_bad_call("a buffered list needs data aligned to 4 bytes; KOS asserts");
    size -= size % BUS_BLOCK;
    if (!fits(buffered, data, size))
        return -1;
    memmove(contents(buffered) + buffered->used, data, size);
    take(buffered, size);
    return 0;
}

void *pvr_vertbuf_tail(pvr_list_t list)
{
    NATIVE_CALL();
    const struct buffered_list *buffered = require_buffer(list, __func__);
    return buffered ? contents(buffered) + buffered->used : NULL;
}

void pvr_vertbuf_written(pvr_list_t list, size_t size)
{
    NATIVE_CALL();
    struct buffered_list *buffered = require_buffer(list, __func__);
    if (buffered && fits(buffered, contents(buffered) + buffered->used, size))
        take(buffered, size);
}

int pvr_list_flush(pvr_list_t list)
{
    NATIVE_CALL();
    report_bad_call("pvr_list_flush(%d) only asserts in KOS; buffered lists are sent by "
                    "pvr_scene_finish()",
                    list);
    return -1;
}

static void send_list(const struct buffered_list *list)
{
    SEND_EVENT(EVENT_BUFFERED_SEND, .value = list - lists);
    size_t sent = 0;
    uint32_t site = native_site();
    for (size_t i = 0; i <= list->stretches.count; i++) {
        bool last = i == list->stretches.count;
        size_t end = (last ? list->used : list->stretches.items[i].start) / BUS_BLOCK * BUS_BLOCK;
        if (end > sent)
            machine_write_ta_from(native_machine(), site, contents(list) + sent, end - sent);
        sent = end;
        if (!last)
            site = list->stretches.items[i].site;
    }
    const uint32_t ending[ENDING_BYTES / 4] = { BLANK_HEADER(list - lists) };
    machine_write_ta(native_machine(), ending, sizeof ending);
}

void buffered_send(void)
{
    render_make_way();
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (lists[i].buffer)
            send_list(&lists[i]);
    half = !half;
    buffered_begin_scene();
}
