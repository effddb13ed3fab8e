/* Turns vertex packets into stored vertices, and cuts strips into pieces. All on float bits. */
#include "pvr_sim/device.h"

#define SIGN SIM_MASK(FLOAT_SIGN)
#define INFINITE SIM_MASK(FLOAT_EXPONENT)

static const uint32_t piece_vertices[4] = { 3, 4, 6, 8 };

static int32_t exponent_of(uint32_t bits)
{
    return (int32_t)FLOAT_EXPONENT(bits) - 127;
}

/* floor(value * 2^scale) for a value that is not negative, up to a limit of 2^limit_log2. */
static uint32_t scaled_floor(uint32_t bits, int32_t scale, int32_t limit_log2)
{
    int32_t exponent = exponent_of(bits) + scale;
    if (exponent >= limit_log2)
        return 1U << limit_log2;
    return exponent < 0 ? 0 : (1U << 23 | FLOAT_FRACTION(bits)) >> (23 - exponent);
}

static uint32_t in_256ths(uint32_t bits)
{
    return bits & SIGN ? 0 : scaled_floor(bits, 8, 8);
}

static int32_t tile_of(uint32_t bits)
{
    return bits & SIGN ? -1 : (int32_t)scaled_floor(bits, -5, 6);
}

uint32_t sim_ta_pack_color(const uint32_t argb_floats[4])
{
    uint32_t color = 0;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t level = in_256ths(argb_floats[i]);
        color = color << 8 | (level ? level - 1 : 0);
    }
    return color;
}

/* The slow half of inspect_vertex. `uv` is the largest magnitude among the coordinates in use. */
static void flag_vertex(pvrsim_device *device, const uint32_t *vertex, uint32_t uv)
{
    struct sim_ta *ta = &device->ta;
    const struct sim_header *header = &ta->header;
    uint32_t *flags = &ta->scenes[ta->filling].draws.items[header->draw_index].flags;
    int32_t position = sim_max(sim_max(exponent_of(vertex[0]), exponent_of(vertex[1])), 10);
    int32_t depth = exponent_of(vertex[2]);
    bool finite = position < 128 && depth < 128 && uv < INFINITE;
    bool has_depth = (vertex[2] & ~SIGN) != 0;

    /* Setup multiplies two positions, a depth and a coordinate; mip levels square the depth. */
    if (!finite)
        *flags |= SIM_DRAW_NOT_FINITE;
    else if (2 * position + sim_max(depth, 0) + sim_max(exponent_of(uv), 0) > 118 || depth > 56 ||
             (has_depth && depth < -60))
        *flags |= SIM_DRAW_EXTREME;

    if ((finite && has_depth && !(vertex[2] & SIGN)) || *flags & SIM_DRAW_ODD_VERTEX_SEEN)
        return;
    *flags |= SIM_DRAW_ODD_VERTEX_SEEN;
    if (device->observer.odd_vertex) {
        struct sim_corner corner = sim_corner_of(header->skip ? header->draw.isp : 0, vertex,
                                                 header->two_sets * header->skip);
        device->observer.odd_vertex(device->observer.user, header->draw_index, ta->origin, &corner);
    }
}

static uint32_t larger_magnitude(uint32_t a, uint32_t b)
{
    return (uint32_t)sim_max((int32_t)(a & ~SIGN), (int32_t)(b & ~SIGN));
}

static inline void inspect_vertex(pvrsim_device *device, const uint32_t *vertex, uint32_t uv)
{
    const uint32_t small = (127U - 24) << 23, large = (127U + 24) << 23;
    if (larger_magnitude(larger_magnitude(vertex[0], vertex[1]), uv) >= large ||
        vertex[2] - small >= large - small)
        flag_vertex(device, vertex, uv);
}

static uint32_t packed_uv_magnitude(uint32_t uv)
{
    return larger_magnitude(uv & 0xFFFF0000, uv << 16);
}

/* Appends a position to the piece and returns the stored vertex, for its attributes to follow. */
static inline uint32_t *add_position(struct sim_ta *ta, uint32_t x, uint32_t y, uint32_t z)
{
    struct sim_piece *piece = &ta->piece;
    uint32_t *vertex = piece->words + piece->count * ta->header.vertex_words;
    vertex[0] = x;
    vertex[1] = y;
    vertex[2] = z;
    piece->tile_x[piece->count] = tile_of(x);
    piece->tile_y[piece->count] = tile_of(y);
    piece->count++;
    return vertex;
}

