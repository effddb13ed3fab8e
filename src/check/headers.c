#include "check/headers.h"

#include "check/describe.h"

#define TCW_WRAP_BIT (PVRSIM_VRAM_SIZE >> 3)

static uint64_t key_of(uint32_t log2_width, uint32_t log2_height, uint32_t tcw)
{
    return (uint64_t)(log2_width << 4 | log2_height) << 32 | (tcw & ~TCW_WRAP_BIT);
}

const struct compiled *headers_look_up(struct headers *headers, uint32_t tsp, uint32_t tcw)
{
    static const struct compiled unknown;
    uint64_t key = key_of(TSP_LOG2_WIDTH(tsp), TSP_LOG2_HEIGHT(tsp), tcw);
    /* Programs tend to draw in the order that they compiled in. */
    const struct compiled *found =
        headers->next < headers->compiled.count && headers->compiled.items[headers->next].key == key
            ? &headers->compiled.items[headers->next]
            : TABLE_FIND(&headers->compiled, &key);
    headers->next = found ? (size_t)(found - headers->compiled.items) + 1 : 0;
    headers->hand_made |= !found;
    return found ? found : &unknown;
}

/* As KOS encodes a side, legal or not. */
static uint32_t size_field(int32_t side)
{
    return ((side ? (uint32_t)__builtin_ctz(side) : 32) - 3) & 7;
}

static bool judge_size(struct report *report, int32_t width, int32_t height, uint32_t site)
{
    int32_t encoded_width = 8 << size_field(width), encoded_height = 8 << size_field(height);
    if (width == encoded_width && height == encoded_height)
        return false;
    if (REPORT(report, BAD_TEXTURE_SIZE, ERROR, site,
               "a texture cannot be %dx%d, since each side must be a power of two from 8 to 1024; "
               "unless KallistiOS asserts, the header says %dx%d",
               width, height, encoded_width, encoded_height))
        report_help(report, "pad the image to a legal size and scale the texture coordinates, or "
                            "use a stride texture");
    return true;
}

void headers_compiled(struct headers *headers, const struct event *event)
{
    const struct memory *memory = headers->memory;
    struct report *report = memory->report;
    uint32_t site = report_site(report);
    uint32_t tcw = event->compile.format | (uint32_t)(event->compile.base % PVRSIM_VRAM_SIZE) >> 3 |
                   (uint32_t)event->compile.mipmap << TCW_MIP_SHIFT;
    if (TCW_FORMAT(tcw) == TEXEL_RESERVED) {
        if (REPORT(report, PALETTE_BANK_CLOBBERED, ERROR, site,
                   "the format 0x%08x has the reserved pixel format 7, as a palette bank that is "
                   "out of range gives",
                   event->compile.format))
            report_help(report, "there are 4 banks at 8 bits a texel, and 64 at 4 bits");
        report_silence(report, SILENCE_RESERVED_FORMAT, true);
    }
    struct compiled compiled = {
        .key = key_of(3 + size_field(event->compile.width), 3 + size_field(event->compile.height),
                      tcw),
        .known = true,
        .site = site,
        .bad_size = judge_size(report, event->compile.width, event->compile.height, site),
        .had_block = memory_live_block_at(memory, texture_anchor(tcw)) != NULL,
        .in_main_memory = memory_is_main(memory, event->compile.base),
        .base = event->compile.base,
        .block_changes = memory->blocks.changes,
    };
    struct compiled *kept = TABLE_ADD(&headers->compiled, &compiled.key);
    if (kept)
        *kept = compiled;
    else
        report_out_of_memory(report);
}

void headers_bank_refused(struct report *report, uint32_t bank, uint32_t bits)
{
    report_silence(report, SILENCE_BANK_REFUSED, false);
    if (REPORT(report, PALETTE_BANK_CLOBBERED, ERROR, report_site(report),
               "there is no palette bank %d at %u bits a texel; the number spills into the pixel "
               "format",
               (int32_t)bank, bits))
        report_help(report, "use a bank from 0 to %u; the macro takes a bank, not an entry",
                    bits == 4 ? 63 : 3);
    report_silence(report, SILENCE_BANK_REFUSED, true);
    report_silence(report, SILENCE_RESERVED_FORMAT, true);
}

void note_compiled(struct report *report, const struct texture_use *use, uint32_t draw_site)
{
    if (use->compiled.site != draw_site)
        report_note(report, use->compiled.site, "the header was compiled here");
}

/* One texture of a draw that has just been sent. */
struct sent_texture {
    const struct memory *memory;
    const struct texture_use *use;
    uint32_t index, site, tsp, tcw;
};

