#include "check/sample.h"

#include "texel/twiddle.h"

/* A scan of fewer words than this costs about as much as recognising them. */
#define LEAST_KEPT_WORDS 4U
#define MAX_KNOWN_VALUES 16384U

/* A bitmap of texels, and the address of its texel 0. */
struct texels {
    const uint64_t *bits;
    uint32_t first_word, end_word;
    uint32_t offset;
};

/* The list has room. */
static void add_cells(span_list *list, uint32_t index, uint64_t cells)
{
    if (!cells)
        return;
    if (list->count && list->items[list->count - 1].index == index)
        list->items[list->count - 1].cells |= cells;
    else
        list->items[list->count++] = (struct cell_span){ index, cells };
}

static bool list_cells(span_list *list, struct texels texels, uint32_t log2_per_cell)
{
    if (!ARRAY_RESERVE(list, texels.end_word - texels.first_word + 2))
        return false;
    for (uint32_t word = texels.first_word; word < texels.end_word; word++) {
        uint64_t cells = texels.bits[word];
        if (!cells)
            continue;
        if (cells == UINT64_MAX)
            cells >>= 64 - (64 >> log2_per_cell);
        else
            for (uint32_t i = 0; i < log2_per_cell; i++)
                cells = bits_halve(cells);
        uint32_t first = texels.offset / 2 + (64 * word >> log2_per_cell), shift = first % 64;
        add_cells(list, first / 64 % (VRAM_CELLS / 64), cells << shift);
        if (shift)
            add_cells(list, (first / 64 + 1) % (VRAM_CELLS / 64), cells >> (64 - shift));
    }
    return true;
}

static struct texels fetched_texels(const struct sample *sample)
{
    const struct sim_fetch_set *set = sample->set;
    return (struct texels){ set->texels, set->first_word, set->end_word, 2 * sample->data_cell };
}

static struct texels codebook_texels(const struct sample *sample)
{
    uint32_t words = 256 * texel_per_code(sample->layout->format) / 64;
    return (struct texels){ sample->code_texels, 0, words, sample->base };
}

static void follow_indices(struct sample *sample)
{
    struct texels texels = fetched_texels(sample);
    uint32_t per_code = texel_per_code(sample->layout->format), per_word = 64 / per_code;
    uint16_t masks[256] = { 0 };
    for (uint32_t word = texels.first_word; word < texels.end_word; word++) {
        uint32_t at = texels.offset + word * per_word;
        for (uint64_t bits = texels.bits[word]; bits; bits >>= per_code, at++)
            masks[sample->memory->vram[at % PVRSIM_VRAM_SIZE]] |= bits & ((1U << per_code) - 1);
    }
    memset(sample->code_texels, 0, sizeof sample->code_texels);
    for (uint32_t code = 0; code < 256; code++)
        sample->code_texels[code / per_word] |= (uint64_t)masks[code] << code % per_word * per_code;
}

static inline uint32_t value_at(const uint8_t *bytes, uint32_t texel, uint32_t bits)
{
    return bits == 16  ? bytes[2 * texel + 1]
           : bits == 8 ? bytes[texel]
                       : bytes[texel / 2] >> texel % 2 * 4 & 15;
}

/* Inlined for each depth. */
static inline __attribute__((always_inline)) void scan(const uint8_t *vram, struct texels texels,
                                                       uint32_t bits, bool *values)
{
    for (uint32_t word = texels.first_word; word < texels.end_word; word++) {
        uint32_t at = texels.offset + 8 * bits * word;
        if (at + 8 * bits > PVRSIM_VRAM_SIZE) {
            uint8_t wrapped[128];
            for (uint32_t i = 0; texels.bits[word] && i < 8 * bits; i++)
                wrapped[i] = vram[(at + i) % PVRSIM_VRAM_SIZE];
            FOR_EACH_BIT (texel, texels.bits[word]) {
                values[value_at(wrapped, texel, bits)] = true;
            }
        } else if (texels.bits[word] == UINT64_MAX) {
            for (uint32_t texel = 0; texel < 64; texel++)
                values[value_at(vram + at, texel, bits)] = true;
        } else {
            FOR_EACH_BIT (texel, texels.bits[word]) {
                values[value_at(vram + at, texel, bits)] = true;
            }
        }
    }
}

