#include "describe.h"

#include "capture/capture.h"
#include "support/text.h"

static json_t *describe_ending(const struct world *world)
{
    static const char *const names[] = {
        [RECORD_ENDING_EXITED] = "exited",     [RECORD_ENDING_STOPPED] = "stopped",
        [RECORD_ENDING_SIGNALED] = "signaled", [RECORD_ENDING_PANICKED] = "panicked",
        [RECORD_ENDING_HUNG] = "hung",
    };
    if (!world->ended)
        return json_null();
    return json_pack("{ss sI so}", "how", names[world->end.how], "code",
                     (json_int_t)world->end.code, "message", json_text(world->end.message));
}

static json_t *describe_summary(const struct capture_summary *summary)
{
    const struct world *world = &summary->world;
    bool any = summary->last_frame && summary->last_frame >= summary->first_frame;
    /* clang-format off */
    return json_pack("{ss si sI sb so so sI sI sI sI si si sI sI sI sI sI sb s{sI sI sI} so}",
        "kind", "capture",
        "capture_version", (int)summary->version,
        "file_bytes", (json_int_t)summary->file_bytes,
        "cut_short", summary->cut_short,
        "program", json_text(world->begin.program ? world->begin.program : ""),
        "recorded_by", json_text(world->begin.version ? world->begin.version : ""),
        "frames", (json_int_t)(any ? summary->last_frame - summary->first_frame + 1 : 0),
        "first_frame", (json_int_t)summary->first_frame,
        "last_frame", (json_int_t)summary->last_frame,
        "checkpoints", (json_int_t)summary->checkpoints,
        "width", (int)world->screen.surface.width,
        "height", (int)world->screen.surface.height,
        "packets", (json_int_t)summary->packets,
        "uploaded_bytes", (json_int_t)summary->memory_bytes,
        "heap_peak", (json_int_t)world->usage.heap_peak,
        "heap_size", (json_int_t)world->usage.heap_size,
        "vertex_peak", (json_int_t)world->usage.vertex_peak,
        "checked", world->begin.checked,
        "findings",
            "errors", (json_int_t)world_count_findings(world, FINDING_ERROR),
            "warnings", (json_int_t)world_count_findings(world, FINDING_WARNING),
            "notes", (json_int_t)world_count_findings(world, FINDING_NOTE),
        "ending", describe_ending(world));
    /* clang-format on */
}

bool describe_capture(json_t *file, const char *path, struct failure *failure)
{
    struct capture_summary summary;
    if (!capture_summarize(path, &summary, failure))
        return false;
    bool described = add_members(file, describe_summary(&summary), failure);
    world_clear(&summary.world);
    return described;
}

static void print_ending(const json_t *ending)
{
    const char *how = text_at(ending, "how");
    if (!how)
        fputs("not recorded", stdout);
    else if (!strcmp(how, "exited"))
        printf("exited with status %lld", number_at(ending, "code"));
    else if (!strcmp(how, "signaled"))
        printf("killed by signal %lld", number_at(ending, "code"));
    else
        fputs(how, stdout);
    if (how && *text_at(ending, "message")) {
        fputs(": ", stdout);
        print_member(ending, "message");
    }
}

void print_capture(const json_t *file)
{
    if (number_at(file, "capture_version") == 0) {
        printf("frame dump, %lldx%lld\n", number_at(file, "width"), number_at(file, "height"));
        return;
    }
    printf("pvrsim capture, version %lld, %lld bytes\n  Program  ",
           number_at(file, "capture_version"), number_at(file, "file_bytes"));
    print_member(file, "program");
    fputs(", recorded by pvrsim ", stdout);
    print_member(file, "recorded_by");
    printf("\n  Frames   %lld", number_at(file, "frames"));
    if (number_at(file, "frames"))
        printf(" (%lld to %lld), %lldx%lld", number_at(file, "first_frame"),
               number_at(file, "last_frame"), number_at(file, "width"), number_at(file, "height"));
    printf("\n  Input    %lld TA packets, %lld bytes written to VRAM\n", number_at(file, "packets"),
           number_at(file, "uploaded_bytes"));
    printf("  Peak     %s of the %s texture heap, %s of vertices\n",
           text_size((uint32_t)number_at(file, "heap_peak")).text,
           text_size((uint32_t)number_at(file, "heap_size")).text,
           text_size((uint32_t)number_at(file, "vertex_peak")).text);

    const json_t *findings = json_object_get(file, "findings");
    long long errors = number_at(findings, "errors"), warnings = number_at(findings, "warnings");
    long long notes = number_at(findings, "notes");
    if (flag_at(file, "checked"))
        printf("  Findings %lld error%s, %lld warning%s, %lld note%s\n", errors,
               text_plural(errors), warnings, text_plural(warnings), notes, text_plural(notes));
    else
        puts("  Findings checking was off");
    fputs("  Ending   ", stdout);
    print_ending(json_object_get(file, "ending"));
    putchar('\n');
    if (flag_at(file, "cut_short"))
        puts("  Odd      The file was cut short. The frames counted here are whole.");
}
