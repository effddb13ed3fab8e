#include "stage.h"

#include "pvr_sim/words.h"

#define TILES 4U
#define BLOCK_BYTES 32U
#define VERTEX_LIMIT 0x8000U
#define BACKGROUND 0x9000U
#define OBJECT_LISTS 0x10000U
#define FRAME_BUFFER 0x30000U
#define TEXTURE_MEGABYTE (1U << 20)
#define NO_LIST 0x80000000U
#define END_OF_STRIP 0x10000000U

static void write_words(pvrsim_device *device, uint32_t address, const uint32_t *words, size_t size)
{
    EXPECT(pvrsim_device_write_vram(device, address, words, size) == PVRSIM_OK);
}

static uint32_t *fresh_vram(bool scrub)
{
    static uint32_t *vram, *noise;
    if (!vram) {
        vram = malloc(PVRSIM_VRAM_SIZE);
        noise = malloc(PVRSIM_VRAM_SIZE);
        EXPECT(vram && noise);
        for (uint32_t i = 0; i < PVRSIM_VRAM_SIZE / 4; i++)
            noise[i] = (i ^ i >> 7) * 0x9E3779B1U;

        /* Elsewhere than the textures, a stray list soon ends and a stray polygon is cheap. */
        for (uint32_t i = 0; i < PVRSIM_VRAM_SIZE / 4; i++)
            if (4 * i / TEXTURE_MEGABYTE != 1)
                noise[i] = (noise[i] | 0xF0000000U) & ~0x36U;
        scrub = true;
    }
    memcpy(vram, noise,
           scrub ? PVRSIM_VRAM_SIZE : 2 * (FRAME_BUFFER + 4 * STAGE_SIDE * STAGE_SIDE));
    return vram;
}

static void write_region_array(pvrsim_device *device, bool presort)
{
    uint32_t regions[1 + TILES][6] = { { 1U << 28, NO_LIST, NO_LIST, NO_LIST, NO_LIST, NO_LIST } };
    for (uint32_t tile = 0; tile < TILES; tile++) {
        regions[1 + tile][0] = tile % 2 << 2 | tile / 2 << 8 | (uint32_t)presort << 29 |
                               (uint32_t)(tile == TILES - 1) << 31;
        for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
            regions[1 + tile][1 + list] = OBJECT_LISTS + (list * TILES + tile) * BLOCK_BYTES;
    }
    write_words(device, STAGE_REGION_ARRAY, (const uint32_t *)regions, sizeof regions);
}

pvrsim_device *stage_create(bool presort, bool scrub)
{
    static const uint32_t registers[][2] = {
        { PVRSIM_REG_TA_ISP_LIMIT, VERTEX_LIMIT },
        { PVRSIM_REG_TA_OL_BASE, OBJECT_LISTS },
        { PVRSIM_REG_TA_NEXT_OPB_INIT, OBJECT_LISTS + SIM_LIST_COUNT * TILES * BLOCK_BYTES },
        { PVRSIM_REG_TA_OL_LIMIT, OBJECT_LISTS + 0x1000 },
        { PVRSIM_REG_TA_GLOB_TILE_CLIP, 0x10001 },
        { PVRSIM_REG_TA_ALLOC_CTRL, 0x11111 },
        { PVRSIM_REG_TA_LIST_INIT, 0x80000000 },
        { PVRSIM_REG_REGION_BASE, STAGE_REGION_ARRAY },
        { PVRSIM_REG_ISP_BACKGND_T, 1U << 24 | BACKGROUND << 1 },
        { PVRSIM_REG_ISP_BACKGND_D, 0x38D1B710 },
        { PVRSIM_REG_FB_W_CTRL, PVRSIM_PACK_ARGB8888 },
        { PVRSIM_REG_FB_W_SOF1, FRAME_BUFFER },
        { PVRSIM_REG_FB_W_LINESTRIDE, 4 * STAGE_SIDE / 8 },
        { PVRSIM_REG_FB_X_CLIP, (STAGE_SIDE - 1) << 16 },
        { PVRSIM_REG_FB_Y_CLIP, (STAGE_SIDE - 1) << 16 },
        { PVRSIM_REG_TEXT_CONTROL, 3 },
        { PVRSIM_REG_FOG_DENSITY, 0xFF07 },
        { PVRSIM_REG_PT_ALPHA_REF, 0x80 },
    };
    pvrsim_device *device;
    EXPECT(pvrsim_device_create(fresh_vram(scrub), &device) == PVRSIM_OK);
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        pvrsim_device_write_register(device, registers[i][0], registers[i][1]);
    for (uint32_t offset = PVRSIM_REG_FOG_TABLE; offset < PVRSIM_REGISTER_SPACE; offset += 4)
        pvrsim_device_write_register(device, offset, offset * 0x9E3779B1U);

    uint32_t background[3 + 3 * 4] = { 0x90800000, 0x20800440 };
    for (uint32_t corner = 0; corner < 3; corner++) {
        uint32_t *vertex = background + 3 + 4 * corner;
        vertex[0] = sim_bits(corner == 2 ? STAGE_SIDE : 0);
        vertex[1] = sim_bits(corner == 1 ? 0 : STAGE_SIDE);
        vertex[2] = sim_bits(0.0001F);
        vertex[3] = 0xFF204060;
    }
    write_words(device, BACKGROUND, background, sizeof background);
    write_region_array(device, presort);
    return device;
}

size_t stage_scene(uint32_t words[STAGE_SCENE_WORDS], uint32_t list, uint32_t pcw, uint32_t tsp,
                   uint32_t tcw)
{
    memset(words, 0, STAGE_SCENE_WORDS * sizeof *words);
    uint32_t *next = words;
    for (uint32_t open = 0; open < SIM_LIST_COUNT; open++) {
        memcpy(next, (uint32_t[]){ 4U << 29 | open << 24 | pcw, 6U << 29, tsp, tcw }, 16);
        next += 8;
        for (uint32_t corner = 0; open == list && corner < 4; corner++, next += 8) {
            next[0] = 7U << 29 | (corner == 3 ? END_OF_STRIP : 0);
            next[1] = sim_bits(corner & 1 ? 41.5F : 23.25F);
            next[2] = sim_bits(corner & 2 ? 45.0F : 27.5F);
            next[3] = sim_bits(1.0F + (float)corner);
            next[4] = sim_bits(corner & 1 ? 1.0F : 0);
            next[5] = sim_bits(corner & 2 ? 1.0F : 0);
            next[6] = next[7] = 0xC0FF8040U >> corner;
        }
        next += 8; /* the end of the list */
    }
    return (size_t)(next - words) * sizeof *words;
}

#ifdef __clang__
__attribute__((no_sanitize("coverage")))
#endif
void stage_ignore_comparison(void)
{
}
