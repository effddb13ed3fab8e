#include "inspect/describe.h"

#include "inspect/reading.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

struct phrase describe_count(uint64_t count, const char *noun)
{
    char digits[24], grouped[32], *next = grouped;
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    for (int i = 0; i <= length; i++) {
        if (i > 0 && i < length && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return phrase_format("%s %s%s", grouped, noun, count == 1 ? "" : "s");
}

struct phrase describe_site(const struct world *world, uint32_t site)
{
    struct site place = world_site(world, site);
    if (!*place.file)
        return phrase_format("%s", *place.function ? place.function : "an unknown place");
    return phrase_format("%.240s:%u", basename(place.file), place.line);
}

struct phrase describe_file_stem(const char *name)
{
    struct phrase stem = { "" };
    size_t length = 0;
    for (; *name && length < 95; name++)
        if (isalnum((unsigned char)*name) || *name == '_')
            stem.text[length++] = *name;
        else if (length && stem.text[length - 1] != '-')
            stem.text[length++] = '-';
    if (length && stem.text[length - 1] == '-')
        stem.text[length - 1] = '\0';
    return length ? stem : phrase_format("untitled");
}

struct phrase describe_layout(const struct texel_layout *layout)
{
    bool strided = layout->linear && layout->pitch != 1U << layout->log2_width;
    return phrase_format("%s %s%s%s", texel_format_name(layout->format),
                         strided          ? phrase_format("stride %u", layout->pitch).text
                         : layout->linear ? "linear"
                                          : "twiddled",
                         layout->vq ? ", VQ" : "", layout->mipmapped ? ", mipmapped" : "");
}

struct phrase describe_bits(enum texel_format format, uint16_t bits)
{
    /* The lowest bit of each field. */
    static const uint16_t fields[] = { 0x8420, 0x0820, 0x1110, 0x0100, 0x0100, 0, 0, 0 };
    uint32_t count = texel_format_bits(format);
    struct phrase phrase = phrase_format("%0*X = ", (int)count / 4, bits);
    char *next = strchr(phrase.text, '\0');
    for (uint32_t bit = count; bit-- > 0;) {
        *next++ = bits >> bit & 1 ? '1' : '0';
        if (fields[format] >> bit & 1)
            *next++ = ' ';
    }
    *next = '\0';
    return phrase;
}

const char *describe_transfer(enum transfer transfer)
{
    static const char *const names[] = { "pvr_txr_load",    "store queues", "DMA",
                                         "pvr_txr_load_ex", "memcpy",       "memset",
                                         "YUV converter",   "the driver",   "pointer stores" };
    return names[transfer];
}

const char *describe_write(const struct past_write *write)
{
    static const char *const names[] = {
        [WRITER_STORE] = "pointer store", [WRITER_RENDER] = "render", [WRITER_REGISTER] = "register"
    };
    return write->kind == WRITER_UPLOAD ? describe_transfer(write->transfer) : names[write->kind];
}

const char *describe_pack_mode(pvrsim_pack_mode mode)
{
    static const char *const names[] = { "KRGB0555", "RGB565",   "ARGB4444", "ARGB1555",
                                         "RGB888",   "KRGB0888", "ARGB8888", "reserved" };
    return names[mode & 7];
}

const char *describe_depth_mode(enum sim_depth_mode mode)
{
    static const char *const names[] = {
        "never", "less", "equal", "less or equal", "greater", "not equal", "greater or equal",
        "always"
    };
    return names[mode];
}

__attribute__((format(printf, 3, 4))) static void add(struct inspect_word *word, const char *name,
                                                      const char *format, ...)
{
    struct inspect_field *field = &word->fields[word->field_count++];
    field->name = name;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(field->value, sizeof field->value, format, arguments);
    va_end(arguments);
}

static void add_flag(struct inspect_word *word, const char *name, bool set)
{
    add(word, name, "%s", set ? "on" : "off");
}

static void decode_pcw(struct inspect_word *word, const struct sim_draw *draw)
{
    static const char *const colors[] = { "packed", "float", "intensity", "intensity, kept" };
    static const char *const clips[] = { "off", "reserved", "inside", "outside" };
    uint32_t pcw = draw->pcw;
    *word = (struct inspect_word){ .name = "PCW", .value = pcw };
    add(word, "List", "%s",
        PCW_LIST(pcw) < SIM_LIST_COUNT ? sim_list_name(PCW_LIST(pcw)) : "reserved");
    add(word, "User clip", "%s", clips[PCW_USER_CLIP(pcw)]);
    if (draw->kind == SIM_DRAW_VOLUME)
        return;
    add(word, "Colours", "%s", colors[PCW_COL_TYPE(pcw)]);
    add(word, "Shading", "%s", PCW_GOURAUD(pcw) ? "Gouraud" : "flat");
    add(word, "Texture", "%s",
        !PCW_TEXTURE(pcw) ? "off"
        : PCW_UV16(pcw)   ? "16-bit UV"
                          : "32-bit UV");
    add_flag(word, "Offset colour", PCW_OFFSET(pcw));
    add(word, "Modifier", "%s",
        !PCW_SHADOW(pcw)  ? "off"
        : PCW_VOLUME(pcw) ? "two volumes"
                          : "cheap shadow");
}

static void decode_isp(struct inspect_word *word, const struct sim_draw *draw)
{
    static const char *const culls[] = { "none", "small", "anticlockwise", "clockwise" };
    static const char *const volumes[] = { "more follow", "last, inside", "last, outside" };
    uint32_t isp = draw->isp, instruction = ISP_VOLUME_INSTRUCTION(isp);
    *word = (struct inspect_word){ .name = "ISP", .value = isp };
    if (draw->kind == SIM_DRAW_VOLUME) {
        add(word, "Volume", "%s", instruction < 3 ? volumes[instruction] : "reserved");
    } else {
        add(word, "Depth test", "%s", describe_depth_mode(ISP_DEPTH_MODE(isp)));
        add_flag(word, "Depth write", !ISP_Z_WRITE_DISABLE(isp));
    }
    add(word, "Culling", "%s", culls[ISP_CULL_MODE(isp)]);
}

static const char *wrap_name(bool clamp, bool flip)
{
    return clamp ? "clamp" : flip ? "mirror" : "repeat";
}

static void decode_tsp(struct inspect_word *word, const char *name, uint32_t tsp, bool textured)
{
    static const char *const factors[] = { "zero",         "one",
                                           "other colour", "1 - other colour",
                                           "source alpha", "1 - source alpha",
                                           "dest. alpha",  "1 - dest. alpha" };
    static const char *const fogs[] = { "table", "vertex", "off", "table, mode 2" };
    static const char *const filters[] = { "point", "bilinear", "trilinear A", "trilinear B" };
    static const char *const modes[] = { "decal", "modulate", "decal alpha", "modulate alpha" };
    *word = (struct inspect_word){ .name = name, .value = tsp };
    add(word, "Source", "%s%s", factors[TSP_SRC_INSTR(tsp)],
        TSP_SRC_SELECT(tsp) ? ", 2nd buffer" : "");
    add(word, "Destination", "%s%s", factors[TSP_DST_INSTR(tsp)],
        TSP_DST_SELECT(tsp) ? ", 2nd buffer" : "");
    add(word, "Fog", "%s", fogs[TSP_FOG_CTRL(tsp)]);
    add_flag(word, "Colour clamp", TSP_COLOR_CLAMP(tsp));
    add_flag(word, "Vertex alpha", TSP_USE_ALPHA(tsp));
    if (!textured)
        return;
    add_flag(word, "Texture alpha", !TSP_IGNORE_TEX_A(tsp));
    add(word, "Size", "%u×%u", 1U << TSP_LOG2_WIDTH(tsp), 1U << TSP_LOG2_HEIGHT(tsp));
    add(word, "Wrap U, V", "%s, %s", wrap_name(TSP_CLAMP_U(tsp), TSP_FLIP_U(tsp)),
        wrap_name(TSP_CLAMP_V(tsp), TSP_FLIP_V(tsp)));
    add(word, "Filter", "%s%s", filters[TSP_FILTER(tsp)],
        TSP_SUPER_SAMPLE(tsp) ? ", supersampled" : "");
    add(word, "Mip bias", "%.2f", (TSP_MIP_D(tsp) ? TSP_MIP_D(tsp) : 4) / 4.0);
    add(word, "Combine", "%s", modes[TSP_ENV(tsp)]);
}

static void decode_tcw(struct inspect_word *word, const char *name, uint32_t tcw)
{
    enum texel_format format = TCW_FORMAT(tcw);
    *word = (struct inspect_word){ .name = name, .value = tcw };
    add(word, "Format", "%s", texel_format_name(format));
    if (texel_is_paletted(format))
        add(word, "Palette bank", "%u", TCW_PAL_SELECT(tcw) >> (format == TEXEL_PAL8 ? 4 : 0));
    else
        add(word, "Order", "%s",
            !TCW_LINEAR(tcw)      ? "twiddled"
            : TCW_STRIDE_SEL(tcw) ? "strided"
                                  : "linear");
    add_flag(word, "VQ", TCW_VQ(tcw));
    add_flag(word, "Mipmaps", TCW_MIP(tcw));
    add(word, "Address", "0x%06X", TCW_ADDRESS(tcw));
}

uint32_t describe_header(const struct sim_draw *draw, struct inspect_word words[INSPECT_MAX_WORDS])
{
    uint32_t count = 0;
    decode_pcw(&words[count++], draw);
    decode_isp(&words[count++], draw);
    if (draw->kind == SIM_DRAW_VOLUME)
        return count;
    for (uint32_t volume = 0; volume <= sim_draw_has_two_volumes(draw); volume++) {
        decode_tsp(&words[count++], volume ? "TSP inside" : "TSP", draw->tsp[volume],
                   PCW_TEXTURE(draw->pcw));
        if (PCW_TEXTURE(draw->pcw))
            decode_tcw(&words[count++], volume ? "TCW inside" : "TCW", draw->tcw[volume]);
    }
    return count;
}
