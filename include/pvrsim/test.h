/*
 * Unit tests of KallistiOS and dctex code, in the test's own process and with any framework:
 *
 *     pvrsim_test_reset();
 *     pvr_init_defaults();
 *     draw_title_screen();
 *     assert_int_equal(pvrsim_test_pixel(320, 240), 0xffff0000);
 *     assert_true(pvrsim_test_matches_golden("golden/title.png", 0));
 *     assert_int_equal(pvrsim_test_count_findings(NULL), 0);
 *
 * Build with `pvrsim cc`, or against pvrsim-kos. There is one simulator in a process: call these
 * from the thread that makes the KOS calls. Whatever they return belongs to the simulator and lasts
 * until the next KOS, dctex or pvrsim call. Later releases may add members at the end of a struct.
 */
#ifndef PVRSIM_TEST_H
#define PVRSIM_TEST_H

#include <pvrsim/result.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A program that has this is a test, whose paths may be the host's as well as the console's. */
#ifndef PVRSIM_TEST_LIBRARY
__attribute__((weak)) PVRSIM_API int pvrsim_test_program;
#endif

/*
 * Gives the state of a fresh process: the PVR not initialised, VRAM and the clock as at power-on,
 * no frames, no findings, and the settings below at their defaults.
 */
PVRSIM_API void pvrsim_test_reset(void);

typedef enum pvrsim_test_setting {
    PVRSIM_TEST_RENDER_LATE = 0,     /* 1 renders a scene only when a wait forces it */
    PVRSIM_TEST_HEAP_LIMIT = 1,      /* bytes of texture memory; 0 for all there is */
    PVRSIM_TEST_FAIL_ALLOCATION = 2, /* this pvr_mem_malloc fails, counted from 1; 0 for none */
    PVRSIM_TEST_QUIET = 3,           /* 1 keeps findings off stderr */
} pvrsim_test_setting;

/* Each is 0 by default. Call between the reset and pvr_init. Fails on an unknown setting. */
PVRSIM_API pvrsim_result pvrsim_test_set(pvrsim_test_setting setting, uint32_t value);

typedef struct pvrsim_test_frame {
    uint32_t number; /* from 1 */
    uint32_t width, height;
    const uint32_t *argb; /* rows without gaps, top first; alpha is 255 */
} pvrsim_test_frame;

/*
 * The latest frame, or NULL before the first. Like the two calls after it, it first renders a scene
 * that is finished but still waiting.
 */
PVRSIM_API const pvrsim_test_frame *pvrsim_test_screen(void);

/* 0xffRRGGBB; or 0, which no pixel is, outside the screen and before the first frame. */
PVRSIM_API uint32_t pvrsim_test_pixel(uint32_t x, uint32_t y);

/*
 * True if no channel of the screen is more than `tolerance` levels of 255 from the PNG. Otherwise
 * it says why on stderr, and leaves NAME-expected.png, NAME-actual.png and NAME-diff.png in
 * pvrsim-out/. With PVRSIM_UPDATE=1 in the environment it writes the golden picture instead.
 */
PVRSIM_API bool pvrsim_test_matches_golden(const char *path, uint32_t tolerance);

/*
 * Copies from a pointer into VRAM, such as a pvr_ptr_t. It renders nothing and raises no finding.
 * Fails unless the whole range is in VRAM.
 */
PVRSIM_API pvrsim_result pvrsim_test_read_vram(const void *vram, void *bytes, size_t size);

typedef enum pvrsim_severity {
    PVRSIM_NOTE = 0,
    PVRSIM_WARNING = 1,
    PVRSIM_ERROR = 2,
} pvrsim_severity;

typedef struct pvrsim_finding {
    const char *rule; /* as `pvrsim explain` lists it */
    pvrsim_severity severity;
    const char *message;
    const char *file; /* "" when unknown */
    uint32_t line;
    uint32_t frame; /* where it first happened */
    uint32_t count; /* how often, as of the latest frame */
} pvrsim_finding;

/*
 * Distinct findings of a rule since the reset. NULL counts every error and warning, but no note.
 * A name that is no rule's gives SIZE_MAX, so that a misspelling cannot pass for silence.
 */
PVRSIM_API size_t pvrsim_test_count_findings(const char *rule);

/* One of those that were counted, in the order they arose, or NULL past the last. */
PVRSIM_API const pvrsim_finding *pvrsim_test_finding(const char *rule, size_t index);

/* Does what the program's exit would: renders what waits, and reports what is only known then. */
PVRSIM_API void pvrsim_test_finish(void);

#ifdef __cplusplus
}
#endif

#endif
