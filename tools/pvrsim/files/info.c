/* pvrsim info */
#include "arguments.h"
#include "describe.h"

#include "../commands.h"
#include "capture/capture.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define INFO_VERSION 1

struct info_request {
    struct shape_arguments reading;
    bool json;
};

static const struct option_row rows[] = {
    { "json", NULL, "one JSON object for all the files", OPTION_FLAG(struct info_request, json) },
    { 0 },
};

static const struct syntax syntax = {
    .usage = "info FILE... [--json]",
    .about =
        "Says what a texture file, palette or capture is. For a texture that includes its cost in\n"
        "VRAM, the flags and calls that KOS needs to draw it, and anything odd about it.",
    .tables = { { .rows = rows },
                { .rows = reading_rows, .offset = offsetof(struct info_request, reading) } },
};

void print_member(const json_t *object, const char *key)
{
    text_write(stdout, text_at(object, key), TEXT_TERMINAL);
}

static bool describe_file(json_t *file, const char *path,
                          const struct txfile_document_options *options, uint32_t *unreadable,
                          struct failure *failure)
{
    if (!add_members(file, json_pack("{so}", "path", json_text(path)), failure))
        return false;
    if (!options->raw && capture_is_at(path))
        return describe_capture(file, path, failure);
    struct txfile_document document;
    if (!arguments_open(&document, path, options, failure))
        return false;
    for (uint32_t entry = 0; entry < document.member_count; entry++)
        *unreadable += !document.members[entry].readable;
    bool described = describe_document(file, &document, failure);
    txfile_document_close(&document);
    return described;
}

/* Prints the file's description, or with `files` adds it to those. */
static int report_file(const char *path, const struct txfile_document_options *options,
                       json_t *files, bool *printed)
{
    struct failure failure;
    int status = EXIT_PASSED;
    uint32_t unreadable = 0;
    json_t *file = json_object();
    if (!describe_file(file, path, options, &unreadable, &failure)) {
        fflush(stdout);
        status = command_error("%s", failure.message);
        json_object_set_new(file, "error", json_text(failure.message));
    } else if (!files) {
        fputs(*printed ? "\n" : "", stdout);
        print_member(file, "path");
        fputs(": ", stdout);
        (strcmp(text_at(file, "kind"), "capture") == 0 ? print_capture : print_document)(file);
        *printed = true;
    }
    if (unreadable) {
        fflush(stdout);
        status = command_error("%s: %u of its entries cannot be read", path, unreadable);
    }
    if (files && json_array_append(files, file) != 0)
        status = command_error("out of memory");
    json_decref(file);
    return status;
}

int command_info(int argc, char **argv)
{
    struct info_request request = { 0 };
    struct operands paths;
    int status = options_parse(&syntax, &request, argc, argv, &paths);
    if (status != OPTIONS_PARSED)
        return status;
    struct txfile_document_options options;
    struct failure failure;
    if (!arguments_for_reading(&request.reading, &options, &failure))
        return command_error("%s", failure.message);
    if (paths.count == 0)
        return command_error("info needs a file: pvrsim %s", syntax.usage);

    json_t *report = request.json ? json_pack("{si s[]}", "version", INFO_VERSION, "files") : NULL;
    if (request.json && !report)
        return command_error("out of memory");
    status = EXIT_PASSED;
    bool printed = false;
    for (size_t i = 0; i < paths.count; i++)
        if (report_file(paths.items[i], &options, json_object_get(report, "files"), &printed))
            status = EXIT_USAGE;
    if (report) {
        json_dumpf(report, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    json_decref(report);
    return status;
}
