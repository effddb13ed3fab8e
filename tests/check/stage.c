#include "stage.h"

#include "check/rule.h"

static pvr_poly_cxt_t context;

void stage_reset(bool render_late)
{
    pvrsim_test_reset();
    pvrsim_test_set(PVRSIM_TEST_QUIET, !getenv("PVRSIM_TEST_VERBOSE"));
    pvrsim_test_set(PVRSIM_TEST_RENDER_LATE, render_late);
    dbglog_set_level(DBG_DEAD);
}

pvr_init_params_t stage_params(void)
{
    return (pvr_init_params_t){ .opb_sizes = { 16, 16, 16, 16, 16 },
                                .vertex_buf_size = 256 * 1024,
                                .opb_overflow_count = 3 };
}

void stage_init(const pvr_init_params_t *params)
{
    pvr_init_params_t defaults = stage_params();
    vid_set_mode(DM_320x240, PM_RGB565);
    assert_int_equal(pvr_init(params ? params : &defaults), 0);
}

const char *stage_findings(void)
{
    static char text[8192];
    size_t length = 0;
    *text = '\0';
    for (enum rule_id id = 0; id < RULE_COUNT; id++) {
        const pvrsim_finding *finding;
        for (size_t i = 0;
             length < sizeof text && (finding = pvrsim_test_finding(rule_get(id)->name, i)); i++)
            length += snprintf(text + length, sizeof text - length, "%s:%u: %s: %s [%s]\n",
                               finding->file, finding->line,
                               finding_severity_name((enum finding_severity)finding->severity),
                               finding->message, finding->rule);
    }
    return text;
}

void *words_of(uint16_t value, size_t bytes)
{
    static alignas(32) uint16_t words[(1U << 20) + 32];
    REQUIRE(bytes <= sizeof words);
    for (size_t i = 0; i < (bytes + 1) / 2; i++)
        words[i] = value;
    return words;
}

pvr_ptr_t block_of(uint16_t value, size_t bytes)
{
    pvr_ptr_t block = pvr_mem_malloc(bytes);
    REQUIRE(block);
    pvr_txr_load(words_of(value, bytes), block, bytes);
    return block;
}

pvr_ptr_t twiddled_of(uint16_t value, uint32_t side)
{
    pvr_ptr_t block = pvr_mem_malloc(2 * side * side);
    pvr_txr_load_ex(words_of(value, 2 * side * side), block, side, side, PVR_TXRLOAD_16BPP);
    return block;
}

void fill_palette(uint32_t first, uint32_t count, uint32_t color)
{
    pvr_set_pal_format(PVR_PAL_RGB565);
    for (uint32_t entry = first; entry < first + count; entry++)
        pvr_set_pal_entry(entry, color);
}

pvr_poly_cxt_t *plain(pvr_list_t list)
{
    pvr_poly_cxt_col(&context, list);
    return &context;
}

pvr_poly_cxt_t *textured(pvr_list_t list, int format, int width, int height, pvr_ptr_t base)
{
    pvr_poly_cxt_txr(&context, list, format, width, height, base, PVR_FILTER_NEAREST);
    return &context;
}

pvr_poly_hdr_t *compiled(const pvr_poly_cxt_t *source)
{
    static pvr_poly_hdr_t header;
    pvr_poly_compile(&header, source);
    return &header;
}

static float or_else(float value, float fallback)
{
    return value == 0 ? fallback : value;
}

pvr_vertex_t *corners_of(struct quad quad)
{
    static pvr_vertex_t corners[4];
    for (int i = 0; i < 4; i++) {
        bool right = i & 1, bottom = i & 2;
        corners[i] = (pvr_vertex_t){
            .flags = i == 3 ? PVR_CMD_VERTEX_EOL : PVR_CMD_VERTEX,
            .x = quad.x + (right ? or_else(quad.width, 32) : 0),
            .y = quad.y + (bottom ? or_else(quad.height, 32) : 0),
            .z = or_else(quad.z, 1),
            .u = right ? or_else(quad.u1, 1) : quad.u0,
            .v = bottom ? or_else(quad.v1, 1) : quad.v0,
            .argb = quad.argb ? quad.argb : 0xFFFFFFFF,
        };
    }
    return corners;
}

void begin(pvr_list_t list)
{
    pvr_scene_begin();
    pvr_list_begin(list);
}

void wait_for_render(void)
{
    pvr_wait_ready();
    pvr_wait_render_done();
}
