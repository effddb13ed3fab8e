/* pvrsim info */
#include "arguments.h"
#include "describe.h"

#include "../commands.h"
#include "../run/text.h"

#include <stdlib.h>
#include <string.h>

#define INFO_VERSION 1

enum {
    OPTION_JSON = OPTION_OWN
};

static const char usage[] =
    "Usage: pvrsim info FILE... [--json]\n\n"
    "Says what a texture file, palette or capture is. For a texture that includes its cost in\n"
    "VRAM, the flags and calls that KOS needs to draw it, and anything odd about it.\n\n"
    "  --json            one JSON object for all the files\n" READING_HELP;

json_t *json_of_text(const char *text)
{
    char *clean = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&clean, &length);
    if (!stream)
        return NULL;
    text_write(stream, text ? text : "", TEXT_JSON);
    json_t *string = fclose(stream) == 0 ? json_string(clean) : NULL;
    free(clean);
    return string;
}

void print_member(const json_t *object, const char *key)
{
    text_write(stdout, text_at(object, key), TEXT_TERMINAL);
}

static bool describe_file(json_t *file, const char *path,
                          const struct txfile_document_options *options, uint32_t *unreadable,
                          struct failure *failure)
{
    if (!add_members(file, json_pack("{so}", "path", json_of_text(path)), failure))
        return false;
    if (!options->raw && is_capture_file(path))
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
        json_object_set_new(file, "error", json_of_text(failure.message));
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
    static const struct option known[] = {
        SHAPE_OPTIONS,
        { "json", no_argument, NULL, OPTION_JSON },
        { 0 },
    };
    struct shape_arguments arguments = { 0 };
    struct txfile_document_options options;
    struct failure failure;
    bool json = false;
    for (int option; (option = arguments_next(argc, argv, ":hf:", known, &failure)) != -1;) {
        if (option == OPTION_HELP)
            return fputs(usage, stdout), EXIT_PASSED;
        if (option == OPTION_JSON)
            json = true;
        else if (!arguments_take_shape(&arguments, option, &failure))
            return command_error("%s", failure.message);
    }
    if (!arguments_for_reading(&arguments, &options, &failure))
        return command_error("%s", failure.message);
    if (optind == argc)
        return command_error("info needs a file: pvrsim info FILE... [--json]");

    json_t *report = json ? json_pack("{si s[]}", "version", INFO_VERSION, "files") : NULL;
    if (json && !report)
        return command_error("out of memory");
    int status = EXIT_PASSED;
    bool printed = false;
    for (int i = optind; i < argc; i++)
        if (report_file(argv[i], &options, json_object_get(report, "files"), &printed))
            status = EXIT_USAGE;
    if (report) {
        json_dumpf(report, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    json_decref(report);
    return status;
}
