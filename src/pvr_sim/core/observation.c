#include "pvr_sim/core/observation.h"

#include "pvr_sim/core/tile.h"
#include "texel/twiddle.h"

#include <sys/mman.h>

/*
 * Texels that one render can watch, counted again for each material. Memory is only touched where
 * texels are fetched. Materials past the limit go unobserved.
 */
#define MAX_MARKS (sizeof(size_t) > 4 ? UINT64_C(1) << 36 : UINT64_C(1) << 28)

struct zeros {
    void *bytes;
    size_t size;
};

struct observation {
    struct sim_observation public;
    ARRAY(struct sim_fetch_set) sets;
    ARRAY(struct sim_draw_result) draws;
    ARRAY(struct sim_marks) marks;
    ARRAY(struct sim_region_work) regions;
    ARRAY(struct sim_work) work; /* room for all that each region could count */

    /* All zeros but for the words that `sets` name, and the bytes while a render runs. */
    struct zeros bytes, words;
};

static void release_zeros(struct zeros *zeros)
{
    if (zeros->bytes)
        munmap(zeros->bytes, zeros->size);
    *zeros = (struct zeros){ 0 };
}

/*
 * Addresses only: a page costs memory once it is written to, and a huge page would cost far more.
 */
static bool reserve_zeros(struct zeros *zeros, size_t needed)
{
    if (needed < zeros->size)
        return true;
    release_zeros(zeros);
    size_t size = needed + needed / 2 + 1;
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (bytes == MAP_FAILED)
        return false;
    madvise(bytes, size, MADV_NOHUGEPAGE);
    *zeros = (struct zeros){ bytes, size };
    return true;
}

struct sim_observation *sim_observation_create(void)
{
    struct observation *self = calloc(1, sizeof *self);
    return self ? &self->public : NULL;
}

void sim_observation_destroy(struct sim_observation *observation)
{
    struct observation *self = (struct observation *)observation;
    if (!self)
        return;
    free(self->sets.items);
    free(self->draws.items);
    free(self->marks.items);
    free(self->regions.items);
    free(self->work.items);
    release_zeros(&self->bytes);
    release_zeros(&self->words);
    free(self);
}

static size_t summaries_for(const struct sim_material *material)
{
    return (sim_flat_texel_count(&material->texture.image.layout) - 1) / SIM_SUMMARY_TEXELS + 1;
}

static size_t bytes_for(const struct sim_material *material)
{
    return summaries_for(material) * (SIM_SUMMARY_TEXELS + 1);
}

static size_t words_for(const struct sim_material *material)
{
    return texel_count(&material->texture.image.layout) / 64 + 2;
}

static void forget_last_render(struct observation *self)
{
    uint64_t *words = self->words.bytes;
    for (size_t i = 0; i < self->sets.count; i++) {
        const struct sim_fetch_set *set = &self->sets.items[i];
        memset(words + (set->texels - words) + set->first_word, 0,
               (set->end_word - set->first_word) * sizeof *words);
    }
    self->sets.count = self->draws.count = self->marks.count = 0;
    self->public = (struct sim_observation){ 0 };
}

static size_t most_draws_in(const struct sim_frame *frame, const struct sim_region *region)
{
    size_t primitives = 0, draws = frame->scene->draws.count;
    for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
        primitives += region->lists[list].count;
    return 1 + (primitives < draws ? primitives : draws);
}

/* Each region has a place of its own to count in, so that threads need not share any. */
static bool make_room_for_work(struct observation *self, struct sim_frame *frame)
{
    size_t room = 0;
    for (size_t i = 0; i < frame->regions.count; i++)
        room += most_draws_in(frame, &frame->regions.items[i]);
    if (!ARRAY_RESERVE(&self->regions, frame->regions.count) || !ARRAY_RESERVE(&self->work, room))
        return false;
    struct sim_work *next = self->work.items;
    for (size_t i = 0; i < frame->regions.count; i++) {
        struct sim_region *region = &frame->regions.items[i];
        region->work = &self->regions.items[i];
        *region->work = (struct sim_region_work){ .tile_x = region->x / SIM_TILE,
                                                  .tile_y = region->y / SIM_TILE,
                                                  .write_out = region->write_out,
                                                  .keep_z = region->keep_z,
                                                  .draws = next,
                                                  .draw_count = 1 };
        for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
            region->work->lists |= (uint32_t)region->lists[list].present << list;
        *next = (struct sim_work){ .draw = SIM_NO_DRAW };
        next += most_draws_in(frame, region);
    }
    return true;
}

