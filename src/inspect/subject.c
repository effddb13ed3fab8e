#include "inspect/subject.h"

#include "capture/capture.h"
#include "capture/frame_dump.h"
#include "support/hash.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define HISTORY_BYTES (256U << 20)

static void close_main(struct inspect_subject *subject)
{
    inspect_run_destroy(subject->run);
    inspect_dump_close(subject->dump);
    subject->run = NULL;
    subject->dump = NULL;
    subject->fresh = false;
}

void inspect_subject_clear(struct inspect_subject *subject)
{
    close_main(subject);
    free(subject->main.path);
    for (size_t i = 0; i < subject->files.count; i++) {
        free(subject->files.items[i].path);
        inspect_file_close(subject->files.items[i].file);
    }
    free(subject->files.items);
    free(subject->catalog.textures.items);
    free(subject->map.regions.items);
    *subject = (struct inspect_subject){ 0 };
}

bool inspect_subject_go_live(struct inspect_subject *subject, struct failure *failure)
{
    if (subject->live)
        return true;
    struct inspect_run *run = inspect_run_create(HISTORY_BYTES, failure);
    if (!run)
        return false;
    close_main(subject);
    free(subject->main.path);
    subject->main.path = NULL;
    subject->run = run;
    subject->live = true;
    return true;
}

static uint64_t stamp_path(uint64_t stamp, const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return stamp;
    const uint64_t facts[] = { status.st_ino, status.st_size, status.st_mtim.tv_sec,
                               status.st_mtim.tv_nsec };
    return hash_bytes(stamp, facts, sizeof facts);
}

static uint64_t stamp_palette(uint64_t stamp, const struct inspect_file *file)
{
    return stamp_path(stamp, file ? file->document.palette_path : NULL);
}

enum kind {
    KIND_CAPTURE,
    KIND_PAIRED_VRAM, /* with registers beside it, so it may be a frame */
    KIND_DUMP_SIZED,
    KIND_OTHER,
};

static bool identify(const char *path, enum kind *kind, struct failure *failure)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(failure, "%s: %s", path, strerror(errno));
    bool paired = status.st_size == PVRSIM_VRAM_SIZE &&
                  frame_dump_find_pair(path, &(struct frame_dump_pair){ 0 });
    *kind = paired ? KIND_PAIRED_VRAM : KIND_CAPTURE;
    if (capture_is_at(path))
        return true;
    if (!S_ISREG(status.st_mode))
        return FAIL(failure, "%s: is %s", path,
                    S_ISDIR(status.st_mode) ? "a folder; name the files in it"
                                            : "not a regular file");
    *kind = status.st_size == PVRSIM_VRAM_SIZE ? KIND_DUMP_SIZED : KIND_OTHER;
    return true;
}

static bool open_main(struct inspect_subject *subject, const char *path, bool capture, bool view32,
                      struct failure *failure)
{
    if (subject->live)
        return FAIL(failure,
                    "%s: this window shows a running program; open the %s with `pvrsim view`", path,
                    capture ? "capture" : "dump");
    struct inspect_source source = { strdup(path), stamp_path(0, path), NULL };
    if (!source.path)
        return FAIL(failure, "%s: out of memory", path);
    struct inspect_run *run = capture ? inspect_run_open(path, failure) : NULL;
    struct inspect_dump *dump = capture ? NULL : inspect_dump_open(path, view32, failure);
    if (!run && !dump) {
        free(source.path);
        return false;
    }
    close_main(subject);
    free(subject->main.path);
    subject->main = source;
    subject->run = run;
    subject->dump = dump;
    return true;
}

static bool read_source(struct inspect_subject *subject, struct inspect_source *source,
                        enum txfile_problem *problem, struct failure *failure)
{
    struct txfile_document_options options = { .palette_path = subject->palette_path };
    uint64_t stamp = stamp_path(0, source->path);
    struct inspect_file *file = inspect_file_open(source->path, &options, problem, failure);
    if (file) {
        inspect_file_close(source->file);
        source->file = file;
        subject->fresh = false;
    }
    source->stamp = stamp_palette(stamp, source->file);
    return file;
}

