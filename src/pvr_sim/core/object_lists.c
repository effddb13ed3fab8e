/* Primitives that the TA did not bin: the background, and lists built by hand or dumped from VRAM.
 */
#include "pvr_sim/core/frame.h"

/* For one render, counting a piece again for each tile that it is in. */
#define MAX_WORDS_WALKED (1U << 23)

/* A tag's fields, which an object list entry has too. */
struct piece {
    uint32_t offset, skip;
    bool shadow, quad;
    uint32_t vertices;
};

static uint32_t piece_words(const struct sim_frame *frame, const struct piece *piece)
{
    bool two_sets = piece->shadow && !frame->cheap_shadow;
    return (two_sets ? 5 : 3) + piece->vertices * (3 + piece->skip * (two_sets ? 2 : 1));
}

static uint32_t piece_address(const pvrsim_device *device, const struct piece *piece)
{
    return (SIM_REGISTER(device, PARAM_BASE) & 0xF00000) + 4 * piece->offset;
}

/* Appends the piece's words, and a primitive for each triangle n with bit n set in `triangles`. */
static bool append_piece(struct sim_frame *frame, const pvrsim_device *device, enum sim_list list,
                         const struct piece *piece, uint32_t triangles)
{
    struct sim_scene *scene = frame->scene;
    uint32_t start = (uint32_t)scene->parameters.count;
    uint32_t words = piece_words(frame, piece);
    if (!ARRAY_RESERVE(&scene->parameters, start + words + SIM_PARAMETER_SLACK))
        return false;
    uint32_t *copy = scene->parameters.items + start;
    for (uint32_t i = 0; i < words; i++)
        copy[i] = sim_read_word(device, piece_address(device, piece) + 4 * i);
    memset(copy + words, 0, sizeof *copy * SIM_PARAMETER_SLACK);
    scene->parameters.count += words;
    frame->words_walked += words;

    for (; triangles; triangles &= triangles - 1) {
        struct sim_primitive primitive = {
            .parameters = start,
            .tag = (piece->offset << 3 | (uint32_t)__builtin_ctz(triangles)) & 0xFFFFFF,
            .draw = SIM_NO_DRAW,
            .skip = (uint8_t)piece->skip,
            .shadow = piece->shadow,
            .quad = piece->quad,
            .list = (uint8_t)list,
        };
        if (!ARRAY_PUSH(&scene->primitives, primitive))
            return false;
    }
    return true;
}

bool sim_read_background(struct sim_frame *frame, pvrsim_device *device)
{
    uint32_t tag = SIM_REGISTER(device, ISP_BACKGND_T);
    struct piece piece = { .offset = SIM_FIELD(tag, 3, 21),
                           .skip = SIM_FIELD(tag, 24, 3),
                           .shadow = SIM_FIELD(tag, 27, 1),
                           .vertices = (tag & 7) + 3 };
    frame->background = (uint32_t)frame->scene->primitives.count;
    return append_piece(frame, device, SIM_LIST_OPAQUE, &piece, 1U << (tag & 7));
}

static bool take_entry(struct sim_frame *frame, const pvrsim_device *device, enum sim_list list,
                       uint32_t entry)
{
    bool strip = !(entry >> 31);
    struct piece piece = { .offset = SIM_FIELD(entry, 0, 21),
                           .skip = SIM_FIELD(entry, 21, 3),
                           .shadow = SIM_FIELD(entry, 24, 1),
                           .quad = entry >> 29 == 5 };
    uint32_t triangles = !strip;
    for (uint32_t n = 0; strip && n < 6; n++)
        triangles |= SIM_FIELD(entry, 30 - n, 1) << n;
    if (!triangles)
        return true;
    piece.vertices = piece.quad ? 4 : 34 - (uint32_t)__builtin_clz(triangles);

    uint32_t words = piece_words(frame, &piece);
    for (uint32_t members = strip ? 1 : SIM_FIELD(entry, 25, 4) + 1; members > 0; members--) {
        if (piece_address(device, &piece) + 4 * words > PVRSIM_VRAM_SIZE)
            break;
        if (!append_piece(frame, device, list, &piece, triangles))
            return false;
        piece.offset += words;
    }
    return true;
}

enum walk {
    WALK_ENDED,
    WALK_ENDLESS,
    WALK_NO_MEMORY
};

static enum walk walk(struct sim_frame *frame, const pvrsim_device *device, enum sim_list list,
                      uint32_t address)
{
    /* Brent's cycle detection: a link target is remembered at each power of two. */
    uint32_t remembered = address, links = 0;
    while (address < PVRSIM_VRAM_SIZE && frame->words_walked++ < MAX_WORDS_WALKED) {
        uint32_t entry = sim_read_word(device, address);
        address += 4;
        if (entry >> 28 == 15)
            return WALK_ENDED;
        if (entry >> 28 == 14) {
            address = entry & 0xFFFFFC;
            if (address == remembered)
                break;
            links++;
            if (!(links & (links - 1)))
                remembered = address;
        } else if (entry >> 29 != 6 && !take_entry(frame, device, list, entry)) {
            return WALK_NO_MEMORY;
        }
    }
    return WALK_ENDLESS;
}

bool sim_walk_object_list(struct sim_frame *frame, pvrsim_device *device, enum sim_list list,
                          uint32_t address)
{
    if (frame->words_walked >= MAX_WORDS_WALKED)
        return true;
    struct sim_scene *scene = frame->scene;
    uint32_t first = (uint32_t)scene->primitives.count;
    enum walk outcome = walk(frame, device, list, address);
    if (outcome == WALK_ENDLESS) {
        sim_frame_raise(frame, device, SIM_FAULT_BAD_OBJECT_LIST, SIM_NO_DRAW, address);
        scene->primitives.count = first;
    }
    for (uint32_t i = first; i < scene->primitives.count; i++)
        if (!ARRAY_PUSH(&frame->walked, i))
            return false;
    return outcome != WALK_NO_MEMORY;
}
