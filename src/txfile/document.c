#include "txfile/document.h"

#include "support/array.h"
#include "support/file.h"
#include "txfile/gzip.h"

#include <dirent.h>
#include <limits.h>
#include <strings.h>

struct contents {
    uint8_t *bytes;
    size_t size, file_size;
    bool gzipped;
};

static bool read_contents(struct contents *contents, const char *path, struct failure *failure)
{
    uint8_t *stored;
    if (!file_read(path, TXFILE_MAX_FILE_BYTES, &stored, &contents->file_size, failure))
        return false;
    contents->gzipped = txfile_is_gzip(stored, contents->file_size);
    if (!contents->gzipped) {
        contents->bytes = stored;
        contents->size = contents->file_size;
        return true;
    }
    bool unpacked = txfile_gunzip(stored, contents->file_size, TXFILE_MAX_FILE_BYTES,
                                  &contents->bytes, &contents->size, failure);
    free(stored);
    return unpacked || FAIL(failure, "%s: %s", path, failure->message);
}

static bool ends_with(const char *text, size_t length, const char *suffix)
{
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length &&
           !strncasecmp(text + length - suffix_length, suffix, suffix_length);
}

static size_t length_without_gz(const char *name)
{
    size_t length = strlen(name);
    return ends_with(name, length, ".gz") ? length - 3 : length;
}

static bool load_palette(struct txfile_document *document, const char *path,
                         struct failure *failure)
{
    struct contents contents;
    struct txfile_error error;
    if (!read_contents(&contents, path, failure))
        return false;
    if (!txfile_parse_palette(&document->palette, contents.bytes, contents.size, &error)) {
        free(contents.bytes);
        return FAIL(failure, "%s: %s", path, error.message);
    }
    document->palette_bytes = contents.bytes;
    document->palette_path = strdup(path);
    document->has_palette = true;
    return document->palette_path || FAIL(failure, "out of memory");
}

/* The exact spelling wins, then the first in byte order, so that the choice is repeatable. */
static bool find_ignoring_case(DIR *folder, const char *wanted, char found[NAME_MAX + 1])
{
    size_t length = strlen(wanted);
    found[0] = '\0';
    rewinddir(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (length_without_gz(name) != length || strncasecmp(name, wanted, length) != 0)
            continue;
        bool exact = !strcmp(name, wanted);
        if (exact || !found[0] || strcmp(name, found) < 0)
            snprintf(found, NAME_MAX + 1, "%s", name);
        if (exact)
            break;
    }
    return found[0];
}

/* Unrelated files are called .pal too, so one that does not parse is passed over. */
static void find_palette(struct txfile_document *document)
{
    const char *slash = strrchr(document->path, '/');
    const char *name = slash ? slash + 1 : document->path;
    int folder_length = (int)(name - document->path);
    int name_length = (int)length_without_gz(name);
    const char *dot = memrchr(name, '.', name_length);
    int stem_length = dot ? (int)(dot - name) : name_length;
    const struct {
        int length;
        const char *extension;
    } candidates[] = {
        { name_length, ".pal" },
        { stem_length, ".pvp" },
        { stem_length, ".pal" },
        { name_length, ".pvp" },
    };

    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%.*s.", folder_length, document->path);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (size_t i = 0; i < COUNT_OF(candidates) && !document->has_palette; i++) {
        char wanted[NAME_MAX + 8];
        char found[NAME_MAX + 1];
        struct failure ignored;
        snprintf(wanted, sizeof wanted, "%.*s%s", candidates[i].length, name,
                 candidates[i].extension);
        if (find_ignoring_case(folder, wanted, found)) {
            snprintf(path, sizeof path, "%.*s%s", folder_length, document->path, found);
            load_palette(document, path, &ignored);
        }
    }
    closedir(folder);
}

static bool needs_palette(const struct txfile_document *document)
{
    for (uint32_t i = 0; i < document->member_count; i++) {
        const struct txfile_member *member = &document->members[i];
        if (member->readable && txfile_is_paletted(member->texture.layout.format) &&
            !member->texture.palette_chunk)
            return true;
    }
    return false;
}

static bool create_members(struct txfile_document *document, uint32_t count,
                           struct txfile_error *error)
{
    document->members = calloc(count, sizeof *document->members);
    if (!document->members) {
        *error = (struct txfile_error){ .message = "out of memory" };
        return false;
    }
    document->member_count = count;
    return true;
}

static bool parse_raw(struct txfile_document *document, const struct txfile_shape *shape,
                      struct txfile_error *error)
{
    struct txfile_texture texture;
    if (!txfile_parse_raw(&texture, document->bytes, document->size, shape, error) ||
        !create_members(document, 1, error))
        return false;
    document->container = TXFILE_RAW;
    document->members[0] = (struct txfile_member){ .readable = true, .texture = texture };
    return true;
}

static bool parse(struct txfile_document *document, struct txfile_error *error)
{
    struct txfile_reader reader;
    if (!txfile_open(&reader, document->bytes, document->size, error)) {
        /* vqenc's output has no content to go by; these are its defaults, with -t. */
        static const struct txfile_shape bare_vq = { .format = TEXEL_RGB565, .vq = true };
        document->shape_guessed =
            error->problem == TXFILE_UNRECOGNIZED &&
            ends_with(document->path, length_without_gz(document->path), ".vq");
        return document->shape_guessed && parse_raw(document, &bare_vq, error);
    }
    document->container = reader.container;
    if (reader.count == 0) {
        document->has_palette = true;
        return txfile_parse_palette(&document->palette, document->bytes, document->size, error);
    }
    if (!create_members(document, reader.count, error))
        return false;
    bool any_readable = false;
    for (uint32_t i = 0; i < reader.count; i++) {
        struct txfile_member *member = &document->members[i];
        member->readable = txfile_next(&reader, &member->texture, &member->error);
        any_readable |= member->readable;
    }
    *error = document->members[0].error;
    return any_readable;
}

static bool load(struct txfile_document *document, const char *path,
                 const struct txfile_document_options *options, enum txfile_problem *problem,
                 struct failure *failure)
{
    struct contents contents;
    if (!read_contents(&contents, path, failure))
        return false;
    *document = (struct txfile_document){
        .path = strdup(path),
        .file_size = contents.file_size,
        .gzipped = contents.gzipped,
        .bytes = contents.bytes,
        .size = contents.size,
    };
    if (!document->path)
        return FAIL(failure, "out of memory");

    struct txfile_error error;
    if (!(options->raw ? parse_raw(document, options->raw, &error) : parse(document, &error))) {
        *problem = error.problem;
        return FAIL(failure, "%s: %s", path, error.message);
    }
    if (options->palette_path && document->member_count > 0) {
        document->palette_named = true;
        return load_palette(document, options->palette_path, failure);
    }
    if (needs_palette(document))
        find_palette(document);
    return true;
}

bool txfile_document_open(struct txfile_document *document, const char *path,
                          const struct txfile_document_options *options,
                          enum txfile_problem *problem, struct failure *failure)
{
    static const struct txfile_document_options defaults;
    enum txfile_problem found = 0;
    *document = (struct txfile_document){ 0 };
    if (load(document, path, options ? options : &defaults, &found, failure))
        return true;
    txfile_document_close(document);
    if (problem)
        *problem = found;
    return false;
}

void txfile_document_close(struct txfile_document *document)
{
    free(document->path);
    free(document->members);
    free(document->palette_path);
    free(document->bytes);
    free(document->palette_bytes);
    *document = (struct txfile_document){ 0 };
}