bool sim_observation_begin(struct sim_observation *observation, struct sim_frame *frame)
{
    struct observation *self = (struct observation *)observation;
    forget_last_render(self);
    size_t count = frame->materials.count, bytes = 0, words = 0;
    if (!ARRAY_RESERVE(&self->sets, count) || !ARRAY_RESERVE(&self->marks, count) ||
        !ARRAY_RESERVE(&self->draws, frame->scene->draws.count) || !make_room_for_work(self, frame))
        return false;
    while (self->draws.count < frame->scene->draws.count)
        self->draws.items[self->draws.count++] = (struct sim_draw_result){ 0 };

    struct sim_material *materials = frame->materials.items;
    for (size_t i = 0; i < count; i++) {
        if (!ISP_TEXTURE(materials[i].isp) || sim_is_modifier_list(materials[i].list))
            continue;
        if (materials[i].first_draw == SIM_NO_DRAW) {
            observation->textures_without_draw += !frame->junk_expected;
        } else if (bytes + bytes_for(&materials[i]) > MAX_MARKS) {
            observation->unobserved++;
        } else {
            materials[i].marks = &self->marks.items[self->marks.count++];
            bytes += bytes_for(&materials[i]);
            words += words_for(&materials[i]);
        }
    }
    if (!reserve_zeros(&self->bytes, bytes) ||
        !reserve_zeros(&self->words, words * sizeof(uint64_t)))
        return false;

    uint8_t *next = self->bytes.bytes;
    for (size_t i = 0; i < count; i++)
        if (materials[i].marks) {
            *materials[i].marks =
                (struct sim_marks){ .texels = next,
                                    .summaries =
                                        next + summaries_for(&materials[i]) * SIM_SUMMARY_TEXELS };
            next += bytes_for(&materials[i]);
        }
    return true;
}

void sim_observation_add_tile(struct sim_observation *observation, const struct sim_tile *tile)
{
    struct observation *self = (struct observation *)observation;
    observation->background_pixels += tile->tally->background_pixels;
    for (size_t i = 0; i < self->draws.count; i++) {
        struct sim_draw_result *total = &self->draws.items[i];
        const struct sim_draw_result *part = &tile->tally->draws.items[i].result;
        total->culled += part->culled;
        total->shaded += part->shaded;
        total->covers |= part->covers;
        total->beats_background |= part->beats_background;
    }
}

/* One level's marks on their way into a set's bits. */
struct gathering {
    const struct texel_layout *layout;
    uint32_t level, width;
    uint8_t *bytes;
    uint64_t *words;
    struct sim_fetch_set *set;
};

static void add_bits(const struct gathering *gathering, uint32_t x, uint32_t y, uint64_t bits)
{
    uint32_t number = texel_number(gathering->layout, gathering->level, x, y);
    uint32_t word = number / 64, shift = number % 64;
    uint64_t spill = shift ? bits >> (64 - shift) : 0;
    gathering->words[word] |= bits << shift;
    gathering->words[word + 1] |= spill;

    struct sim_fetch_set *set = gathering->set;
    set->first_word = word < set->first_word ? word : set->first_word;
    uint32_t end = word + 1 + (spill != 0);
    set->end_word = end > set->end_word ? end : set->end_word;
    set->levels |= 1U << gathering->level;
}

static uint64_t take_eight(uint8_t *bytes)
{
    uint64_t marks;
    memcpy(&marks, bytes, sizeof marks);
    if (marks)
        memset(bytes, 0, sizeof marks);
    return marks;
}

static uint64_t swap_bits(uint64_t bits, uint64_t lower, uint32_t distance)
{
    uint64_t moved = (bits ^ bits >> distance) & lower;
    return bits ^ moved ^ moved << distance;
}

