/* What a header shows by itself, and what its context held before it was packed into words. */
#include "check/parts.h"

#define MAX_TABLE_SLOTS (1U << 17)
#define TSP_SIZE_MASK 0x3FU
#define TCW_MIP_BIT 0x80000000U
#define TCW_WRAP_BIT (PVRSIM_VRAM_SIZE >> 3)
#define USED_KEY 0x40U

static struct compiled *slot_for(struct compiled *table, uint32_t capacity, uint32_t size,
                                 uint32_t tcw)
{
    uint32_t index = (uint32_t)(((uint64_t)size << 32 | tcw) * 0x9E3779B97F4A7C15U >> 40);
    for (;; index++) {
        struct compiled *slot = &table[index & (capacity - 1)];
        if (!slot->key_size || (slot->key_size == size && slot->key_tcw == tcw))
            return slot;
    }
}

/* A full table starts again. The headers that it forgets then count as made by hand. */
static bool make_room(struct headers *headers)
{
    if (2 * headers->count < headers->capacity)
        return true;
    if (headers->capacity == MAX_TABLE_SLOTS) {
        memset(headers->table, 0, headers->capacity * sizeof *headers->table);
        headers->count = 0;
        return true;
    }
    uint32_t capacity = headers->capacity ? 2 * headers->capacity : 256;
    struct compiled *table = calloc(capacity, sizeof *table);
    if (!table)
        return false;
    for (uint32_t i = 0; i < headers->capacity; i++) {
        const struct compiled *old = &headers->table[i];
        if (old->key_size)
            *slot_for(table, capacity, old->key_size, old->key_tcw) = *old;
    }
    free(headers->table);
    headers->table = table;
    headers->capacity = capacity;
    return true;
}

struct compiled headers_look_up(struct checker *checker, uint32_t tsp, uint32_t tcw)
{
    struct headers *headers = &checker->headers;
    struct compiled found = { 0 };
    if (headers->table)
        found = *slot_for(headers->table, headers->capacity, USED_KEY | (tsp & TSP_SIZE_MASK),
                          tcw & ~TCW_WRAP_BIT);
    headers->hand_made |= !found.key_size;
    return found;
}

/* As KOS encodes a side, legal or not. */
static uint32_t size_field(int32_t side)
{
    return ((side ? (uint32_t)__builtin_ctz(side) : 32) - 3) & 7;
}

static bool judge_size(struct checker *checker, int32_t width, int32_t height, uint32_t site)
{
    int32_t encoded_width = 8 << size_field(width), encoded_height = 8 << size_field(height);
    if (width == encoded_width && height == encoded_height)
        return false;
    if (REPORT(checker, BAD_TEXTURE_SIZE, ERROR, site,
               "a texture cannot be %dx%d, since each side must be a power of two from 8 to 1024; "
               "unless KallistiOS asserts, the header says %dx%d",
               width, height, encoded_width, encoded_height))
        report_help(checker, "pad the image to a legal size and scale the texture coordinates, or "
                             "use a stride texture");
    return true;
}

void headers_compiled(struct checker *checker, const struct event *event)
{
    struct headers *headers = &checker->headers;
    uint32_t site = site_now(checker);
    uint32_t tcw = event->compile.format | (uint32_t)(event->compile.base % PVRSIM_VRAM_SIZE) >> 3 |
                   (event->compile.mipmap ? TCW_MIP_BIT : 0);
    struct compiled compiled = {
        .key_size =
            USED_KEY | size_field(event->compile.width) << 3 | size_field(event->compile.height),
        .key_tcw = tcw,
        .site = site,
        .bad_size = judge_size(checker, event->compile.width, event->compile.height, site),
        .had_block = blocks_live_at(checker, texture_anchor(tcw)) != NULL,
        .in_main_memory = blocks_is_main_memory(checker, event->compile.base),
        .base = event->compile.base,
        .tick = checker->tick,
    };
    if (TCW_FORMAT(tcw) == TEXEL_RESERVED && !headers->bank_spilled) {
        headers->bank_spilled = true;
        if (REPORT(checker, PALETTE_BANK_CLOBBERED, ERROR, site,
                   "the format 0x%08x has the reserved pixel format 7, as a palette bank that is "
                   "out of range gives",
                   event->compile.format))
            report_help(checker, "there are 4 banks at 8 bits a texel, and 64 at 4 bits");
    }
    if (!make_room(headers)) {
        report_out_of_memory(checker);
        return;
    }
    struct compiled *slot = slot_for(headers->table, headers->capacity, compiled.key_size, tcw);
    headers->count += !slot->key_size;
    *slot = compiled;
}

void headers_bank_refused(struct checker *checker, uint32_t bank, uint32_t bits)
{
    checker->headers.bank_spilled = true;
    if (REPORT(checker, PALETTE_BANK_CLOBBERED, ERROR, site_now(checker),
               "there is no palette bank %d at %u bits a texel; the number spills into the pixel "
               "format",
               (int32_t)bank, bits))
        report_help(checker, "use a bank from 0 to %u; the macro takes a bank, not an entry",
                    bits == 4 ? 63 : 3);
}

