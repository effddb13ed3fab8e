#include "inspect/file.h"

static bool unpack_members(struct inspect_file *file, struct failure *failure)
{
    const struct txfile_document *document = &file->document;
    file->views = calloc(document->member_count + 1, sizeof *file->views);
    if (!file->views)
        return FAIL(failure, "%s: out of memory", document->path);
    uint64_t unpacked = 0;
    for (uint32_t i = 0; i < document->member_count; i++) {
        if (!document->members[i].readable)
            continue;
        unpacked += document->members[i].texture.vram_bytes;
        if (unpacked > INSPECT_FILE_MAX_UNPACKED)
            return FAIL(failure, "%s: its textures unpack to more than %u MB", document->path,
                        INSPECT_FILE_MAX_UNPACKED >> 20);
        if (!txfile_view_open(&file->views[i], document, i, failure))
            return false;
    }
    for (uint32_t i = 0; document->has_palette && i < INSPECT_PALETTE_ENTRIES; i++)
        file->colors[i] = txfile_palette_color(&document->palette, i);
    return true;
}

struct inspect_file *inspect_file_open(const char *path,
                                       const struct txfile_document_options *options,
                                       enum txfile_problem *problem, struct failure *failure)
{
    struct inspect_file *file = calloc(1, sizeof *file);
    if (!file) {
        failure_format(failure, "%s: out of memory", path);
    } else if (!txfile_document_open(&file->document, path, options, problem, failure)) {
        free(file);
    } else if (!unpack_members(file, failure)) {
        inspect_file_close(file);
    } else {
        return file;
    }
    return NULL;
}

void inspect_file_close(struct inspect_file *file)
{
    if (!file)
        return;
    for (uint32_t i = 0; file->views && i < file->document.member_count; i++)
        if (file->views[i].unpacked)
            txfile_view_close(&file->views[i]);
    free(file->views);
    txfile_document_close(&file->document);
    free(file);
}

struct phrase inspect_file_member_name(const struct inspect_file *file, uint32_t member)
{
    const char *name = basename(file->document.path);
    if (file->document.member_count <= 1)
        return phrase_format("%s", name);
    if (!*file->document.members[member].texture.name)
        return phrase_format("%.240s #%u", name, member);
    struct phrase own = phrase_format("%s", file->document.members[member].texture.name);
    for (char *next = own.text; *next; next++)
        if ((uint8_t)*next < ' ' || (uint8_t)*next > '~')
            *next = '?';
    return own;
}

struct inspect_texture inspect_file_texture(const struct inspect_file *file, uint32_t member)
{
    const struct txfile_view *view = &file->views[member];
    struct inspect_texture texture = {
        .origin = INSPECT_FILE,
        .image = txfile_image(&view->texture, view->unpacked),
        .width = view->texture.picture_width,
        .height = view->texture.picture_height,
        .strided = txfile_strided(&view->texture),
        .bytes = view->texture.vram_bytes,
        .cost = view->texture.vram_bytes,
        .palette = view->color_count ? view->colors : NULL,
        .palette_size = view->color_count < 256 ? view->color_count : 256,
        .banks = 1,
        .file = file,
        .member = member,
    };
    texture.image.palette_format = TEXEL_PALETTE_ARGB8888;
    inspect_texture_set_bank(&texture, 0);
    return texture;
}
