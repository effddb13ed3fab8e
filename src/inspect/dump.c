#include "inspect/dump.h"

#include "judge/search.h"
#include "pvr_sim/vram.h"
#include "support/file.h"

#include <stdlib.h>

#define GRAIN 32U /* as textures are aligned */

/* Fewer zeroes than this may be a transparent part of a picture. */
#define SHORTEST_GAP 8192U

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
    struct texel_image image = {
        .memory = dump->vram, .memory_size = PVRSIM_VRAM_SIZE, .wraps = true, .base = extent->offset
    };
    struct judge_guesses guesses = judge_search(&image, extent->size, 0);
    return guesses.count ? guesses.best[0].image.layout
                         : inspect_plain_layout(TEXEL_RGB565, extent->size);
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