void headers_note(struct checker *checker, const struct texture_use *use, uint32_t draw_site)
{
    if (use->compiled.site != draw_site)
        report_note(checker, use->compiled.site, "the header was compiled here");
}

static bool open_on_texture(struct checker *checker, enum rule_id rule,
                            enum finding_severity severity, uint32_t index, uint32_t slot,
                            const char *complaint)
{
    const struct sim_draw *draw = sim_scene_draw(scene_of(checker), index);
    const struct texture_use *use = &checker->pass.draws.items[index].textures[slot];
    if (!REPORT_ON(checker, rule, severity, draw->origin, subject_of(use->block), "%s %s",
                   describe_texture(use->block, draw->tsp[slot], draw->tcw[slot]).text, complaint))
        return false;
    report_about(checker, index, TCW_ADDRESS(draw->tcw[slot]) % PVRSIM_VRAM_SIZE);
    headers_note(checker, use, draw->origin);
    return true;
}

static void judge_texture(struct checker *checker, uint32_t index, uint32_t slot, uint32_t tsp,
                          uint32_t tcw)
{
    bool paletted = is_paletted(TCW_FORMAT(tcw)), linear = TCW_LINEAR(tcw) && !paletted;
    bool old_stride_flag = (TCW_PAL_SELECT(tcw) & 31) == 1 && (linear || registers_stride(checker));
    if (!paletted && TCW_STRIDE_SEL(tcw) && !linear) {
        if (open_on_texture(checker, RULE_STRIDE_FLAG_IGNORED, FINDING_ERROR, index, slot,
                            "has the stride flag, which does nothing on a twiddled texture"))
            report_help(checker, "add PVR_TXRFMT_NONTWIDDLED to the polygon's format");
    } else if (!paletted && old_stride_flag) {
        if (open_on_texture(checker, RULE_STRIDE_FLAG_IGNORED, FINDING_ERROR, index, slot,
                            "has bit 21 set, which KallistiOS 2.2 took for the stride flag; the "
                            "chip ignores it"))
            report_help(checker, "use PVR_TXRFMT_X32_STRIDE, which is bit 25");
    }

    if (TCW_MIP(tcw) && linear) {
        if (open_on_texture(checker, RULE_MIPMAP_LAYOUT, FINDING_ERROR, index, slot,
                            "asks for mipmaps, but only a twiddled texture has them"))
            report_help(checker, "twiddle each level and drop PVR_TXRFMT_NONTWIDDLED, or turn "
                                 "mipmapping off");
    } else if (TCW_MIP(tcw) && TSP_LOG2_WIDTH(tsp) != TSP_LOG2_HEIGHT(tsp)) {
        if (open_on_texture(checker, RULE_MIPMAP_LAYOUT, FINDING_WARNING, index, slot,
                            "is mipmapped but not square; the chip reads it as a square of its "
                            "width"))
            report_help(checker, "make the texture %ux%u, or turn mipmapping off",
                        1U << TSP_LOG2_WIDTH(tsp), 1U << TSP_LOG2_WIDTH(tsp));
    } else if (!TCW_MIP(tcw) && TSP_FILTER(tsp) >= SIM_FILTER_TRILINEAR_A) {
        if (open_on_texture(checker, RULE_MIPMAP_LAYOUT, FINDING_NOTE, index, slot,
                            "has a trilinear filter but no mipmaps, so it is not filtered at all"))
            report_help(checker, "use PVR_FILTER_BILINEAR by name; its value was 2 before "
                                 "KallistiOS 2.2, and is 1 since");
    }
}

void headers_judge_draw(struct checker *checker, uint32_t index, const struct sim_draw *draw)
{
    uint32_t depth_mode = ISP_DEPTH_MODE(draw->isp);
    if (draw->kind == SIM_DRAW_VOLUME || checker->stream.derailed)
        return;
    if (draw->list == SIM_LIST_PUNCH_THROUGH) {
        if (depth_mode != SIM_DEPTH_GREATER && depth_mode != SIM_DEPTH_GREATER_EQUAL &&
            REPORT(checker, PUNCH_THROUGH_SURPRISE, NOTE, draw->origin,
                   "the punch-through list ignores this header's depth test; the nearer polygon "
                   "always wins there")) {
            report_about(checker, index, FINDING_NONE);
            report_help(checker, "order the polygons by z, or use the translucent list");
        }
    } else if (depth_mode == SIM_DEPTH_NEVER) {
        return;
    }
    for (uint32_t slot = 0; slot < texture_count(draw); slot++)
        if (!checker->pass.draws.items[index].textures[slot].compiled.bad_size)
            judge_texture(checker, index, slot, draw->tsp[slot], draw->tcw[slot]);
}
