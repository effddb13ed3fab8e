#include "check/describe.h"

struct phrase describe_block(const struct block *block)
{
    const char *noun = block->sub ? "sub-block" : "block";
    if (*block->label)
        return phrase_format("%s \"%s\" (%u bytes at 0x%06x)", noun, block->label, block->size,
                             block->offset);
    return phrase_format("the %s of %u bytes at 0x%06x", noun, block->size, block->offset);
}

struct phrase describe_texture(const struct block *block, uint32_t tsp, uint32_t tcw)
{
    struct phrase kind =
        phrase_format("%ux%u %s%s", 1U << TSP_LOG2_WIDTH(tsp), 1U << TSP_LOG2_HEIGHT(tsp),
                      texel_format_name(TCW_FORMAT(tcw)), TCW_VQ(tcw) ? " VQ" : "");
    if (block && *block->label)
        return phrase_format("texture \"%s\" (%s at 0x%06x)", block->label, kind.text,
                             TCW_ADDRESS(tcw));
    return phrase_format("the %s texture at 0x%06x", kind.text, TCW_ADDRESS(tcw));
}

struct phrase describe_sample(const struct sample *sample)
{
    return describe_texture(sample->block, sample->set->tsp, sample->set->tcw);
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

struct phrase describe_writer(const struct writer *writer)
{
    switch (writer->kind) {
    case WRITER_UPLOAD:
        return phrase_format("uploaded here by %s", writer->call);
    case WRITER_CONVERTER:
        return phrase_format("written here by the YUV converter");
    case WRITER_RENDER:
        return phrase_format("rendered here");
    default:
        return phrase_format("written here");
    }
}

const char *describe_list_constant(enum sim_list list)
{
    static const char *const names[SIM_LIST_COUNT] = {
        "PVR_LIST_OP_POLY", "PVR_LIST_OP_MOD",  "PVR_LIST_TR_POLY",
        "PVR_LIST_TR_MOD",  "PVR_LIST_PT_POLY",
    };
    return names[list];
}