static bool open_file(struct inspect_subject *subject, const char *path, size_t *index,
                      enum txfile_problem *problem, struct failure *failure)
{
    for (*index = 0; *index < subject->files.count; ++*index)
        if (!strcmp(subject->files.items[*index].path, path))
            return read_source(subject, &subject->files.items[*index], problem, failure);
    if (!ARRAY_RESERVE(&subject->files, *index + 1))
        return FAIL(failure, "%s: out of memory", path);
    struct inspect_source *source = &subject->files.items[*index];
    *source = (struct inspect_source){ .path = strdup(path) };
    if (!source->path)
        return FAIL(failure, "%s: out of memory", path);
    if (!read_source(subject, source, problem, failure)) {
        free(source->path);
        return false;
    }
    subject->files.count++;
    return true;
}

bool inspect_subject_open(struct inspect_subject *subject, const char *path, size_t *opened,
                          struct failure *failure)
{
    enum kind kind;
    enum txfile_problem problem = 0;
    size_t index = SIZE_MAX;
    if (!identify(path, &kind, failure))
        return false;
    if (kind == KIND_PAIRED_VRAM) {
        if (!open_main(subject, path, true, false, failure) &&
            !open_main(subject, path, false, false, failure))
            return false;
    } else if (kind == KIND_CAPTURE || !open_file(subject, path, &index, &problem, failure)) {
        index = SIZE_MAX;
        if (kind == KIND_OTHER && problem == TXFILE_UNRECOGNIZED)
            return FAIL(failure,
                        "%s: not a capture, a texture file, a palette or an 8 MB VRAM dump", path);
        if (kind == KIND_OTHER || !open_main(subject, path, kind == KIND_CAPTURE, false, failure))
            return false;
    }
    if (opened)
        *opened = index;
    return true;
}

bool inspect_subject_swap_view(struct inspect_subject *subject, struct failure *failure)
{
    return open_main(subject, subject->main.path, false, !subject->dump->view32, failure);
}

static bool reload_main(struct inspect_subject *subject, struct failure *failure)
{
    uint32_t shown = subject->run ? inspect_run_frame(subject->run)->number : 0;
    bool scrubbed = subject->run && shown < inspect_run_last_frame(subject->run);
    subject->main.stamp = stamp_path(0, subject->main.path);
    if (!open_main(subject, subject->main.path, subject->run,
                   subject->dump && subject->dump->view32, failure))
        return false;
    return !scrubbed || shown < inspect_run_first_frame(subject->run) ||
           shown > inspect_run_last_frame(subject->run) ||
           inspect_run_show(subject->run, shown, failure);
}

bool inspect_subject_reload(struct inspect_subject *subject, uint32_t *reloaded,
                            struct failure *failure)
{
    *reloaded = 0;
    if (subject->main.path && stamp_path(0, subject->main.path) != subject->main.stamp) {
        if (!reload_main(subject, failure))
            return false;
        ++*reloaded;
    }
    for (size_t i = 0; i < subject->files.count; i++) {
        struct inspect_source *source = &subject->files.items[i];
        if (stamp_palette(stamp_path(0, source->path), source->file) == source->stamp)
            continue;
        if (!read_source(subject, source, NULL, failure))
            return false;
        ++*reloaded;
    }
    return true;
}

bool inspect_subject_refresh(struct inspect_subject *subject, struct failure *failure)
{
    uint64_t run_revision = subject->run ? inspect_run_revision(subject->run) : 0;
    if (subject->fresh && subject->run_revision == run_revision)
        return true;
    subject->run_revision = run_revision;
    subject->revision++;
    subject->map.regions.count = 0;
    subject->fresh = inspect_catalog_begin(&subject->catalog, subject->run, subject->dump);
    for (size_t i = 0; i < subject->files.count && subject->fresh; i++)
        subject->fresh =
            inspect_catalog_add_file(&subject->catalog, subject->files.items[i].file, i);
    subject->fresh =
        subject->fresh && inspect_map_build(&subject->map, &subject->catalog, subject->dump);
    return subject->fresh || FAIL(failure, "out of memory");
}
