/* Each record's fields are listed once, in a function that either writes or reads them. */
#include "capture/codec.h"

#include "pvr_sim/state.h"
#include "pvr_sim/vram.h"
#include "support/bytes.h"

#define MAX_SURFACE_SIDE 2048U

struct codec {
    record_buffer *out; /* NULL when reading */
    const uint8_t *in;
    size_t position, end;
    bool failed;
};

static void require(struct codec *codec, bool condition)
{
    if (!codec->out && !condition)
        codec->failed = true;
}

/* `size` bytes, then `zeros` zero bytes, then padding to a whole word. */
static const void *code_bytes(struct codec *codec, const void *bytes, size_t size, size_t zeros)
{
    size_t padded = (size + zeros + 3) & ~(size_t)3;
    size_t at = codec->position;
    if (codec->failed || padded > codec->end - at ||
        (codec->out && !ARRAY_RESERVE(codec->out, at + padded))) {
        codec->failed = true;
        return NULL;
    }
    codec->position += padded;
    if (!codec->out)
        return codec->in + at;
    if (size)
        memcpy(codec->out->items + at, bytes, size);
    memset(codec->out->items + at + size, 0, padded - size);
    return bytes;
}

static uint32_t code_value(struct codec *codec, uint32_t value)
{
    const void *word = code_bytes(codec, &value, sizeof value, 0);
    return word ? bytes_get32(word) : 0;
}

#define WORD(field) ((field) = code_value(codec, (uint32_t)(field)))

static void code_wide(struct codec *codec, uint64_t *value)
{
    uint64_t low = code_value(codec, (uint32_t)*value);
    *value = (uint64_t)code_value(codec, (uint32_t)(*value >> 32)) << 32 | low;
}

/* A cut never splits a UTF-8 sequence. */
static uint32_t text_length(const char *text)
{
    size_t length = text ? strnlen(text, RECORD_MAX_TEXT) : 0;
    while (length > RECORD_MAX_TEXT - 3 && (text[length] & 0xC0) == 0x80)
        length--;
    return (uint32_t)length;
}

static void code_text(struct codec *codec, const char **text)
{
    uint32_t length = code_value(codec, text_length(*text));
    require(codec, length <= RECORD_MAX_TEXT);
    *text = code_bytes(codec, *text, length, 1);
    if (!codec->out)
        require(codec, *text && strnlen(*text, length + 1) == length);
}

/* Whether the record goes on. One that an earlier release wrote may lack its last fields. */
static bool has_more(const struct codec *codec)
{
    return codec->out || codec->position < codec->end;
}

static void code_optional_text(struct codec *codec, const char **text)
{
    if (has_more(codec))
        code_text(codec, text);
    else
        *text = "";
}

#define OPTIONAL_WORD(field) (has_more(codec) ? WORD(field) : 0)

static void require_in_vram(struct codec *codec, uint32_t offset, uint32_t size)
{
    require(codec, offset < PVRSIM_VRAM_SIZE && size <= PVRSIM_VRAM_SIZE - offset);
}

static void code_begin(struct codec *codec, struct record_begin *begin)
{
    WORD(begin->checked);
    code_text(codec, &begin->program);
    code_text(codec, &begin->version);
    OPTIONAL_WORD(begin->stores_unchecked);
    OPTIONAL_WORD(begin->lists_in_vram);
}

static void code_end(struct codec *codec, struct record_end *end)
{
    require(codec, WORD(end->how) <= RECORD_ENDING_HUNG);
    WORD(end->code);
    WORD(end->site);
    code_text(codec, &end->message);
}

static void code_site(struct codec *codec, uint32_t *id, struct site *site)
{
    WORD(*id);
    require(codec, *id != SITE_UNKNOWN && *id <= RECORD_MAX_SITES);
    WORD(site->line);
    code_text(codec, &site->file);
    code_text(codec, &site->function);
    require(codec, OPTIONAL_WORD(site->caller) < *id);
}

static void code_finding(struct codec *codec, struct finding *finding)
{
    WORD(finding->id);
    require(codec, WORD(finding->severity) <= FINDING_ERROR);
    WORD(finding->site);
    WORD(finding->frame);
    WORD(finding->count);
    WORD(finding->scene);
    WORD(finding->draw);
    WORD(finding->address);
    require(codec, finding->address < PVRSIM_VRAM_SIZE || finding->address == FINDING_NONE);
    code_text(codec, &finding->rule);
    code_text(codec, &finding->message);
    code_text(codec, &finding->help);
    require(codec, WORD(finding->related_count) <= FINDING_MAX_RELATED);
    for (uint32_t i = 0; i < finding->related_count && !codec->failed; i++) {
        WORD(finding->related[i].site);
        code_text(codec, &finding->related[i].message);
    }
    code_optional_text(codec, &finding->texture);
    code_optional_text(codec, &finding->cause);
}