static bool complain(const struct sent_texture *texture, enum rule_id rule,
                     enum finding_severity severity, const char *complaint)
{
    struct report *report = texture->memory->report;
    struct subject subject = subject_of_texture(texture->memory, texture->use->block, texture->tcw);
    if (!REPORT_ON(report, rule, severity, texture->site, subject, "%s %s",
                   describe_texture(subject.name, texture->tsp, texture->tcw).text, complaint))
        return false;
    report_about(report, texture->index, TCW_ADDRESS(texture->tcw) % PVRSIM_VRAM_SIZE);
    note_place_in_pool(texture->memory, texture->tsp, texture->tcw);
    note_compiled(report, texture->use, texture->site);
    return true;
}

static void judge_texture(const struct sent_texture *texture, uint32_t stride)
{
    struct report *report = texture->memory->report;
    uint32_t tsp = texture->tsp, tcw = texture->tcw;
    bool paletted = texel_is_paletted(TCW_FORMAT(tcw)), linear = TCW_LINEAR(tcw) && !paletted;
    bool old_stride_flag = (TCW_PAL_SELECT(tcw) & 31) == 1 && (linear || stride);
    if (!paletted && TCW_STRIDE_SEL(tcw) && !linear) {
        if (complain(texture, RULE_STRIDE_FLAG_IGNORED, FINDING_ERROR,
                     "has the stride flag, which does nothing on a twiddled texture"))
            report_help(report, "add PVR_TXRFMT_NONTWIDDLED to the polygon's format");
    } else if (!paletted && old_stride_flag) {
        if (complain(texture, RULE_STRIDE_FLAG_IGNORED, FINDING_ERROR,
                     "has bit 21 set, which KallistiOS 2.2 took for the stride flag; the "
                     "chip ignores it"))
            report_help(report, "use PVR_TXRFMT_X32_STRIDE, which is bit 25");
    }

    if (TCW_MIP(tcw) && linear) {
        if (complain(texture, RULE_MIPMAP_LAYOUT, FINDING_ERROR,
                     "asks for mipmaps, but only a twiddled texture has them"))
            report_help(report, "twiddle each level and drop PVR_TXRFMT_NONTWIDDLED, or turn "
                                "mipmapping off");
    } else if (TCW_MIP(tcw) && TSP_LOG2_WIDTH(tsp) != TSP_LOG2_HEIGHT(tsp)) {
        if (complain(texture, RULE_MIPMAP_LAYOUT, FINDING_WARNING,
                     "is mipmapped but not square; the chip reads it as a square of its "
                     "width"))
            report_help(report, "make the texture %ux%u, or turn mipmapping off",
                        1U << TSP_LOG2_WIDTH(tsp), 1U << TSP_LOG2_WIDTH(tsp));
    } else if (!TCW_MIP(tcw) && TSP_FILTER(tsp) >= SIM_FILTER_TRILINEAR_A) {
        if (complain(texture, RULE_MIPMAP_LAYOUT, FINDING_NOTE,
                     "has a trilinear filter but no mipmaps, so it is not filtered at all"))
            report_help(report, "use PVR_FILTER_BILINEAR by name; its value was 2 before "
                                "KallistiOS 2.2, and is 1 since");
    }
}

void headers_judge_draw(const struct memory *memory, uint32_t index, const struct sim_draw *draw,
                        const struct texture_use *uses, uint32_t stride)
{
    struct report *report = memory->report;
    uint32_t depth_mode = ISP_DEPTH_MODE(draw->isp);
    if (draw->kind == SIM_DRAW_VOLUME)
        return;
    if (draw->list == SIM_LIST_PUNCH_THROUGH) {
        if (depth_mode != SIM_DEPTH_GREATER && depth_mode != SIM_DEPTH_GREATER_EQUAL &&
            REPORT(report, PUNCH_THROUGH_SURPRISE, NOTE, draw->origin,
                   "the punch-through list ignores this header's depth test; the nearer polygon "
                   "always wins there")) {
            report_about(report, index, FINDING_NONE);
            report_help(report, "order the polygons by z, or use the translucent list");
        }
    } else if (depth_mode == SIM_DEPTH_NEVER) {
        return;
    }
    for (uint32_t side = 0; side < sim_draw_texture_count(draw); side++)
        if (!uses[side].compiled.bad_size)
            judge_texture(&(struct sent_texture){ memory, &uses[side], index, draw->origin,
                                                  draw->tsp[side], draw->tcw[side] },
                          stride);
}
