#include "pvr_sim/core/observation.h"

#include "pvr_sim/core/tile.h"
#include "pvr_sim/reference/isp.h"
#include "texel/twiddle.h"

/*
 * Texels that one render can watch, counted again for each material. Memory is only touched where
 * texels are fetched. Materials past the limit go unobserved.
 */
#define MAX_MARKS (1U << 29)

struct observation {
    struct sim_observation public;
    ARRAY(struct sim_fetch_set) sets;
    ARRAY(struct sim_draw_result) draws;
    ARRAY(struct sim_marks) marks;

    /* All zeros but for the words that `sets` name, and the bytes while a render runs. */
    uint8_t *bytes;
    uint64_t *words;
    size_t byte_capacity, word_capacity;
};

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
    free(self->bytes);
    free(self->words);
    free(self);
}

void sim_mark_wraps(struct sim_marks *marks, bool u, bool v)
{
    if (u && !marks->wrapped_u)
        marks->wrapped_u = true;
    if (v && !marks->wrapped_v)
        marks->wrapped_v = true;
}

static size_t stretches_for(const struct sim_material *material)
{
    return (sim_flat_texel_count(&material->texture.image.layout) - 1) / SIM_STRETCH_TEXELS + 1;
}

static size_t bytes_for(const struct sim_material *material)
{
    return stretches_for(material) * (SIM_STRETCH_TEXELS + 1);
}

static size_t words_for(const struct sim_material *material)
{
    return texel_count(&material->texture.image.layout) / 64 + 2;
}

static void *replace_zeroed(void *block, size_t *capacity, size_t needed, size_t item_size)
{
    if (block && needed <= *capacity)
        return block;
    free(block);
    *capacity = needed + needed / 2 + 1;
    return calloc(*capacity, item_size);
}

static void forget_last_render(struct observation *self)
{
    for (size_t i = 0; i < self->sets.count; i++) {
        const struct sim_fetch_set *set = &self->sets.items[i];
        memset(self->words + (set->texels - self->words) + set->first_word, 0,
               (set->end_word - set->first_word) * sizeof *self->words);
    }
    self->sets.count = self->draws.count = self->marks.count = 0;
    self->public = (struct sim_observation){ 0 };
}

bool sim_observation_begin(struct sim_observation *observation, struct sim_frame *frame)
{
    struct observation *self = (struct observation *)observation;
    forget_last_render(self);
    size_t count = frame->materials.count, bytes = 0, words = 0;
    if (!ARRAY_RESERVE(&self->sets, count) || !ARRAY_RESERVE(&self->marks, count) ||
        !ARRAY_RESERVE(&self->draws, frame->scene->draws.count))
        return false;
    while (self->draws.count < frame->scene->draws.count)
        self->draws.items[self->draws.count++] = (struct sim_draw_result){ 0 };

    struct sim_material *materials = frame->materials.items;
    for (size_t i = 0; i < count; i++)
        if (ISP_TEXTURE(materials[i].isp) && materials[i].first_draw != SIM_NO_DRAW &&
            bytes + bytes_for(&materials[i]) <= MAX_MARKS) {
            materials[i].marks = &self->marks.items[self->marks.count++];
            bytes += bytes_for(&materials[i]);
            words += words_for(&materials[i]);
        }
    self->bytes = replace_zeroed(self->bytes, &self->byte_capacity, bytes, sizeof *self->bytes);
    self->words = replace_zeroed(self->words, &self->word_capacity, words, sizeof *self->words);
    if (!self->bytes || !self->words)
        return false;

    uint8_t *next = self->bytes;
    for (size_t i = 0; i < count; i++)
        if (materials[i].marks) {
            *materials[i].marks =
                (struct sim_marks){ .texels = next,
                                    .stretches =
                                        next + stretches_for(&materials[i]) * SIM_STRETCH_TEXELS };
            next += bytes_for(&materials[i]);
        }
    return true;
}

/* Depth is linear along a row, so one of its ends is the nearest. */
static bool beats_depth(const struct sim_footprint *footprint, int32_t depth)
{
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++) {
        uint32_t bits = footprint->covered.rows[row];
        if (bits && (sim_depth_key(&footprint->depth, (uint32_t)__builtin_ctz(bits), row) > depth ||
                     sim_depth_key(&footprint->depth, texel_log2(bits), row) > depth))
            return true;
    }
    return false;
}

