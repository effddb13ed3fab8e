/*
 * Codes are copied into tiles of CODEBOOK_LANES: a row of their squared lengths, then a row for
 * each pair of components, times -2. Summing down a lane scores a vector against that code: the
 * distance between them, less the vector's own squared length. Everything is multiplied by the
 * number of lanes, with the lane's number added, so that the lowest score also says whose it is.
 */
#include "txfile/encode/codebook.h"

#include <stdlib.h>
#include <string.h>

#if defined(__SSE2__) && !defined(CODEBOOK_PLAIN)
#include <emmintrin.h>
#define CODEBOOK_SSE2
#endif

/* First come the neighbourhoods, then all the codes in order. */
#define FIRST_ORDERED_TILE CODEBOOK_MAX_CODES
#define TILE_COUNT (FIRST_ORDERED_TILE + CODEBOOK_MAX_CODES / CODEBOOK_LANES)

#define LANES ((int32_t)CODEBOOK_LANES)

/* Above the score of any code. */
#define FAR (INT32_C(1) << 30)

static int32_t *tile_at(const struct codebook *book, uint32_t tile)
{
    return book->tiles + tile * (1 + book->dimensions / 2) * CODEBOOK_LANES;
}

#ifdef CODEBOOK_SSE2

static inline __m128i load_lanes(const int32_t *lanes)
{
    return _mm_loadu_si128((const __m128i *)lanes);
}

static inline void score_tile(const int32_t *tile, const int16_t *vector, uint32_t dimensions,
                              int32_t *scores)
{
    __m128i first = load_lanes(tile), second = load_lanes(tile + 4);
    __m128i third = load_lanes(tile + 8), fourth = load_lanes(tile + 12);
    for (uint32_t i = 0; i < dimensions; i += 2) {
        int32_t components;
        memcpy(&components, vector + i, sizeof components);
        __m128i pair = _mm_set1_epi32(components);
        tile += CODEBOOK_LANES;
        first = _mm_add_epi32(first, _mm_madd_epi16(pair, load_lanes(tile)));
        second = _mm_add_epi32(second, _mm_madd_epi16(pair, load_lanes(tile + 4)));
        third = _mm_add_epi32(third, _mm_madd_epi16(pair, load_lanes(tile + 8)));
        fourth = _mm_add_epi32(fourth, _mm_madd_epi16(pair, load_lanes(tile + 12)));
    }
    _mm_storeu_si128((__m128i *)scores, first);
    _mm_storeu_si128((__m128i *)(scores + 4), second);
    _mm_storeu_si128((__m128i *)(scores + 8), third);
    _mm_storeu_si128((__m128i *)(scores + 12), fourth);
}

static inline uint32_t lanes_below(const int32_t *scores, int32_t bound)
{
    __m128i bounds = _mm_set1_epi32(bound);
    __m128i low = _mm_packs_epi32(_mm_cmpgt_epi32(bounds, load_lanes(scores)),
                                  _mm_cmpgt_epi32(bounds, load_lanes(scores + 4)));
    __m128i high = _mm_packs_epi32(_mm_cmpgt_epi32(bounds, load_lanes(scores + 8)),
                                   _mm_cmpgt_epi32(bounds, load_lanes(scores + 12)));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high));
}

static inline __m128i lower_of(__m128i first, __m128i second)
{
    return _mm_xor_si128(
        first, _mm_and_si128(_mm_cmpgt_epi32(first, second), _mm_xor_si128(first, second)));
}

