#include "rig.h"

dctex_context *ctx;

static bool render_late;
static size_t heap_at_start;
static ARRAY(void *) scratch_blocks;

/* ---- The allocator ---- */

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void __wrap_free(void *block);

static uint32_t mallocs_until_failure;
static size_t largest_malloc;
static long mallocs_live;

static bool grant(size_t size)
{
    if (mallocs_until_failure && --mallocs_until_failure == 0)
        return false;
    largest_malloc = size > largest_malloc ? size : largest_malloc;
    mallocs_live++;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return grant(size) ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return grant(count * size) ? __real_calloc(count, size) : NULL;
}

void __wrap_free(void *block)
{
    mallocs_live -= block != NULL;
    __real_free(block);
}

bool fail_malloc(uint32_t nth)
{
    bool used = mallocs_until_failure == 0;
    mallocs_until_failure = nth;
    return used;
}

size_t largest_malloc_since_last_asked(void)
{
    size_t largest = largest_malloc;
    largest_malloc = 0;
    return largest;
}

long live_mallocs(void)
{
    return mallocs_live;
}

void *scratch(size_t size)
{
    void *block = __real_calloc(1, size);
    REQUIRE(block && ARRAY_PUSH(&scratch_blocks, block));
    return block;
}

/* ---- Waits ---- */

int __real_pvr_wait_ready(void);
int __wrap_pvr_wait_ready(void);

static uint32_t waits_to_fail;

int __wrap_pvr_wait_ready(void)
{
    if (waits_to_fail == 0)
        return __real_pvr_wait_ready();
    waits_to_fail--;
    return -1;
}

void fail_waits(uint32_t count)
{
    waits_to_fail = count;
}

/* ---- Calls that are only counted ---- */

int __real_pvr_prim(const void *data, size_t size);
int __wrap_pvr_prim(const void *data, size_t size);
void __real_sq_wait(void);
void __wrap_sq_wait(void);

size_t bytes_sent_to_lists, queue_waits;

int __wrap_pvr_prim(const void *data, size_t size)
{
    bytes_sent_to_lists += size;
    return __real_pvr_prim(data, size);
}

void __wrap_sq_wait(void)
{
    queue_waits++;
    __real_sq_wait();
}

/* ---- Fixtures ---- */

void rig_start(struct rig_options options)
{
    pvrsim_test_reset();
    pvrsim_test_set(PVRSIM_TEST_RENDER_LATE, render_late);
    pvrsim_test_set(PVRSIM_TEST_HEAP_LIMIT, options.heap_limit);
    /* The block that measures the heap is the first. */
    pvrsim_test_set(PVRSIM_TEST_FAIL_ALLOCATION,
                    options.fail_allocation ? options.fail_allocation + 1 : 0);
    vid_set_mode(options.large ? DM_640x480 : DM_320x240, options.deep     ? PM_RGB0888
                                                          : options.rgb555 ? PM_RGB555
                                                                           : PM_RGB565);
    const pvr_init_params_t params = {
        .opb_sizes = { PVR_BINSIZE_16, 0, PVR_BINSIZE_16, 0, PVR_BINSIZE_16 },
        .vertex_buf_size = 512 * 1024,
        .dma_enabled = options.buffered,
        .opb_overflow_count = 3,
        .vbuf_doublebuf_disabled = options.buffered,
    };
    assert_int_equal(pvr_init(&params), 0);
    static alignas(32) uint8_t list_buffer[32 * 1024];
    if (options.buffered)
        pvr_set_vertbuf(PVR_LIST_TR_POLY, list_buffer, sizeof list_buffer);
    vid_set_dithering(options.dither);
    pvr_mem_free(pvr_mem_malloc(32)); /* KOS's free figure drops for good at the first block */
    heap_at_start = pvr_mem_available();
    ctx = dctex_context_create(&options.context);
    REQUIRE(ctx);
}

int rig_stop(void **state)
{
    (void)state;
    fail_malloc(0);
    fail_waits(0);
    dctex_context_destroy(ctx);
    ctx = NULL;
    while (scratch_blocks.count > 0)
        __real_free(scratch_blocks.items[--scratch_blocks.count]);
    assert_int_equal(pvr_mem_available(), heap_at_start);
    pvrsim_test_finish();
    assert_int_equal(pvrsim_test_count_findings(NULL), 0);
    return 0;
}

int rig_run(const char *name, const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;
    for (int late = 0; late <= 1; late++) {
        render_late = late;
        print_message("Rendering %s\n", late ? "late" : "early");
        failures += _cmocka_run_group_tests(name, tests, count, NULL, NULL);
    }
    return failures != 0;
}

void rig_expect(dctex_result expected, dctex_result result, const char *file, int line)
{
    if (result == expected)
        return;
    print_error("wanted \"%s\", got \"%s\" (%s)\n", dctex_result_message(expected),
                dctex_result_message(result), dctex_error_detail(ctx));
    _fail(file, line);
}

void begin(dctex_texture *target)
{
    OK(dctex_scene_begin(ctx, target));
    pvr_list_begin(PVR_LIST_TR_POLY);
}

void finish(void)
{
    OK(dctex_scene_finish(ctx));
}

void empty_scene(void)
{
    begin(NULL);
    finish();
}