/* From bit 8x + y to the twiddled order, by exchanging bits of the bit's number. */
static uint64_t twiddle_block(uint64_t bits)
{
    bits = swap_bits(bits, UINT64_C(0x00F000F000F000F0), 4); /* y2 with x0 */
    bits = swap_bits(bits, UINT64_C(0x0C0C0C0C0C0C0C0C), 2); /* y1 with x0 */
    return swap_bits(bits, UINT64_C(0x0000FF000000FF00), 8); /* y2 with x1 */
}

/* Eight rows, from a multiple of eight. */
static void gather_band(const struct gathering *gathering, uint32_t first_x, uint32_t end_x,
                        uint32_t y)
{
    for (uint32_t x = first_x; x < end_x; x += 8) {
        uint64_t block = 0;
        for (uint32_t row = 0; row < 8; row++)
            block |= take_eight(gathering->bytes + (y + row) * gathering->width + x) << row;
        if (block && !gathering->layout->linear)
            add_bits(gathering, x, y, twiddle_block(block));
        for (uint32_t row = 0; block && gathering->layout->linear && row < 8; row++) {
            uint64_t in_row = block >> row & UINT64_C(0x0101010101010101);
            if (in_row)
                add_bits(gathering, x, y + row, in_row * UINT64_C(0x0102040810204080) >> 56);
        }
    }
}

static void gather_level(const struct gathering *gathering, uint8_t *summaries)
{
    uint32_t width = gathering->width,
             texels = width * texel_level_height(gathering->layout, gathering->level);
    if (width < 8) {
        for (uint32_t i = 0; i < texels; i++)
            if (gathering->bytes[i])
                add_bits(gathering, i % width, i / width, 1);
        memset(gathering->bytes, 0, texels);
        return;
    }
    const uint8_t *end = summaries + texels / SIM_SUMMARY_TEXELS;
    uint32_t across = width < SIM_SUMMARY_TEXELS ? width : SIM_SUMMARY_TEXELS;
    for (uint8_t *marked = summaries; (marked = memchr(marked, 1, (size_t)(end - marked)));) {
        uint32_t first = (uint32_t)(marked - summaries) * SIM_SUMMARY_TEXELS;
        uint32_t x = first % width, y = first / width & ~7U;
        gather_band(gathering, x, x + across, y);
        for (uint32_t row = 0; row < 8; row++)
            summaries[((y + row) * width + x) / SIM_SUMMARY_TEXELS] = 0;
    }
}

static void gather_marks(const struct sim_material *material, uint64_t *words,
                         struct sim_fetch_set *set)
{
    const struct texel_layout *layout = &material->texture.image.layout;
    const struct sim_marks *marks = material->marks;
    size_t last_summary = summaries_for(material) - 1;
    for (uint32_t level = 0; level < texel_level_count(layout); level++) {
        uint32_t start = sim_level_start(layout, level);
        gather_level(&(struct gathering){ layout, level, texel_level_width(layout, level),
                                          marks->texels + start, words, set },
                     marks->summaries + start / SIM_SUMMARY_TEXELS);
    }
    marks->summaries[last_summary] = 0; /* the smallest levels share it */
}

void sim_observation_end(struct sim_observation *observation, struct sim_frame *frame)
{
    struct observation *self = (struct observation *)observation;
    uint64_t *words = self->words.bytes;
    for (size_t i = 0; i < frame->materials.count; i++) {
        struct sim_material *material = &frame->materials.items[i];
        if (material->marks && memchr(material->marks->summaries, 1, summaries_for(material))) {
            struct sim_fetch_set *set = &self->sets.items[self->sets.count++];
            *set = (struct sim_fetch_set){
                .group = material->group,
                .first_draw = material->first_draw,
                .list = material->list,
                .isp = material->isp,
                .tsp = material->tsp,
                .tcw = material->tcw,
                .texture = material->texture,
                .texels = words,
                .first_word = UINT32_MAX,
                .wrapped_u = material->marks->wrapped_u,
                .wrapped_v = material->marks->wrapped_v,
            };
            gather_marks(material, words, set);
            words += words_for(material);
        }
        material->marks = NULL;
    }
    observation->sets = self->sets.items;
    observation->set_count = (uint32_t)self->sets.count;
    observation->regions = self->regions.items;
    observation->region_count = (uint32_t)frame->regions.count;
    observation->draws = self->draws.items;
    observation->draw_count = (uint32_t)self->draws.count;
}
