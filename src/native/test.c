#define PVRSIM_TEST_LIBRARY
#include <pvrsim/test.h>

#include "check/rule.h"
#include "machine/memory.h"
#include "machine/screen.h"
#include "native/inside.h"
#include "run/golden.h"
#include "support/text.h"

_Static_assert((int)PVRSIM_NOTE == FINDING_NOTE && (int)PVRSIM_WARNING == FINDING_WARNING &&
                   (int)PVRSIM_ERROR == FINDING_ERROR,
               "severities are converted by value");

void pvrsim_test_reset(void)
{
    native_reset();
}

void pvrsim_test_finish(void)
{
    native_finish();
}

pvrsim_result pvrsim_test_set(pvrsim_test_setting setting, uint32_t value)
{
    struct run_options *options = &native_settings()->options;
    switch (setting) {
    case PVRSIM_TEST_RENDER_LATE:
        options->render = value ? RUN_RENDER_LATE : RUN_RENDER_EARLY;
        break;
    case PVRSIM_TEST_HEAP_LIMIT:
        options->heap_limit = value;
        break;
    case PVRSIM_TEST_FAIL_ALLOCATION:
        options->fail_allocation = value;
        break;
    case PVRSIM_TEST_QUIET:
        options->quiet = value != 0;
        break;
    default:
        return PVRSIM_ERROR_ARGUMENT;
    }
    return PVRSIM_OK;
}

const pvrsim_test_frame *pvrsim_test_screen(void)
{
    static pvrsim_test_frame frame;
    native_flush();
    const struct record_picture *screen = machine_screen(native_machine());
    if (!screen || !screen->argb)
        return NULL;
    frame = (pvrsim_test_frame){ screen->frame, screen->surface.width, screen->surface.height,
                                 screen->argb };
    return &frame;
}

uint32_t pvrsim_test_pixel(uint32_t x, uint32_t y)
{
    const pvrsim_test_frame *frame = pvrsim_test_screen();
    return frame && x < frame->width && y < frame->height ? frame->argb[y * frame->width + x] : 0;
}

bool pvrsim_test_matches_golden(const char *path, uint32_t tolerance)
{
    const pvrsim_test_frame *frame = pvrsim_test_screen();
    NATIVE_CALL();
    const char *update = getenv("PVRSIM_UPDATE");
    const struct golden_rules rules = { update && !strcmp(update, "1"), "PVRSIM_UPDATE=1",
                                        tolerance, RUN_DEFAULT_OUT };
    struct golden golden = { .path = path ? strdup(path) : NULL };
    if (!golden.path) {
        fputs("pvrsim: the golden picture has no path\n", stderr);
        return false;
    }
    struct picture shown[GOLDEN_ROLES] = { 0 };
    struct failure failure;
    if (!frame)
        golden_conclude(&golden, GOLDEN_NOT_RENDERED,
                        "no frame has been drawn since pvrsim_test_reset()");
    else if (!golden_judge(
                 &golden, &rules,
                 &(struct picture){ frame->width, frame->height, (uint32_t *)frame->argb }, shown,
                 &failure) &&
             golden.status != GOLDEN_ERROR)
        text_print(stderr, "pvrsim: ", failure.message, "\n");
    bool fails = golden_fails(&golden);
    if (fails) {
        golden_print(stderr, &golden);
        golden_print_help(stderr, &golden, rules.how_to_update);
    }
    picture_free(&shown[GOLDEN_EXPECTED]);
    picture_free(&shown[GOLDEN_DIFFERENCE]);
    golden_free(&golden);
    return !fails;
}

pvrsim_result pvrsim_test_read_vram(const void *vram, void *bytes, size_t size)
{
    uint32_t address;
    if (!bytes || !address_in_vram((uintptr_t)vram, &address))
        return PVRSIM_ERROR_ARGUMENT;
    NATIVE_CALL();
    machine_sync(native_machine());
    return pvrsim_device_read_vram(machine_device(native_machine()), address, bytes, size);
}

/* Counts those of the rule up to number `index`, which is left in `found` if there is one. */
static size_t search_findings(const char *rule, size_t index, const struct finding **found)
{
    native_flush();
    const struct world *world = machine_world(native_machine());
    size_t count = 0;
    for (size_t i = 0; i < world->findings.count; i++) {
        const struct finding *finding = &world->findings.items[i];
        bool counts = rule ? !strcmp(finding->rule, rule) : finding->severity != FINDING_NOTE;
        if (counts && count++ == index)
            *found = finding;
    }
    return count;
}

size_t pvrsim_test_count_findings(const char *rule)
{
    const struct finding *first;
    return rule && !rule_find(rule) ? SIZE_MAX : search_findings(rule, 0, &first);
}

const pvrsim_finding *pvrsim_test_finding(const char *rule, size_t index)
{
    static pvrsim_finding result;
    const struct finding *finding = NULL;
    search_findings(rule, index, &finding);
    if (!finding)
        return NULL;
    struct site place = world_site(machine_world(native_machine()), finding->site);
    result = (pvrsim_finding){
        .rule = finding->rule,
        .severity = (pvrsim_severity)finding->severity,
        .message = finding->message,
        .file = place.file,
        .line = place.line,
        .frame = finding->frame,
        .count = finding->count,
    };
    return &result;
}
