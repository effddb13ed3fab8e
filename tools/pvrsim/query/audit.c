/* pvrsim audit */
#include "answers.h"

#include "../commands.h"
#include "../options.h"
#include "capture/capture.h"
#include "inspect/audit.h"

#include <math.h>

struct request {
    bool json;
};

static const struct option_row rows[] = {
    { "json", NULL, "write the advice as JSON", OPTION_FLAG(struct request, json) },
    { 0 },
};

static const struct syntax syntax = {
    .usage = "audit CAPTURE [--json]",
    .about = "Says where a run wastes video memory, and what to do, the largest saving first.\n"
             "It knows only what the capture shows, so record all of the game that you can.",
    .tables = { { .rows = rows } },
    .notes = "In a command, the PNG stands for the artist's picture. To get it from the capture:\n"
             "pvrsim decode CAPTURE --frame N --entry ADDRESS -o NAME.png",
};

static json_t *audit_json(const struct inspect_audit *audit)
{
    json_t *list = json_array();
    for (size_t i = 0; i < audit->advice.count; i++) {
        const struct advice *advice = &audit->advice.items[i];
        bool encoded = *advice->command.text, lossless = isinf(advice->psnr);
        json_append(&list,
                    json_pack("{so ss si si si so sb so so}", "texture",
                              json_text(advice->texture.text), "kind",
                              advice_kind_name(advice->kind), "saves_bytes", advice->saves_bytes,
                              "address", advice->address, "frame", advice->frame, "message",
                              json_text(advice->text.text), "lossless", lossless, "psnr",
                              lossless ? json_null() : json_real(advice->psnr), "command",
                              json_text(encoded ? advice->command.text : NULL)));
    }
    return json_pack("{si sb si si so}", "frames", audit->frames_read, "complete",
                     !audit->survey.incomplete, "saves_bytes", audit->total.bytes, "lossless_bytes",
                     audit->total.lossless_bytes, "advice", list);
}

static void print_audit(const struct inspect_audit *audit)
{
    for (size_t i = 0; i < audit->advice.count; i++) {
        const struct advice *advice = &audit->advice.items[i];
        printf("%9s  %-13s  ", text_size(advice->saves_bytes).text, advice_kind_name(advice->kind));
        text_print(stdout, "", advice->texture.text, "");
        printf(" (0x%06X in frame %u)\n", advice->address, advice->frame);
        text_print(stdout, "           ", advice->text.text, "\n");
        if (*advice->command.text)
            text_print(stdout, "           ", advice->command.text,
                       phrase_format("  # %.32s\n", advice_quality(advice).text).text);
    }
    printf("%s%s\n", audit->advice.count ? "\n" : "", inspect_audit_summary(audit).text);
}

int command_audit(int argc, char **argv)
{
    struct request request = { 0 };
    struct operands operands;
    int status = options_parse(&syntax, &request, argc, argv, &operands);
    if (status != OPTIONS_PARSED)
        return status;
    if (operands.count != 1)
        return command_error("audit needs one capture; see `pvrsim audit --help`");
    struct failure failure;
    struct inspect_audit audit = { 0 };
    struct capture *capture = capture_open(operands.items[0], &failure);
    bool done = capture;
    while (done && !audit.done)
        done = inspect_audit_step(&audit, capture_tape(capture), &failure);
    if (done && !audit.frames_read)
        done = FAIL(&failure, "%s holds no complete frame", operands.items[0]);
    if (done && request.json)
        done = query_print(audit_json(&audit), &failure);
    else if (done)
        print_audit(&audit);
    inspect_audit_free(&audit);
    capture_close(capture);
    return done ? EXIT_PASSED : command_error("%s", failure.message);
}