static void code_usage(struct codec *codec, struct record_usage *usage)
{
    WORD(usage->driver_bytes);
    WORD(usage->heap_size);
    require(codec, WORD(usage->heap_used) <= PVRSIM_VRAM_SIZE);
    WORD(usage->heap_peak);
    WORD(usage->largest_hole);
    WORD(usage->largest_hole_at_peak);
    WORD(usage->vertex_used);
    WORD(usage->vertex_peak);
    WORD(usage->vertex_capacity);
    WORD(usage->pool_used);
    WORD(usage->pool_peak);
    WORD(usage->pool_capacity);
}

static void code_layout(struct codec *codec, struct driver_layout *layout)
{
    for (size_t list = 0; list < COUNT_OF(layout->bin_words); list++)
        WORD(layout->bin_words[list]);
    WORD(layout->vertex_buffer_size);
    WORD(layout->overflow_count);
    WORD(layout->object_lists);
    WORD(layout->region_array);
    WORD(layout->frame_buffer);
    WORD(layout->end);
    WORD(layout->heap_base);
    WORD(layout->heap_end);
    WORD(layout->width);
    WORD(layout->height);
    WORD(layout->bytes_per_pixel);
    require(codec, layout->heap_base <= layout->heap_end && layout->heap_end <= PVRSIM_VRAM_SIZE);
}

static void code_block(struct codec *codec, struct block *block)
{
    WORD(block->offset);
    WORD(block->size);
    require_in_vram(codec, block->offset, block->size);
    WORD(block->sub);
    WORD(block->site);
    WORD(block->frame);
    code_text(codec, &block->label);
    OPTIONAL_WORD(block->named_after_file);
}

static void code_texel_layout(struct codec *codec, struct texel_layout *layout)
{
    WORD(layout->format);
    WORD(layout->log2_width);
    WORD(layout->log2_height);
    WORD(layout->linear);
    WORD(layout->pitch);
    WORD(layout->vq);
    WORD(layout->mipmapped);
    require(codec, record_layout_valid(layout));
}

static void code_upload(struct codec *codec, struct upload *upload)
{
    WORD(upload->offset);
    WORD(upload->size);
    require_in_vram(codec, upload->offset, upload->size);
    require(codec, WORD(upload->transfer) <= TRANSFER_STORES);
    WORD(upload->site);
    WORD(upload->frame);
    if (WORD(upload->layout_known)) {
        WORD(upload->format_known);
        code_texel_layout(codec, &upload->layout);
    }
    code_optional_text(codec, &upload->name);
    OPTIONAL_WORD(upload->picture_width);
    OPTIONAL_WORD(upload->picture_height);
}

static void code_surface(struct codec *codec, pvrsim_surface *surface)
{
    WORD(surface->address);
    require(codec, WORD(surface->width) <= MAX_SURFACE_SIDE);
    require(codec, WORD(surface->height) <= MAX_SURFACE_SIDE);
    WORD(surface->pitch);
    require(codec, WORD(surface->pack_mode) <= PVRSIM_PACK_ARGB8888);
}

static void code_picture(struct codec *codec, struct record_picture *picture)
{
    WORD(picture->frame);
    WORD(picture->scene);
    code_wide(codec, &picture->clock_ns);
    code_surface(codec, &picture->surface);
    code_wide(codec, &picture->hash);
    size_t pixels = (size_t)picture->surface.width * picture->surface.height;
    if (code_value(codec, picture->argb != NULL))
        picture->argb = code_bytes(codec, picture->argb, pixels * sizeof *picture->argb, 0);
    OPTIONAL_WORD(picture->effects);
}

/* Both ends of a link are one release, so the input can go as it lies in memory. */
static void code_reply(struct codec *codec, struct record_reply *reply)
{
    WORD(reply->wants);
    WORD(reply->stop);
    const void *input = code_bytes(codec, &reply->input, sizeof reply->input, 0);
    if (input && !codec->out)
        memcpy(&reply->input, input, sizeof reply->input);
}

