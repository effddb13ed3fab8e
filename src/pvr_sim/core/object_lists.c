/*
 * Follows an object list through VRAM, as the console does for every tile. Here it is only for
 * lists that were built by hand, changed after the TA wrote them, or taken from a dump.
 */
#include "pvr_sim/core/frame.h"

/* For one render: 1 for each word read, and TRIANGLE_COST for each primitive in each tile. */
#define MAX_WALK_COST (1U << 23)
#define TRIANGLE_COST 4U

/* `triangles` has bit n for triangle n. */
static bool take_piece(struct sim_frame *frame, enum sim_list list, uint32_t entry,
                       uint32_t triangles)
{
    __typeof__(frame->pieces.items->key) key = { entry, list };
    struct sim_found_piece *piece = TABLE_ADD(&frame->pieces, &key);
    if (!piece)
        return false;
    if (!piece->triangles)
        frame->walk_cost += sim_piece_words(frame, entry, SIM_MAX_PIECE_VERTICES / 2);
    piece->triangles |= triangles;
    for (; triangles; triangles &= triangles - 1) {
        frame->walk_cost += TRIANGLE_COST;
        uint32_t number = (uint32_t)(piece - frame->pieces.items);
        if (!ARRAY_PUSH(&frame->walked, 8 * number + (uint32_t)__builtin_ctz(triangles)))
            return false;
    }
    return true;
}

/* Parameters that run past the end of VRAM draw nothing. */
static bool lies_in_vram(const struct sim_frame *frame, uint32_t offset, uint32_t words)
{
    return sim_piece_address(frame, offset + words) <= PVRSIM_VRAM_SIZE;
}

static bool take_strip(struct sim_frame *frame, enum sim_list list, uint32_t entry)
{
    uint32_t triangles = 0;
    for (uint32_t n = 0; n < SIM_MAX_STRIP_TRIANGLES; n++)
        if (entry & sim_triangle_bit(n) &&
            lies_in_vram(frame, ENTRY_OFFSET(entry), sim_piece_words(frame, entry, n + 3)))
            triangles |= 1U << n;
    return !triangles || take_piece(frame, list, entry & ~SIM_MASK(ENTRY_MASK), triangles);
}

static bool take_array(struct sim_frame *frame, enum sim_list list, uint32_t entry)
{
    uint32_t words = sim_piece_words(frame, entry, ENTRY_TYPE(entry) == SIM_ENTRY_QUADS ? 4 : 3);
    uint32_t format = entry & ~(SIM_MASK(ENTRY_COUNT) | SIM_MASK(ENTRY_OFFSET));
    for (uint32_t i = 0, offset = ENTRY_OFFSET(entry);
         i <= ENTRY_COUNT(entry) && lies_in_vram(frame, offset, words); i++, offset += words)
        if (!take_piece(frame, list, format | offset, 1))
            return false;
    return true;
}

static bool take_entry(struct sim_frame *frame, enum sim_list list, uint32_t entry)
{
    if (!ENTRY_NOT_STRIP(entry))
        return !ENTRY_MASK(entry) || take_strip(frame, list, entry);
    return ENTRY_TYPE(entry) == SIM_ENTRY_RESERVED || take_array(frame, list, entry);
}

enum walk {
    WALK_ENDED,
    WALK_ENDLESS,
    WALK_NO_MEMORY
};

static enum walk walk(struct sim_frame *frame, const pvrsim_device *device, enum sim_list list,
                      uint32_t address, uint32_t *entries)
{
    /* Brent's cycle detection: a link target is remembered at each power of two. */
    uint32_t remembered = address, links = 0;
    while (address < PVRSIM_VRAM_SIZE && frame->walk_cost++ < MAX_WALK_COST) {
        uint32_t entry = sim_read_word(device, address);
        address += 4;
        if (ENTRY_TYPE(entry) != SIM_ENTRY_LINK) {
            ++*entries;
            if (!take_entry(frame, list, entry))
                return WALK_NO_MEMORY;
            continue;
        }
        if (ENTRY_END_OF_LIST(entry))
            return WALK_ENDED;
        address = entry & SIM_MASK(ENTRY_NEXT_BLOCK);
        if (address == remembered)
            break;
        links++;
        if (!(links & (links - 1)))
            remembered = address;
    }
    return WALK_ENDLESS;
}

bool sim_walk_object_list(struct sim_frame *frame, pvrsim_device *device, enum sim_list list,
                          uint32_t address, uint32_t *entries)
{
    if (frame->walk_cost > MAX_WALK_COST)
        return true;
    size_t first = frame->walked.count;
    enum walk outcome = walk(frame, device, list, address, entries);
    if (outcome == WALK_ENDLESS) {
        if (!frame->junk_expected)
            sim_frame_raise(frame, device, SIM_FAULT_BAD_OBJECT_LIST, SIM_NO_DRAW, address);
        frame->walked.count = first;
        *entries = 0;
    }
    return outcome != WALK_NO_MEMORY;
}