static inline int32_t lowest_score(const int32_t *scores)
{
    __m128i lowest = lower_of(lower_of(load_lanes(scores), load_lanes(scores + 4)),
                              lower_of(load_lanes(scores + 8), load_lanes(scores + 12)));
    lowest = lower_of(lowest, _mm_shuffle_epi32(lowest, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_cvtsi128_si32(lower_of(lowest, _mm_shuffle_epi32(lowest, _MM_SHUFFLE(2, 3, 0, 1))));
}

#else

static inline void score_tile(const int32_t *tile, const int16_t *vector, uint32_t dimensions,
                              int32_t *scores)
{
    memcpy(scores, tile, CODEBOOK_LANES * sizeof *scores);
    for (uint32_t i = 0; i < dimensions; i += 2) {
        int16_t row[CODEBOOK_LANES][2];
        tile += CODEBOOK_LANES;
        memcpy(row, tile, sizeof row);
        for (uint32_t lane = 0; lane < CODEBOOK_LANES; lane++)
            scores[lane] += vector[i] * row[lane][0] + vector[i + 1] * row[lane][1];
    }
}

static inline uint32_t lanes_below(const int32_t *scores, int32_t bound)
{
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < CODEBOOK_LANES; lane++)
        lanes |= (uint32_t)(scores[lane] < bound) << lane;
    return lanes;
}

static inline int32_t lowest_score(const int32_t *scores)
{
    int32_t lowest = scores[0];
    for (uint32_t lane = 1; lane < CODEBOOK_LANES; lane++)
        lowest = scores[lane] < lowest ? scores[lane] : lowest;
    return lowest;
}

#endif

static uint32_t lane_of(int32_t score)
{
    return (uint32_t)score % CODEBOOK_LANES;
}

static int32_t without_lane(int32_t score)
{
    return score - (int32_t)lane_of(score);
}

static int32_t squared_length(const int16_t *vector, uint32_t dimensions)
{
    int32_t sum = 0;
    for (uint32_t i = 0; i < dimensions; i++)
        sum += vector[i] * vector[i];
    return sum;
}

struct codebook *codebook_create(uint32_t dimensions)
{
    struct codebook *book = calloc(1, sizeof *book);
    int32_t *tiles = calloc(TILE_COUNT * (1 + dimensions / 2), CODEBOOK_LANES * sizeof *tiles);
    if (!book || !tiles) {
        free(book);
        free(tiles);
        return NULL;
    }
    book->dimensions = dimensions;
    book->tiles = tiles;
    return book;
}

void codebook_destroy(struct codebook *book)
{
    if (book)
        free(book->tiles);
    free(book);
}

static int32_t *ordered_lane(const struct codebook *book, uint32_t code)
{
    return tile_at(book, FIRST_ORDERED_TILE + code / CODEBOOK_LANES) + code % CODEBOOK_LANES;
}

static void fill_ordered_tiles(struct codebook *book)
{
    for (uint32_t code = 0; code < book->count || code % CODEBOOK_LANES; code++) {
        const int16_t *vector = codebook_code(book, code);
        int32_t *lane = ordered_lane(book, code);
        bool used = code < book->count;
        *lane = used ? LANES * squared_length(vector, book->dimensions) : FAR;
        *lane += (int32_t)(code % CODEBOOK_LANES);
        int32_t factor = used ? -2 * LANES : 0;
        for (uint32_t i = 0; i < book->dimensions; i += 2) {
            int16_t pair[2] = { (int16_t)(factor * vector[i]), (int16_t)(factor * vector[i + 1]) };
            lane += CODEBOOK_LANES;
            memcpy(lane, pair, sizeof pair);
        }
    }
}

static void fill_neighborhood_tiles(struct codebook *book)
{
    uint32_t rows = 1 + book->dimensions / 2;
    for (uint32_t code = 0; code < book->count; code++) {
        int32_t *tile = tile_at(book, code);
        for (uint32_t lane = 0; lane < CODEBOOK_LANES; lane++) {
            const int32_t *from = ordered_lane(book, book->neighbors[code][lane]);
            tile[lane] = without_lane(*from) + (int32_t)lane;
            for (uint32_t row = 1; row < rows; row++)
                tile[row * CODEBOOK_LANES + lane] = from[row * CODEBOOK_LANES];
        }
    }
}

static void find_neighbors(struct codebook *book, uint32_t code)
{
    const uint32_t last = CODEBOOK_LANES - 1;
    const int16_t *vector = codebook_code(book, code);
    uint16_t *neighbors = book->neighbors[code];
    int32_t nearest[CODEBOOK_LANES];
    for (uint32_t i = 0; i < CODEBOOK_LANES; i++) {
        neighbors[i] = (uint16_t)code;
        nearest[i] = i == 0 ? INT32_MIN : FAR;
    }
    /* Codes that are close in number tend to be close in space, so those are tried first. */
    uint32_t tiles = (book->count + last) / CODEBOOK_LANES;
    for (uint32_t step = 0; step < CODEBOOK_MAX_CODES / CODEBOOK_LANES; step++) {
        uint32_t tile = code / CODEBOOK_LANES ^ step;
        if (tile >= tiles)
            continue;
        int32_t scores[CODEBOOK_LANES];
        score_tile(tile_at(book, FIRST_ORDERED_TILE + tile), vector, book->dimensions, scores);
        for (uint32_t lanes = lanes_below(scores, nearest[last]); lanes; lanes &= lanes - 1) {
            uint32_t lane = (uint32_t)__builtin_ctz(lanes);
            uint32_t other = tile * CODEBOOK_LANES + lane;
            if (other == code || scores[lane] >= nearest[last])
                continue;
            uint32_t place = last;
            for (; scores[lane] < nearest[place - 1]; place--) {
                nearest[place] = nearest[place - 1];
                neighbors[place] = neighbors[place - 1];
            }
            nearest[place] = scores[lane];
            neighbors[place] = (uint16_t)other;
        }
    }
    book->reach[code] =
        without_lane(nearest[last]) / LANES + squared_length(vector, book->dimensions);
}

void codebook_index(struct codebook *book)
{
    fill_ordered_tiles(book);
    for (uint32_t code = 0; code < book->count; code++)
        find_neighbors(book, code);
    fill_neighborhood_tiles(book);
}

void codebook_refresh(struct codebook *book)
{
    fill_ordered_tiles(book);
    fill_neighborhood_tiles(book);
}

uint32_t codebook_nearby(const struct codebook *book, const int16_t *vector, uint32_t code)
{
    int32_t scores[CODEBOOK_LANES];
    score_tile(tile_at(book, code), vector, book->dimensions, scores);
    return book->neighbors[code][lane_of(lowest_score(scores))];
}

uint32_t codebook_nearest(const struct codebook *book, const int16_t *vector, uint32_t guess)
{
    int32_t scores[CODEBOOK_LANES];
    if (book->count <= CODEBOOK_LANES) {
        score_tile(tile_at(book, FIRST_ORDERED_TILE), vector, book->dimensions, scores);
        return lane_of(lowest_score(scores));
    }
    uint32_t best = guess;
    do {
        guess = best;
        best = codebook_nearby(book, vector, guess);
    } while (best != guess);

    /* By the triangle inequality, a code twice as far from the best as the vector is cannot win. */
    int32_t distance = codebook_distance(book, vector, best);
    if (4 * distance <= book->reach[best])
        return best;

    int32_t bound = LANES * (distance - squared_length(vector, book->dimensions));
    for (uint32_t tile = 0; tile * CODEBOOK_LANES < book->count; tile++) {
        score_tile(tile_at(book, FIRST_ORDERED_TILE + tile), vector, book->dimensions, scores);
        if (lanes_below(scores, bound)) {
            int32_t lowest = lowest_score(scores);
            bound = without_lane(lowest);
            best = tile * CODEBOOK_LANES + lane_of(lowest);
        }
    }
    return best;
}

int32_t codebook_distance(const struct codebook *book, const int16_t *vector, uint32_t code)
{
    const int16_t *other = book->codes + code * book->dimensions;
    int32_t sum = 0;
    for (uint32_t i = 0; i < book->dimensions; i++) {
        int16_t difference = (int16_t)(vector[i] - other[i]);
        sum += difference * difference;
    }
    return sum;
}
