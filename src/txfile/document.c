#include "txfile/document.h"

#include "support/array.h"
#include "support/file.h"

#include <dirent.h>
#include <limits.h>
#include <strings.h>
#include <sys/stat.h>

struct unwrapped {
    uint8_t *bytes;
    size_t size, file_size;
    enum txfile_wrapper wrapper;
};

static bool read_contents(struct unwrapped *contents, const char *path, struct failure *failure)
{
    uint8_t *stored;
    size_t size;
    if (!file_read(path, TXFILE_MAX_FILE_BYTES, &stored, &size, failure))
        return false;
    struct txfile_unwrapped inner;
    struct txfile_error error;
    bool unwrapped = txfile_unwrap(&inner, stored, size, TXFILE_MAX_FILE_BYTES, &error);
    if (unwrapped && !inner.wrapper) {
        *contents = (struct unwrapped){ stored, size, size, TXFILE_UNWRAPPED };
        return true;
    }
    free(stored);
    *contents = (struct unwrapped){ inner.bytes, inner.size, size, inner.wrapper };
    return unwrapped || FAIL(failure, "%s: %s", path, error.message);
}

static bool may_be_bare(const uint8_t *bytes, size_t size)
{
    return !txfile_has_magic(bytes, size) && !txfile_has_foreign_magic(bytes, size);
}

/* `raw` is the format to take if it has no header, or NULL. */
static bool parse_palette(struct txfile_palette *palette, const uint8_t *bytes, size_t size,
                          const enum texel_palette_format *raw, struct txfile_error *error)
{
    return raw && may_be_bare(bytes, size)
               ? txfile_parse_raw_palette(palette, bytes, size, *raw, error)
               : txfile_parse_palette(palette, bytes, size, error);
}

/* Unrelated files are called .pal too, so one that the user did not name may be passed over. */
static bool load_palette(struct txfile_document *document, const char *path,
                         const enum texel_palette_format *raw, struct failure *failure)
{
    struct unwrapped contents;
    struct txfile_error error;
    if (!read_contents(&contents, path, failure))
        return false;
    if (!parse_palette(&document->palette, contents.bytes, contents.size, raw, &error)) {
        bool may_be_raw = !raw && may_be_bare(contents.bytes, contents.size);
        bool damaged =
            error.problem == TXFILE_DAMAGED && txfile_has_magic(contents.bytes, contents.size);
        free(contents.bytes);
        return (!document->palette_named && !damaged) ||
               FAIL(failure, "%s: %s%s", path, error.message,
                    may_be_raw ? "; if it is bare colours, give --palette-format" : "");
    }
    document->palette_bytes = contents.bytes;
    document->palette_wrapper = contents.wrapper;
    document->palette_path = strdup(path);
    document->has_palette = true;
    return document->palette_path || FAIL(failure, "out of memory");
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/*
 * Changes the name in `path`, which has room for any, to one that differs only in letter case or
 * by a wrapper's ending. The first in byte order wins, so that the choice is repeatable.
 */
static void find_other_spelling(char *path, char *name)
{
    char wanted[NAME_MAX + 1];
    size_t length = (size_t)snprintf(wanted, sizeof wanted, "%s", name);
    memcpy(name, ".", 2);
    DIR *folder = opendir(path);
    *name = '\0';
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *found = entry->d_name;
        if (txfile_unwrapped_length(found) == length && !strncasecmp(found, wanted, length) &&
            (!*name || strcmp(found, name) < 0))
            snprintf(name, NAME_MAX + 1, "%s", found);
    }
    closedir(folder);
}

/* Finding none is no failure. */
static bool find_palette(struct txfile_document *document, const struct txfile_texture *texture,
                         const enum texel_palette_format *raw, struct failure *failure)
{
    const char *slash = strrchr(document->path, '/');
    size_t folder = slash ? (size_t)(slash + 1 - document->path) : 0;
    char path[PATH_MAX + NAME_MAX + 1];
    for (uint32_t attempt = 0;
         !document->has_palette &&
         txfile_palette_path(texture, document->path, attempt, path, folder + NAME_MAX + 1);
         attempt++) {
        if (!is_file(path))
            find_other_spelling(path, path + folder);
        if (is_file(path) && !load_palette(document, path, raw, failure))
            return false;
    }
    return true;
}

/* The first texture that needs a palette from another file, or NULL. */
static const struct txfile_texture *lacking_palette(const struct txfile_document *document)
{
    for (uint32_t i = 0; i < document->member_count; i++) {
        const struct txfile_member *member = &document->members[i];
        if (member->readable && texel_is_paletted(member->texture.layout.format) &&
            !member->texture.palette_chunk)
            return &member->texture;
    }
    return NULL;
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

static bool is_named_vq(const char *path)
{
    size_t length = txfile_unwrapped_length(path);
    return length >= 3 && !strncasecmp(path + length - 3, ".vq", 3);
}

static bool parse(struct txfile_document *document, const enum texel_palette_format *raw_palette,
                  struct txfile_error *error)
{
    struct txfile_reader reader;
    if (raw_palette && may_be_bare(document->bytes, document->size)) {
        document->container = TXFILE_RAW;
        document->has_palette = true;
        return parse_palette(&document->palette, document->bytes, document->size, raw_palette,
                             error);
    }
    if (!txfile_open(&reader, document->bytes, document->size, error)) {
        /* vqenc's output has no content to go by; these are its defaults, with -t. */
        static const struct txfile_shape bare_vq = { .format = TEXEL_RGB565, .vq = true };
        document->shape_guessed =
            error->problem == TXFILE_UNRECOGNIZED && is_named_vq(document->path);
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
    struct unwrapped contents;
    if (!read_contents(&contents, path, failure))
        return false;
    *document = (struct txfile_document){
        .path = strdup(path),
        .file_size = contents.file_size,
        .wrapper = contents.wrapper,
        .bytes = contents.bytes,
        .size = contents.size,
    };
    if (!document->path)
        return FAIL(failure, "out of memory");

    struct txfile_error error;
    if (!(options->raw
              ? parse_raw(document, options->raw, &error)
              : parse(document, options->palette_path ? NULL : options->raw_palette, &error))) {
        *problem = error.problem;
        return FAIL(failure, "%s: %s", path, error.message);
    }
    if (options->palette_path && document->member_count > 0) {
        document->palette_named = true;
        return load_palette(document, options->palette_path, options->raw_palette, failure);
    }
    const struct txfile_texture *texture = lacking_palette(document);
    return !texture || find_palette(document, texture, options->raw_palette, failure);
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
