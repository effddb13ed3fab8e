/* From taps to filtered texels, read from the texture cache. */
#include "pvr_sim/vector/batch.h"

/* How many vectors ahead the filter asks for its texels: two rows of a tile. */
#define PREFETCH_AHEAD (2 * SIM_TILE / LANES)

enum storage {
    COLORS,
    INDICES,
    VRAM, /* the cache had no room */
};

struct source {
    const struct texel_image *image;
    const void *decoded;
    const uint32_t *palette;
};

static uint32_t decode(const struct texel_image *image, uint32_t index)
{
    const struct texel_layout *layout = &image->layout;
    uint32_t level = 0;
    while (level + 1 < texel_level_count(layout) && index >= sim_level_start(layout, level + 1))
        level++;
    index -= sim_level_start(layout, level);
    uint32_t row_shift = layout->log2_width - level;
    return texel_decode(
        image, texel_number(layout, level, index & ((1U << row_shift) - 1), index >> row_shift));
}

/* The indices stay in memory, from where the processor gets at each lane more cheaply. */
INLINE vu32 fetch(const struct source *source, enum storage storage, const vi32 *indices)
{
    const lane_word *index = (const lane_word *)indices;
    if (storage == VRAM) {
        vu32 decoded = { 0 };
        for (uint32_t lane = 0; lane < LANES; lane++)
            decoded[lane] = decode(source->image, index[lane]);
        return decoded;
    }
    GATHER(texels, storage == COLORS
                       ? (const uint32_t *)source->decoded + index[lane]
                       : source->palette + ((const uint8_t *)source->decoded)[index[lane]]);
    return texels;
}

/* As sim_mix_bump(), for the rotations alone. */
INLINE vi32 mix_rotations(vi32 a, vi32 b, vi32 weight)
{
    const int32_t turn = 4 * SIM_QUARTER_TURN, most = SIM_WEIGHT_ONE - 1;
    vi32 forward = (b - a) & (turn - 1);
    vi32 goes_forward = forward + (a > b) < turn / 2;
    vu16 distance = (vu16)choose_i(goes_forward, forward, turn - forward);
    vi32 moved = (vi32)(distance * (vu16)choose_i(goes_forward, weight, most - weight));
    return (choose_i(goes_forward, a, b) + (moved >> SIM_WEIGHT_BITS)) & (turn - 1);
}

INLINE vu32 filter_rotations(struct taps taps, vi32 weight_u, vi32 weight_v)
{
    vi32 top = mix_rotations((vi32)taps.at[0] & 255, (vi32)taps.at[1] & 255, weight_u);
    vi32 bottom = mix_rotations((vi32)taps.at[2] & 255, (vi32)taps.at[3] & 255, weight_u);
    return (vu32)mix_rotations(top, bottom, weight_v);
}

/* For any texture, with a load for each tap. */
INLINE void fetch_each_tap(struct batch *batch, const struct source *source, enum storage storage)
{
    uint32_t count = batch->count;
    if (!batch->material->texture.bilinear) {
        for (uint32_t i = 0; i < count; i++)
            batch->colors[i] = fetch(source, storage, &batch->top[i]);
        return;
    }
    vi32 right[2][BATCH_VECTORS];
    for (uint32_t i = 0; i < count; i++) {
        right[0][i] = batch->top[i] + batch->across[i];
        right[1][i] = batch->bottom[i] + batch->across[i];
    }
    bool bump = sim_is_bump(batch->material);
    for (uint32_t i = 0; i < count; i++) {
        struct taps taps = {
            { fetch(source, storage, &batch->top[i]), fetch(source, storage, &right[0][i]),
              fetch(source, storage, &batch->bottom[i]), fetch(source, storage, &right[1][i]) }
        };
        vu32 colors = filter_taps(taps, (vu32)batch->u[i], (vu32)batch->v[i]);
        batch->colors[i] =
            bump ? (colors & ~255U) | filter_rotations(taps, batch->u[i], batch->v[i]) : colors;
    }
}

/*
 * Each left tap with the texel after it. In each four lanes, `low` has the pairs of the first two
 * pixels and `high` those of the others, so that no shuffle need cross from one four to another.
 */
struct pairs {
    vu32 low, high;
};

INLINE vu32 load_two_pairs(const uint32_t *colors, const lane_word *index)
{
#if defined(__AVX2__)
#define EVERYWHERE(i) _mm256_broadcastq_epi64(_mm_loadu_si64(colors + index[i]))
#define TWO(i) _mm256_blend_epi32(EVERYWHERE(i), EVERYWHERE((i) + 1), 0xCC)
    return (vu32)_mm256_blend_epi32(TWO(0), TWO(4), 0xF0);
#undef EVERYWHERE
#undef TWO
#else
    uint64_t first, second;
    memcpy(&first, colors + index[0], sizeof first);
    memcpy(&second, colors + index[1], sizeof second);
    return (vu32)(texel_u64x2){ first, second };
#endif
}

INLINE struct pairs load_pairs(const uint32_t *colors, const vi32 *left)
{
    return (struct pairs){ load_two_pairs(colors, (const lane_word *)left),
                           load_two_pairs(colors, (const lane_word *)left + 2) };
}

