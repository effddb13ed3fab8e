#include "check/describe.h"

#define MAX_NAME_BYTES 63U

static struct phrase shorten(const char *name)
{
    size_t length = strnlen(name, MAX_NAME_BYTES);
    while (length && ((uint8_t)name[length] & 0xC0) == 0x80) /* inside a UTF-8 character */
        length--;
    return phrase_format("%.*s", (int)length, name);
}

struct phrase describe_block(const struct block *block)
{
    const char *noun = block->sub ? "sub-block" : "block";
    if (*block->label)
        return phrase_format("%s \"%s\" (%u bytes at 0x%06x)", noun, shorten(block->label).text,
                             block->size, block->offset);
    return phrase_format("the %s of %u bytes at 0x%06x", noun, block->size, block->offset);
}

struct phrase describe_texture(const char *name, uint32_t tsp, uint32_t tcw)
{
    struct phrase kind =
        phrase_format("%ux%u %s%s", 1U << TSP_LOG2_WIDTH(tsp), 1U << TSP_LOG2_HEIGHT(tsp),
                      texel_format_name(TCW_FORMAT(tcw)), TCW_VQ(tcw) ? " VQ" : "");
    if (*name)
        return phrase_format("texture \"%s\" (%s at 0x%06x)", shorten(name).text, kind.text,
                             TCW_ADDRESS(tcw));
    return phrase_format("the %s texture at 0x%06x", kind.text, TCW_ADDRESS(tcw));
}

struct phrase describe_texel(const struct texel_layout *layout, uint32_t number)
{
    uint32_t level, x, y;
    if (!texel_position(layout, number, &level, &x, &y))
        return phrase_format("texel number %u", number);
    if (layout->mipmapped)
        return phrase_format("texel (%u, %u) of the %ux%u level", x, y,
                             texel_level_width(layout, level), texel_level_height(layout, level));
    return phrase_format("texel (%u, %u)", x, y);
}

const char *describe_list_constant(enum sim_list list)
{
    static const char *const names[SIM_LIST_COUNT] = {
        "PVR_LIST_OP_POLY", "PVR_LIST_OP_MOD",  "PVR_LIST_TR_POLY",
        "PVR_LIST_TR_MOD",  "PVR_LIST_PT_POLY",
    };
    return names[list];
}

void note_life(struct report *report, const struct block *block)
{
    if (!block->live)
        report_note(report, block->free_site, "freed here%s",
                    block->freed_with_others ? ", with all that was around it" : "");
    report_note(report, block->site, "allocated here");
}

void note_writer(struct report *report, const struct writer *writer)
{
    if (!writer)
        return;
    const struct upload *upload = &writer->upload;
    if (writer->kind != WRITER_UPLOAD)
        report_note(report, upload->site, "%s here",
                    writer->kind == WRITER_RENDER ? "rendered" : "written");
    else if (upload->transfer == TRANSFER_YUV)
        report_note(report, upload->site, "written here by the YUV converter");
    else
        report_note(report, upload->site, "uploaded here by %s%s", writer->call,
                    upload->transfer == TRANSFER_TWIDDLER ? ", which always twiddles" : "");
}

void note_place_in_pool(const struct memory *memory, uint32_t tsp, uint32_t tcw)
{
    const struct block *block = memory_live_block_at(memory, texture_anchor(tcw));
    struct texel_layout layout = sim_texture_describe(memory->device, tsp, tcw).image.layout;
    if (block && !block_is_filled_by(block, texel_storage_bytes(&layout)))
        note_writer(memory->report, memory_writer_at(memory, texture_anchor(tcw)));
}