/* Returns the larger magnitude of the set's texture coordinates. */
static inline __attribute__((always_inline)) uint32_t
store_set(const struct sim_ta *ta, const uint32_t *packet, uint32_t set, uint32_t *out)
{
    const struct sim_header *header = &ta->header;
    uint32_t isp = header->draw.isp;
    const uint32_t *colors = packet + (header->two_sets ? 4 + set : 6);
    uint32_t uv = 0;
    if (ISP_TEXTURE(isp)) {
        const uint32_t *in = packet + 4 + 4 * set;
        *out++ = in[0];
        if (!ISP_UV16(isp))
            *out++ = in[1];
        uv = ISP_UV16(isp) ? packed_uv_magnitude(in[0]) : larger_magnitude(in[0], in[1]);
        colors = in + 2;
    }
    for (uint32_t i = 0; i <= ISP_OFFSET(isp); i++) {
        if (header->color_type == SIM_COLOR_PACKED)
            out[i] = colors[i];
        else if (header->color_type == SIM_COLOR_FLOAT)
            out[i] = sim_ta_pack_color(packet + (ISP_TEXTURE(isp) ? 8 + 4 * i : 4));
        else
            out[i] =
                sim_scale_rgb(ta->face_colors[header->two_sets ? set : i], in_256ths(colors[i]));
    }
    return uv;
}

static uint32_t store_sets(const struct sim_ta *ta, const uint32_t *packet, uint32_t *out)
{
    uint32_t uv = store_set(ta, packet, 0, out);
    return ta->header.two_sets
               ? larger_magnitude(uv, store_set(ta, packet, 1, out + ta->header.skip))
               : uv;
}

static void copy_vertex(struct sim_piece *piece, uint32_t to, uint32_t from, uint32_t words)
{
    for (uint32_t i = 0; i < words; i++)
        piece->words[to * words + i] = piece->words[from * words + i];
    piece->tile_x[to] = piece->tile_x[from];
    piece->tile_y[to] = piece->tile_y[from];
}

/* Starts the next piece of a strip with its last two vertices. */
static void continue_strip(struct sim_ta *ta)
{
    struct sim_piece *piece = &ta->piece;
    uint32_t words = ta->header.vertex_words;
    if (piece->count == 3) {
        /* With one triangle to a piece, the TA itself swaps the first corners of odd ones. */
        copy_vertex(piece, ta->strip_vertices % 2 ? 0 : 1, 2, words);
    } else {
        uint32_t last_two[2 * SIM_MAX_VERTEX_WORDS];
        memcpy(last_two, piece->words + (piece->count - 2) * words, sizeof last_two);
        memcpy(piece->words, last_two, sizeof last_two);
        memcpy(piece->tile_x, piece->tile_x + piece->count - 2, 2 * sizeof *piece->tile_x);
        memcpy(piece->tile_y, piece->tile_y + piece->count - 2, 2 * sizeof *piece->tile_y);
    }
    piece->count = 2;
}

void sim_ta_add_vertex(pvrsim_device *device, const uint32_t *packet)
{
    struct sim_ta *ta = &device->ta;
    if (ta->strip_vertices++ == 0)
        ta->strip_origin = ta->origin;
    uint32_t *vertex = add_position(ta, packet[1], packet[2], packet[3]);
    uint32_t uv;
    if (ta->header.stored_as_sent) {
        memcpy(vertex + 3, packet + 4, 4 * sizeof *packet);
        uv = larger_magnitude(packet[4], packet[5]);
    } else {
        uv = store_sets(ta, packet, vertex + 3);
    }
    inspect_vertex(device, vertex, uv);

    if (PCW_END_OF_STRIP(packet[0])) {
        if (ta->piece.count >= 3) {
            sim_ta_store_piece(device);
        } else {
            device->interrupts |= SIM_INTERRUPT_ILLEGAL_PARAMETER;
            sim_ta_raise(device, SIM_FAULT_SHORT_STRIP, ta->piece.count);
        }
        ta->piece.count = 0;
        ta->strip_vertices = 0;
    } else if (ta->piece.count >= piece_vertices[ta->strip_len]) {
        sim_ta_store_piece(device);
        continue_strip(ta);
    }
}

void sim_ta_add_sprite(pvrsim_device *device, const uint32_t *packet)
{
    struct sim_ta *ta = &device->ta;
    uint32_t isp = ta->header.draw.isp;
    for (uint32_t corner = 0; corner < 4; corner++) {
        /* D has no depth, but its position is inspected like the others. */
        const uint32_t *position = packet + 1 + 3 * corner;
        uint32_t *vertex =
            add_position(ta, position[0], position[1], corner < 3 ? position[2] : sim_bits(1.0F));
        uint32_t uv = ISP_TEXTURE(isp) && corner < 3 ? packet[13 + corner] : 0;
        uint32_t *out = vertex + 3;
        if (ISP_TEXTURE(isp))
            *out++ = uv;
        for (uint32_t i = 0; i <= ISP_OFFSET(isp); i++)
            out[i] = corner == 2 ? ta->face_colors[i] : 0;
        inspect_vertex(device, vertex, packed_uv_magnitude(uv));
        if (corner == 3)
            vertex[2] = 0;
    }
    sim_ta_store_piece(device);
    ta->piece.count = 0;
}

void sim_ta_add_volume_triangle(pvrsim_device *device, const uint32_t *packet)
{
    for (const uint32_t *position = packet + 1; position < packet + 10; position += 3) {
        uint32_t *vertex = add_position(&device->ta, position[0], position[1], position[2]);
        vertex[3] = 0;
        inspect_vertex(device, vertex, 0);
    }
    sim_ta_store_piece(device);
    device->ta.piece.count = 0;
}