static void scan_values(struct sample *sample)
{
    bool seen[256] = { 0 };
    struct texels texels = sample->layout->vq ? codebook_texels(sample) : fetched_texels(sample);
    if (sample->layout->format == TEXEL_PAL4)
        scan(sample->memory->vram, texels, 4, seen);
    else if (sample->layout->format == TEXEL_PAL8)
        scan(sample->memory->vram, texels, 8, seen);
    else
        scan(sample->memory->vram, texels, 16, seen);

    memset(sample->values, 0, sizeof sample->values);
    for (uint32_t value = 0; value < 256; value += 8) {
        uint64_t eight;
        memcpy(&eight, seen + value, sizeof eight);
        sample->values[value / 64] |= eight * 0x0102040810204080U >> 56 << value % 64;
    }
}

/* Of which texels were fetched, and of when their pages last changed. */
static uint64_t key_of_values(const struct sample *sample)
{
    const struct sim_fetch_set *set = sample->set;
    uint64_t place = (uint64_t)set->first_word << 32 | sample->base | sample->layout->format;
    uint64_t key = hash_bytes(place, set->texels + set->first_word,
                              (set->end_word - set->first_word) * sizeof *set->texels);
    for (uint32_t i = 0, last = UINT32_MAX; i < sample->data.count; i++) {
        uint32_t page = sample->data.items[i].index / PAGE_CELL_WORDS;
        if (page != last)
            key = hash_word(key, sim_vram_generation(sample->memory->device, page));
        last = page;
    }
    return key;
}

/* Most draws fetch just what they did in the last frame. */
static void recall_values(struct sample *sample)
{
    if (sample->known_values.count == MAX_KNOWN_VALUES)
        TABLE_CLEAR(&sample->known_values);
    uint64_t key = key_of_values(sample);
    size_t count = sample->known_values.count;
    struct known_values *known = TABLE_ADD(&sample->known_values, &key);
    if (known && sample->known_values.count == count) {
        memcpy(sample->values, known->values, sizeof sample->values);
        return;
    }
    scan_values(sample);
    if (known)
        memcpy(known->values, sample->values, sizeof sample->values);
}

const uint64_t *sample_values(struct sample *sample)
{
    if (sample->values_known)
        return sample->values;
    sample->values_known = true;
    if (sample->layout->vq || sample->set->end_word - sample->set->first_word < LEAST_KEPT_WORDS)
        scan_values(sample);
    else
        recall_values(sample);
    return sample->values;
}