void sim_observe_footprint(struct sim_tile *tile, const struct sim_footprint *footprint)
{
    const struct sim_primitive *primitive = sim_frame_primitive(tile->frame, footprint->primitive);
    if (primitive->draw == SIM_NO_DRAW)
        return;
    struct sim_draw_result *result = &tile->draw_results.items[primitive->draw];
    uint32_t here = (tile->region->y * SIM_GRID_WIDTH + tile->region->x) / SIM_TILE;
    result->culled += footprint->culled && primitive->first_tile == here;
    if (footprint->columns && !result->beats_background) {
        result->covers = true;
        result->beats_background = beats_depth(footprint, tile->frame->background_depth);
    }
}

static uint32_t pixels_in_clip(const struct sim_tile *tile, const struct sim_run *run)
{
    uint32_t x_clip = SIM_REGISTER(tile->frame, FB_X_CLIP),
             y_clip = SIM_REGISTER(tile->frame, FB_Y_CLIP);
    uint32_t halved = SIM_FIELD(SIM_REGISTER(tile->frame, SCALER_CTL), 16, 1);
    uint32_t y = tile->region->y + run->row;
    int32_t x = (int32_t)tile->region->x + run->column;
    if (!tile->region->write_out || y < SIM_FIELD(y_clip, 0, 10) || y > SIM_FIELD(y_clip, 16, 10))
        return 0;
    int32_t first = sim_max(x, (int32_t)(SIM_FIELD(x_clip, 0, 11) << halved));
    int32_t end = sim_min(x + run->length, (int32_t)((SIM_FIELD(x_clip, 16, 11) + 1) << halved));
    return (uint32_t)sim_max(end - first, 0);
}

void sim_observe_runs(struct sim_tile *tile)
{
    for (const struct sim_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        uint32_t draw = sim_frame_primitive(tile->frame, run->side / 2)->draw;
        if (draw != SIM_NO_DRAW)
            tile->draw_results.items[draw].shaded += run->length;
        else if (run->side / 2 == tile->frame->background && !tile->shaded_any)
            tile->background_pixels += pixels_in_clip(tile, run);
    }
}

void sim_observe_copy(struct sim_tile *tile, const struct sim_footprint *footprint)
{
    uint32_t draw = sim_frame_primitive(tile->frame, footprint->primitive)->draw;
    for (uint32_t row = footprint->first_row; draw != SIM_NO_DRAW && row < footprint->end_row;
         row++)
        tile->draw_results.items[draw].shaded +=
            (uint32_t)__builtin_popcount(footprint->covered.rows[row]);
}

void sim_observation_add_tile(struct sim_observation *observation, const struct sim_tile *tile)
{
    struct observation *self = (struct observation *)observation;
    observation->background_pixels += tile->background_pixels;
    for (size_t i = 0; i < self->draws.count; i++) {
        struct sim_draw_result *total = &self->draws.items[i];
        const struct sim_draw_result *part = &tile->draw_results.items[i];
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

static void gather_level(const struct gathering *gathering, uint8_t *stretches)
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
    const uint8_t *end = stretches + texels / SIM_STRETCH_TEXELS;
    uint32_t across = width < SIM_STRETCH_TEXELS ? width : SIM_STRETCH_TEXELS;
    for (uint8_t *marked = stretches; (marked = memchr(marked, 1, (size_t)(end - marked)));) {
        uint32_t first = (uint32_t)(marked - stretches) * SIM_STRETCH_TEXELS;
        uint32_t x = first % width, y = first / width & ~7U;
        gather_band(gathering, x, x + across, y);
        for (uint32_t row = 0; row < 8; row++)
            stretches[((y + row) * width + x) / SIM_STRETCH_TEXELS] = 0;
    }
}

static void gather_marks(const struct sim_material *material, uint64_t *words,
                         struct sim_fetch_set *set)
{
    const struct texel_layout *layout = &material->texture.image.layout;
    const struct sim_marks *marks = material->marks;
    size_t last_stretch = stretches_for(material) - 1;
    for (uint32_t level = 0; level < texel_level_count(layout); level++) {
        uint32_t start = sim_level_start(layout, level);
        gather_level(&(struct gathering){ layout, level, texel_level_width(layout, level),
                                          marks->texels + start, words, set },
                     marks->stretches + start / SIM_STRETCH_TEXELS);
    }
    marks->stretches[last_stretch] = 0; /* the smallest levels share it */
}

void sim_observation_end(struct sim_observation *observation, struct sim_frame *frame)
{
    struct observation *self = (struct observation *)observation;
    uint64_t *words = self->words;
    for (size_t i = 0; i < frame->materials.count; i++) {
        struct sim_material *material = &frame->materials.items[i];
        if (material->marks && memchr(material->marks->stretches, 1, stretches_for(material))) {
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
    observation->draws = self->draws.items;
    observation->draw_count = (uint32_t)self->draws.count;
}
