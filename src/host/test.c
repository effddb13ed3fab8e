#include <pvrsim/test.h>

#include "check/rule.h"
#include "host/inside.h"
#include "support/compare.h"
#include "support/file.h"

#include <limits.h>

#define OUT_FOLDER "pvrsim-out"

_Static_assert((int)PVRSIM_NOTE == FINDING_NOTE && (int)PVRSIM_WARNING == FINDING_WARNING &&
                   (int)PVRSIM_ERROR == FINDING_ERROR,
               "severities are converted by value");

void pvrsim_test_reset(void)
{
    host_reset();
}

void pvrsim_test_finish(void)
{
    host_finish();
}

pvrsim_result pvrsim_test_set(pvrsim_test_setting setting, uint32_t value)
{
    struct host_options options = *host_options();
    switch (setting) {
    case PVRSIM_TEST_RENDER_LATE:
        options.render_late = value != 0;
        break;
    case PVRSIM_TEST_HEAP_LIMIT:
        options.heap_limit = value;
        break;
    case PVRSIM_TEST_FAIL_ALLOCATION:
        options.fail_allocation = value;
        break;
    case PVRSIM_TEST_QUIET:
        options.quiet = value != 0;
        break;
    default:
        return PVRSIM_ERROR_ARGUMENT;
    }
    host_set_options(&options);
    return PVRSIM_OK;
}

const pvrsim_test_frame *pvrsim_test_screen(void)
{
    static pvrsim_test_frame frame;
    host_flush();
    const struct record_picture *screen = host_screen();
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

static bool write_golden(const char *path, const struct picture *screen, struct failure *failure)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(basename(path) - path), path);
    return file_make_folders(folder, failure) &&
           picture_save_png(screen, PICTURE_RGB, path, failure);
}

static bool compare_golden(const char *path, const struct picture *screen, uint32_t tolerance,
                           struct failure *failure)
{
    struct picture expected = { 0 };
    if (!picture_load(&expected, path, failure))
        return FAIL(failure, "%s; PVRSIM_UPDATE=1 writes the golden picture", failure->message);
    struct comparison comparison = compare_pictures(&expected, screen, tolerance);
    bool matches = compare_matches(&comparison);
    if (!matches) {
        const char *name = basename(path), *dot = strrchr(name, '.');
        char stem[NAME_MAX + 1];
        snprintf(stem, sizeof stem, "%.*s", dot ? (int)(dot - name) : NAME_MAX, name);
        if (compare_save(OUT_FOLDER, stem, &expected, screen, tolerance, failure))
            failure_format(failure, "look at " OUT_FOLDER "/%s-diff.png", stem);
        failure_format(failure, "%s: %s; %s", path, compare_describe(&comparison).text,
                       failure->message);
    }
    picture_free(&expected);
    return matches;
}

static bool judge_screen(const char *path, uint32_t tolerance, struct failure *failure)
{
    const pvrsim_test_frame *frame = pvrsim_test_screen();
    if (!path)
        return FAIL(failure, "the golden picture's path is NULL");
    if (!frame)
        return FAIL(failure, "%s: no frame has been drawn since pvrsim_test_reset()", path);
    const struct picture screen = { frame->width, frame->height, (uint32_t *)frame->argb };
    const char *update = getenv("PVRSIM_UPDATE");
    return update && !strcmp(update, "1") ? write_golden(path, &screen, failure)
                                          : compare_golden(path, &screen, tolerance, failure);
}

bool pvrsim_test_matches_golden(const char *path, uint32_t tolerance)
{
    struct failure failure;
    bool matches = judge_screen(path, tolerance, &failure);
    if (!matches)
        fprintf(stderr, "pvrsim: %s\n", failure.message);
    return matches;
}

pvrsim_result pvrsim_test_read_vram(const void *vram, void *bytes, size_t size)
{
    uint32_t address;
    if (!bytes || !host_vram_address((uintptr_t)vram, &address))
        return PVRSIM_ERROR_ARGUMENT;
    host_sync_vram();
    return pvrsim_device_read_vram(host_device(), address, bytes, size);
}

/* Counts those of the rule up to number `index`, which is left in `found` if there is one. */
static size_t search_findings(const char *rule, size_t index, const struct finding **found)
{
    host_flush();
    const struct world *world = host_world();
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
    struct site place = world_site(host_world(), finding->site);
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
