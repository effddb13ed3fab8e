#include "inspect/dump.h"

#include "inspect/guess.h"
#include "pvr_sim/vram.h"
#include "support/file.h"

#define GRAIN 32U /* as textures are aligned */
#define SHORTEST_GAP                                                            \
    8192U /* a shorter stretch of zeroes may be a transparent part of a picture \
           */

static void find_extents(struct inspect_dump *dump)
{
    static const uint8_t zeroes[GRAIN];
    struct inspect_extent *last = NULL;
    for (uint32_t offset = 0; offset < PVRSIM_VRAM_SIZE; offset += GRAIN) {
        if (!memcmp(dump->vram + offset, zeroes, GRAIN))
            continue;
        if (!last || (offset - last->offset - last->size >= SHORTEST_GAP &&
                      dump->extent_count < INSPECT_DUMP_MAX_EXTENTS)) {
            last = &dump->extents[dump->extent_count++];
            last->offset = offset;
        }
        last->size = offset + GRAIN - last->offset;
    }
}

static struct texel_layout guess_layout(const struct inspect_dump *dump,
                                        const struct inspect_extent *extent)
{
    struct inspect_texture memory = {
        .image = { .memory = dump->vram, .memory_size = PVRSIM_VRAM_SIZE, .wraps = true }
    };
    struct inspect_reading plain = { extent->offset,
                                     inspect_plain_layout(TEXEL_RGB565, extent->size), 0 };
    struct inspect_texture texture = inspect_texture_reread(&memory, &plain);
    struct inspect_guesses guesses = inspect_guess(&texture, extent->size);
    return guesses.count ? guesses.best[0].reading.layout : plain.layout;
}

static bool load(struct inspect_dump *dump, const char *path, struct failure *failure)
{
    size_t size;
    if (!file_read(path, PVRSIM_VRAM_SIZE, &dump->vram, &size, failure))
        return false;
    if (size != PVRSIM_VRAM_SIZE)
        return FAIL(failure, "%s: a VRAM dump has %u bytes, not %zu", path, PVRSIM_VRAM_SIZE, size);
    if (!dump->view32)
        return true;
    uint8_t *ordered = malloc(PVRSIM_VRAM_SIZE);
    if (!ordered)
        return FAIL(failure, "%s: out of memory", path);
    for (uint32_t offset = 0; offset < PVRSIM_VRAM_SIZE; offset += 4)
        memcpy(ordered + sim_to_view64(offset), dump->vram + offset, 4);
    free(dump->vram);
    dump->vram = ordered;
    return true;
}

struct inspect_dump *inspect_dump_open(const char *path, bool view32, struct failure *failure)
{
    struct inspect_dump *dump = calloc(1, sizeof *dump);
    if (!dump) {
        failure_format(failure, "%s: out of memory", path);
        return NULL;
    }
    dump->view32 = view32;
    if (!load(dump, path, failure)) {
        inspect_dump_close(dump);
        return NULL;
    }
    find_extents(dump);
    for (uint32_t i = 0; i < dump->extent_count; i++)
        dump->extents[i].layout = guess_layout(dump, &dump->extents[i]);
    return dump;
}

void inspect_dump_close(struct inspect_dump *dump)
{
    if (dump)
        free(dump->vram);
    free(dump);
}
