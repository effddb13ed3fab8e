#include "pvr_sim/core/observation.h"

#include "pvr_sim/core/tile.h"
#include "texel/twiddle.h"

#include <sys/mman.h>

/*
 * Texels that one render can watch, counted again for each material. Memory is only touched where
 * texels are fetched. Materials past the limit go unobserved.
 */
#define MAX_MARKS (sizeof(size_t) > 4 ? UINT64_C(1) << 36 : UINT64_C(1) << 28)

/* A summary costs a sample about as much as searching this many bytes for marks. */
#define DENSE_TEXELS_PER_SAMPLE 16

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
        if (!ISP_TEXTURE(materials[i].isp) || sim_is_modifier_list(materials[i].list) ||
            materials[i].first_draw == SIM_NO_DRAW)
            continue;
        if (bytes + bytes_for(&materials[i]) > MAX_MARKS) {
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
    for (size_t i = 0; i < count; i++) {
        if (!materials[i].marks)
            continue;
        size_t texels = summaries_for(&materials[i]) * SIM_SUMMARY_TEXELS;
        *materials[i].marks =
            (struct sim_marks){ .texels = next,
                                .summaries = next + texels,
                                .until_dense = (int32_t)(texels / DENSE_TEXELS_PER_SAMPLE) };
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
    uint8_t *bytes;
    uint32_t width, height;
    uint32_t first_number, log2_square; /* of a twiddled level */
    const struct texel_layout *layout;
    uint64_t *words;
    uint32_t first_word, end_word;
};

static inline void add_bits(struct gathering *gathering, uint32_t number, uint64_t bits)
{
    uint32_t word = number / 64, shift = number % 64;
    uint64_t spill = shift ? bits >> (64 - shift) : 0;
    gathering->words[word] |= bits << shift;
    if (spill)
        gathering->words[word + 1] |= spill;
    uint32_t end = word + 1 + (spill != 0);
    gathering->first_word = word < gathering->first_word ? word : gathering->first_word;
    gathering->end_word = end > gathering->end_word ? end : gathering->end_word;
}

static inline uint32_t twiddled_number(const struct gathering *gathering, uint32_t x, uint32_t y)
{
    return gathering->first_number + texel_twiddle(x, y, gathering->log2_square);
}

/* Bit 8x + y is the mark at (x, y) of a square of eight. It leaves the bytes zero. */
static inline uint64_t take_block(uint8_t *bytes, size_t width)
{
    uint64_t block = 0, marks;
#pragma GCC unroll 8
    for (size_t row = 0; row < 8; row++) {
        memcpy(&marks, bytes + row * width, sizeof marks);
        block |= marks << row;
    }
    if (!block)
        return 0;
#pragma GCC unroll 8
    for (size_t row = 0; row < 8; row++)
        memset(bytes + row * width, 0, sizeof marks);
    return block;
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

static void gather_linear_block(struct gathering *gathering, uint64_t block, uint32_t x, uint32_t y)
{
    for (uint32_t row = 0; row < 8; row++) {
        uint64_t in_row = block >> row & UINT64_C(0x0101010101010101);
        if (in_row)
            add_bits(gathering, (y + row) * gathering->layout->pitch + x,
                     in_row * UINT64_C(0x0102040810204080) >> 56);
    }
}

/* Eight rows, from a multiple of eight. */
static inline void gather_band(struct gathering *gathering, uint32_t first_x, uint32_t end_x,
                               uint32_t y)
{
    size_t width = gathering->width;
    uint8_t *band = gathering->bytes + y * width;
    bool linear = gathering->layout->linear;
    for (uint32_t x = first_x; x < end_x; x += 8) {
        uint64_t block = take_block(band + x, width);
        if (block && linear)
            gather_linear_block(gathering, block, x, y);
        else if (block)
            add_bits(gathering, twiddled_number(gathering, x, y),
                     block == UINT64_MAX ? block : twiddle_block(block));
    }
}

static inline void gather_level(struct gathering *gathering, uint8_t *summaries, bool dense)
{
    uint32_t width = gathering->width, texels = width * gathering->height;
    if (width < 8) {
        for (uint32_t i = 0; i < texels; i++)
            if (gathering->bytes[i])
                add_bits(gathering, twiddled_number(gathering, i % width, i / width), 1);
        memset(gathering->bytes, 0, texels);
        return;
    }
    if (dense) {
        for (uint32_t y = 0; y < gathering->height; y += 8)
            gather_band(gathering, 0, width, y);
        memset(summaries, 0, texels / SIM_SUMMARY_TEXELS);
        return;
    }
    const uint8_t *end = summaries + texels / SIM_SUMMARY_TEXELS;
    uint32_t across = width < SIM_SUMMARY_TEXELS ? width : SIM_SUMMARY_TEXELS;
    for (uint8_t *marked = summaries; (marked = memchr(marked, 1, (size_t)(end - marked)));) {
        uint32_t first = (uint32_t)(marked - summaries) * SIM_SUMMARY_TEXELS;
        uint32_t x = first & (width - 1), y = first >> texel_log2(width) & ~7U;
        gather_band(gathering, x, x + across, y);
        for (uint32_t row = 0; row < 8; row += SIM_SUMMARY_TEXELS / across)
            summaries[((y + row) * width + x) / SIM_SUMMARY_TEXELS] = 0;
    }
}

static void gather_marks(const struct sim_material *material, uint64_t *words,
                         struct sim_fetch_set *set)
{
    const struct texel_layout *layout = &material->texture.image.layout;
    const struct sim_marks *marks = material->marks;
    uint32_t log2_shorter =
        layout->log2_width < layout->log2_height ? layout->log2_width : layout->log2_height;
    size_t summary_count = summaries_for(material);
    bool dense = sim_marks_are_dense(marks);
    for (uint32_t level = 0; level < texel_level_count(layout); level++) {
        uint32_t start = sim_level_start(layout, level);
        struct gathering gathering = {
            .bytes = marks->texels + start,
            .width = texel_level_width(layout, level),
            .height = texel_level_height(layout, level),
            .first_number = layout->mipmapped ? texel_level_first(log2_shorter - level) : 0,
            .log2_square = log2_shorter - level,
            .layout = layout,
            .words = words,
            .first_word = set->first_word,
        };
        gather_level(&gathering, marks->summaries + start / SIM_SUMMARY_TEXELS, dense);
        set->levels |= (uint32_t)(gathering.end_word != 0) << level;
        set->first_word = gathering.first_word;
        set->end_word = gathering.end_word > set->end_word ? gathering.end_word : set->end_word;
    }
    marks->summaries[summary_count - 1] = 0; /* the smallest levels share it */
}

static bool has_marks(const struct sim_material *material)
{
    const struct sim_marks *marks = material->marks;
    return marks &&
           (sim_marks_are_dense(marks) || memchr(marks->summaries, 1, summaries_for(material)));
}

/* Member by member, since a literal of this size is first cleared, and there may be thousands. */
static void fill_set(struct sim_fetch_set *set, const struct sim_material *material,
                     uint64_t *words)
{
    set->group = material->group;
    set->first_draw = material->first_draw;
    set->list = material->list;
    set->isp = material->isp;
    set->tsp = material->tsp;
    set->tcw = material->tcw;
    set->over_lists = material->over_lists;
    set->texture = material->texture;
    set->texels = words;
    set->first_word = UINT32_MAX;
    set->end_word = set->levels = 0;
    set->wrapped_u = material->marks->wrapped_u;
    set->wrapped_v = material->marks->wrapped_v;
    gather_marks(material, words, set);
}

void sim_observation_end(struct sim_observation *observation, struct sim_frame *frame)
{
    struct observation *self = (struct observation *)observation;
    uint64_t *words = self->words.bytes;
    for (size_t i = 0; i < frame->materials.count; i++) {
        struct sim_material *material = &frame->materials.items[i];
        if (has_marks(material)) {
            fill_set(&self->sets.items[self->sets.count++], material, words);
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