/* An entry is two cells, so each bit is doubled. */
static uint64_t cells_of_entries(uint32_t entries)
{
    uint64_t bits = (entries | (uint64_t)entries << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return 3 * ((bits | bits << 1) & 0x5555555555555555U);
}

static bool list_entries(struct sample *sample)
{
    if (!ARRAY_RESERVE(&sample->palette, PAGE_CELL_WORDS))
        return false;
    const uint64_t *values = sample_values(sample);
    for (uint32_t i = 0; i < 1U << texel_format_bits(sample->layout->format); i += 32) {
        uint32_t cell = palette_cell(sample->set->texture.palette_first + i);
        add_cells(&sample->palette, cell / 64,
                  cells_of_entries(values[i / 64] >> i % 64) << cell % 64);
    }
    return true;
}

static bool find_cells(struct sample *sample)
{
    const struct texel_layout *layout = sample->layout;
    uint32_t log2_plain = 4 - texel_log2(texel_format_bits(layout->format));
    sample->data.count = sample->codebook.count = sample->palette.count = 0;
    sample->data_cell =
        (sample->base + (layout->vq ? TEXEL_CODEBOOK_BYTES : 0)) % PVRSIM_VRAM_SIZE / 2;
    sample->log2_per_cell = layout->vq ? log2_plain + 3 : log2_plain;
    if (!list_cells(&sample->data, fetched_texels(sample), sample->log2_per_cell))
        return false;
    if (sample->data.count) {
        const struct cell_span *first = &sample->data.items[0];
        sample->first_offset = 2 * (64 * first->index + bits_lowest(first->cells));
    }
    if (layout->vq) {
        follow_indices(sample);
        if (!list_cells(&sample->codebook, codebook_texels(sample), log2_plain))
            return false;
    }
    return !texel_is_paletted(layout->format) || list_entries(sample);
}

/* The block at the base, unless the base only leads up to the block that the texels are in. */
static struct block *find_block(const struct sample *sample)
{
    /* The draw has looked it up already, and no block has come or gone since. */
    struct block *drawn = sample->use->block;
    if (drawn && !sample->layout->vq && !sample->layout->mipmapped &&
        sample->facts->block_changes == sample->memory->blocks.changes)
        return drawn;

    struct block *at_start = memory_block_at(sample->memory, 2 * sample->data_cell);
    if (!sample->layout->vq && at_start && (at_start->live || at_start->offset == sample->base))
        return at_start;
    struct block *fetched = memory_block_at(sample->memory, sample->first_offset);
    if (fetched || !sample->layout->vq)
        return fetched;
    return at_start ? at_start : memory_block_at(sample->memory, sample->base);
}

bool sample_take(struct sample *sample, const struct sim_fetch_set *set)
{
    const struct sim_draw *draw = sim_scene_draw(sample->scene, set->first_draw);
    sample->set = set;
    sample->draw = draw;
    sample->layout = &set->texture.image.layout;
    sample->side = draw->tsp[0] != set->tsp || draw->tcw[0] != set->tcw;
    sample->facts = &sample->draws->facts.items[set->first_draw];
    sample->use = &sample->facts->textures[sample->side];
    sample->site = draw->origin;
    sample->base = set->texture.image.base;
    sample->values_known = sample->boxes_known = false;
    sample->bad_texel = (struct bad_texel){ 0 };
    sample->verdict = NULL;
    sample->bank = banks_get(&sample->banks, sample->memory, &set->texture);
    if (!find_cells(sample)) {
        report_out_of_memory(sample->report);
        return false;
    }
    if (!sample->data.count)
        return false;
    sample->block = find_block(sample);
    sample_find_writers(sample);
    return true;
}

void sample_find_writers(struct sample *sample)
{
    sample->writer = memory_writer_at(sample->memory, sample->first_offset);
    sample->base_writer = sample->base == sample->first_offset
                              ? sample->writer
                              : memory_writer_at(sample->memory, sample->base);
}

void sample_release(struct sample *sample)
{
    free(sample->data.items);
    free(sample->codebook.items);
    free(sample->palette.items);
    free(sample->boxes.items);
    TABLE_RELEASE(&sample->known_values);
}

bool sample_fetched(const struct sample *sample, uint32_t texel)
{
    const struct sim_fetch_set *set = sample->set;
    return texel / 64 >= set->first_word && texel / 64 < set->end_word &&
           bits_test(set->texels, texel);
}

uint32_t sample_cell_of(const struct sample *sample, uint32_t texel)
{
    return (sample->data_cell + (texel >> sample->log2_per_cell)) % VRAM_CELLS;
}

uint32_t sample_first_texel_in(const struct sample *sample, uint32_t cell)
{
    return (cell - sample->data_cell) % VRAM_CELLS << sample->log2_per_cell;
}

static struct subject sample_subject(const struct sample *sample)
{
    return subject_of_texture(sample->memory, sample->block, sample->set->tcw);
}

struct phrase describe_sample(const struct sample *sample)
{
    return describe_texture(sample_subject(sample).name, sample->set->tsp, sample->set->tcw);
}

bool report_open_sample(const struct sample *sample, enum rule_id rule,
                        enum finding_severity severity)
{
    if (!report_open(sample->report, rule, severity, sample->site, sample_subject(sample)))
        return false;
    report_about(sample->report, sample->set->first_draw, sample->base);
    note_place_in_pool(sample->memory, sample->set->tsp, sample->set->tcw);
    return true;
}