INLINE void replace_right_tap(struct pairs *pairs, int32_t lane, uint32_t texel)
{
#define OWNER(i) ((i) % 2 ? (i) / 4 * 4 + (i) % 4 / 2 : -(int32_t)LANES)
    const vi32 owners = { EACH_LANE(OWNER) };
#undef OWNER
    pairs->low = choose(owners == lane, splat_u(texel), pairs->low);
    pairs->high = choose(owners + 2 == lane, splat_u(texel), pairs->high);
}

#if defined(__AVX2__)

/* One instruction weighs two bytes and adds them. The result has a 16-bit lane for each channel. */
INLINE vu16 mix_across(vu32 pairs, vu32 weights)
{
    const native_int side_by_side = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    native_int taps = _mm256_shuffle_epi8((native_int)pairs, side_by_side);
    return (vu16)_mm256_maddubs_epi16(taps, (native_int)weights) >> SIM_WEIGHT_BITS;
}

INLINE vu32 filter_pairs(struct pairs top, struct pairs bottom, vu32 weight_u, vu32 weight_v)
{
    /* The left tap's weight in each low byte, and the right tap's above it. */
    vu32 wu = (vu32)(in_both_halves(weight_u) * 255 + SIM_WEIGHT_ONE);
    vu32 wv = (vu32)in_both_halves(weight_v);
    vu32 low_u = SHUFFLE_FOURS(wu, wu, 0, 0, 1, 1), high_u = SHUFFLE_FOURS(wu, wu, 2, 2, 3, 3);
    vu16 low = mix(mix_across(top.low, low_u), mix_across(bottom.low, low_u),
                   (vu16)SHUFFLE_FOURS(wv, wv, 0, 0, 1, 1));
    vu16 high = mix(mix_across(top.high, high_u), mix_across(bottom.high, high_u),
                    (vu16)SHUFFLE_FOURS(wv, wv, 2, 2, 3, 3));
    return (vu32)_mm256_packus_epi16((native_int)low, (native_int)high);
}

#else

INLINE vu32 filter_pairs(struct pairs top, struct pairs bottom, vu32 weight_u, vu32 weight_v)
{
    struct taps taps = { { EVEN_WORDS(top.low, top.high), ODD_WORDS(top.low, top.high),
                           EVEN_WORDS(bottom.low, bottom.high),
                           ODD_WORDS(bottom.low, bottom.high) } };
    return filter_taps(taps, weight_u, weight_v);
}

#endif

INLINE void prefetch_taps(const struct batch *batch, const uint32_t *colors, uint32_t i)
{
    __builtin_prefetch(colors + ((const lane_word *)&batch->top[i])[LANES / 2]);
    __builtin_prefetch(colors + ((const lane_word *)&batch->bottom[i])[0]);
    __builtin_prefetch(colors + ((const lane_word *)&batch->bottom[i])[LANES - 1]);
}

/* The right tap is nearly always the next texel, so one load takes both. */
static void filter_colors(struct batch *batch, const uint32_t *colors)
{
    uint32_t count = batch->count;
    for (uint32_t i = 0; i < PREFETCH_AHEAD && i < count; i++)
        prefetch_taps(batch, colors, i);
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count)
            prefetch_taps(batch, colors, i + PREFETCH_AHEAD);
        struct pairs top = load_pairs(colors, &batch->top[i]);
        struct pairs bottom = load_pairs(colors, &batch->bottom[i]);
        vi32 across = batch->across[i], weight_u = batch->u[i];
        if (__builtin_expect(lane_bits(across == 1) != ALL_LANE_BITS, 0)) {
            /* Where clamping makes the two the same texel, it is enough not to weigh the next. */
            weight_u &= across != 0;
            for (uint32_t apart = lane_bits(across < 0); apart; apart &= apart - 1) {
                int32_t lane = __builtin_ctz(apart), step = batch->across[i][lane];
                replace_right_tap(&top, lane, colors[batch->top[i][lane] + step]);
                replace_right_tap(&bottom, lane, colors[batch->bottom[i][lane] + step]);
            }
        }
        batch->colors[i] = filter_pairs(top, bottom, (vu32)weight_u, (vu32)batch->v[i]);
    }
}

void sim_fetch_texels(struct batch *batch)
{
    const struct sim_material *material = batch->material;
    const struct sim_texture *texture = &material->texture;
    struct sim_tile *tile = batch->tile;
    const struct source source = { &texture->image, material->decoded,
                                   tile->frame->palette + texture->palette_first };
    if (!material->decoded) {
        tile->paths[SIM_PATH_SAMPLE_VRAM]++;
        fetch_each_tap(batch, &source, VRAM);
    } else if (texel_is_paletted(texture->image.layout.format)) {
        tile->paths[SIM_PATH_SAMPLE_INDICES]++;
        fetch_each_tap(batch, &source, INDICES);
    } else {
        tile->paths[SIM_PATH_SAMPLE_COLORS]++;
        if (texture->bilinear && !sim_is_bump(material))
            filter_colors(batch, material->decoded);
        else
            fetch_each_tap(batch, &source, COLORS);
    }
}