static void code_device_input(struct codec *codec, struct record *record)
{
    switch (record->type) {
    case RECORD_WRITTEN:
        require(codec, WORD(record->written.page) < SIM_PAGE_COUNT);
        record->written.bits = code_bytes(codec, record->written.bits, RECORD_WRITTEN_BYTES, 0);
        OPTIONAL_WORD(record->written.site);
        break;
    case RECORD_MEMORY:
        WORD(record->memory.offset);
        WORD(record->memory.size);
        require_in_vram(codec, record->memory.offset, record->memory.size);
        record->memory.bytes = code_bytes(codec, record->memory.bytes, record->memory.size, 0);
        break;
    case RECORD_REGISTER:
        WORD(record->reg.offset);
        WORD(record->reg.value);
        require(codec, record->reg.offset < PVRSIM_REGISTER_SPACE && record->reg.offset % 4 == 0 &&
                           record->reg.offset != PVRSIM_REG_STARTRENDER);
        OPTIONAL_WORD(record->reg.site);
        break;
    case RECORD_PACKETS:
        WORD(record->packets.count);
        record->packets.bytes = code_bytes(codec, record->packets.bytes,
                                           (size_t)record->packets.count * RECORD_PACKET_BYTES, 0);
        break;
    case RECORD_RENDER:
        WORD(record->render.scene);
        WORD(record->render.site);
        code_surface(codec, &record->render.target);
        break;
    case RECORD_RESUME:
        WORD(record->resume.frames);
        WORD(record->resume.scenes);
        record->resume.state =
            code_bytes(codec, record->resume.state, SIM_STATE_WORDS * sizeof(uint32_t), 0);
        break;
    default:
        break;
    }
}

static void code_fields(struct codec *codec, struct record *record)
{
    switch (record->type) {
    case RECORD_BEGIN:
        code_begin(codec, &record->begin);
        break;
    case RECORD_END:
        code_end(codec, &record->end);
        break;
    case RECORD_SITE:
        code_site(codec, &record->site.id, &record->site.place);
        break;
    case RECORD_FINDING:
        code_finding(codec, &record->finding);
        break;
    case RECORD_USAGE:
        code_usage(codec, &record->usage);
        break;
    case RECORD_LAYOUT:
        code_layout(codec, &record->layout);
        break;
    case RECORD_ALLOC:
    case RECORD_FREE:
    case RECORD_LABEL:
        code_block(codec, &record->block);
        break;
    case RECORD_UPLOAD:
    case RECORD_TEXTURE_FILE:
        code_upload(codec, &record->upload);
        break;
    case RECORD_TARGET:
    case RECORD_PRESENT:
        code_picture(codec, &record->picture);
        break;
    case RECORD_COST:
        code_wide(codec, &record->clocks);
        break;
    case RECORD_STALL:
        WORD(record->stall_site);
        break;
    case RECORD_FEEDBACK:
        for (uint32_t row = 0; row < FEEDBACK_SCREEN_HEIGHT; row++)
            code_wide(codec, &record->feedback.screen[row]);
        WORD(record->feedback.rumble_frame);
        break;
    case RECORD_IDLE:
        WORD(record->idle.waiting);
        break;
    case RECORD_REPLY:
        code_reply(codec, &record->reply);
        break;
    default:
        code_device_input(codec, record);
    }
}

bool record_encode(record_buffer *buffer, const struct record *record)
{
    size_t start = buffer->count;
    struct codec codec = { .out = buffer, .position = start, .end = start + RECORD_MAX_BYTES };
    struct record fields = *record;
    code_value(&codec, record->type);
    code_value(&codec, 0);
    code_fields(&codec, &fields);
    if (codec.failed)
        return false;
    bytes_put32(buffer->items + start + 4, (uint32_t)(codec.position - start));
    buffer->count = codec.position;
    return true;
}

size_t record_length(const uint8_t *header)
{
    uint32_t length = bytes_get32(header + 4);
    bool possible = length >= RECORD_HEADER_BYTES && length <= RECORD_MAX_BYTES && length % 4 == 0;
    return possible ? length : 0;
}

bool record_decode(const uint8_t *bytes, size_t size, size_t *position, struct record *record,
                   struct failure *failure)
{
    size_t left = size - *position;
    size_t length = left >= RECORD_HEADER_BYTES ? record_length(bytes + *position) : 0;
    if (length == 0 || length > left)
        return FAIL(failure, "a record has an impossible length");

    uint32_t type = bytes_get32(bytes + *position);
    memset(record, 0, sizeof *record);
    record->type = type < RECORD_TYPE_COUNT ? type : RECORD_UNKNOWN;

    /* Bytes past the fields known here are a later release's, and are skipped. */
    struct codec codec = { .in = bytes + *position,
                           .position = RECORD_HEADER_BYTES,
                           .end = length };
    code_fields(&codec, record);
    if (codec.failed)
        return FAIL(failure, "a record of type %u is malformed", type);
    *position += length;
    return true;
}
