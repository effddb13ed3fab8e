#include "describe.h"

#include "support/text.h"

#include <string.h>

struct phrase summarize_texture(const struct txfile_texture *texture)
{
    const struct texel_layout *layout = &texture->layout;
    char codebook[32] = "", levels[32] = "";
    if (layout->vq)
        snprintf(codebook, sizeof codebook, ", VQ (%u %s)", texture->codebook_entries,
                 texture->codebook_entries == 1 ? "entry" : "entries");
    if (layout->mipmapped)
        snprintf(levels, sizeof levels, ", %u mip levels", texel_level_count(layout));
    return phrase_format("%ux%u %s, %s%s%s", texture->width, texture->height,
                         texel_format_name(layout->format), txfile_order_name(texture), codebook,
                         levels);
}

static void add_oddity(json_t **list, const char *name, const char *message)
{
    json_append(list, json_pack("{ss ss}", "name", name, "message", message));
}

static json_t *describe_oddities(const struct txfile_document *document,
                                 const struct txfile_view *view)
{
    json_t *list = json_array();
    for (enum txfile_oddity oddity = 0; oddity < TXFILE_ODDITY_COUNT; oddity++)
        if (view->texture.oddities >> oddity & 1)
            add_oddity(&list, txfile_oddity_name(oddity), txfile_oddity_text(oddity));
    if (texel_is_paletted(view->texture.layout.format) && view->color_count == 0)
        add_oddity(&list, "no-palette", NO_PALETTE_TEXT);
    if (is_text_mode_damaged(document))
        add_oddity(&list, "text-mode", text_mode_text(document));
    if (document->shape_guessed)
        add_oddity(&list, "format-guessed", FORMAT_GUESSED_TEXT);
    return list;
}

static json_t *describe_palette(const struct txfile_document *document,
                                const struct txfile_view *view)
{
    if (view->color_count == 0)
        return json_null();
    return json_pack("{so si ss}", "file",
                     json_text(view->palette_embedded ? document->path : document->palette_path),
                     "colors", (int)view->color_count, "format",
                     texel_palette_format_name(view->palette_format));
}

static json_t *describe_view(const struct txfile_document *document, const struct txfile_view *view)
{
    const struct txfile_texture *texture = &view->texture;
    const struct texel_layout *layout = &texture->layout;
    char flags[160];
    txfile_kos_flags(texture, flags, sizeof flags);
    /* clang-format off */
    return json_pack("{ss si si si si ss ss sb si si si sI si so ss so so so}",
        "summary", summarize_texture(texture).text,
        "width", (int)texture->width,
        "height", (int)texture->height,
        "picture_width", (int)texture->picture_width,
        "picture_height", (int)texture->picture_height,
        "format", texel_format_name(layout->format),
        "order", txfile_order_name(texture),
        "vq", layout->vq,
        "codebook_entries", (int)texture->codebook_entries,
        "mip_levels", (int)texel_level_count(layout),
        "vram_bytes", (int)texture->vram_bytes,
        "data_offset", (json_int_t)texture->data_offset,
        "data_bytes", (int)texture->data_size,
        "global_index", texture->has_global_index ? json_integer(texture->global_index) : json_null(),
        "kos_flags", flags,
        "palette", describe_palette(document, view),
        "load", describe_loading(document, view),
        "oddities", describe_oddities(document, view));
    /* clang-format on */
}

static bool describe_member(json_t *textures, const struct txfile_document *document,
                            uint32_t entry, struct failure *failure)
{
    const struct txfile_member *member = &document->members[entry];
    json_t *object =
        json_pack("{si so}", "entry", (int)entry, "name", json_text(member->texture.name));
    if (json_array_append_new(textures, object) != 0)
        return FAIL(failure, "out of memory");
    if (!member->readable)
        return add_members(object, json_pack("{so}", "error", json_text(member->error.message)),
                           failure);
    struct txfile_view view;
    bool described = txfile_view_open(&view, document, entry, failure) &&
                     add_members(object, describe_view(document, &view), failure);
    txfile_view_close(&view);
    return described;
}

bool describe_document(json_t *file, const struct txfile_document *document,
                       struct failure *failure)
{
    static const char *const wrappers[] = {
        [TXFILE_GZIP] = "gzip", [TXFILE_PRS] = "prs", [TXFILE_TEXT_MODE] = "text-mode"
    };
    const struct txfile_palette *palette = &document->palette;
    bool is_palette = document->member_count == 0;
    if (!add_members(file,
                     json_pack("{ss ss ss sI sb ss?}", "kind", is_palette ? "palette" : "texture",
                               "container", txfile_container_name(document->container), "title",
                               txfile_container_title(document->container), "file_bytes",
                               (json_int_t)document->file_size, "gzipped",
                               document->wrapper == TXFILE_GZIP, "wrapper",
                               wrappers[document->wrapper]),
                     failure))
        return false;
    if (is_palette)
        return add_members(file,
                           json_pack("{si ss si}", "colors", (int)palette->count, "format",
                                     texel_palette_format_name(palette->format), "bank",
                                     (int)palette->bank),
                           failure);

    bool described = add_members(file, json_pack("{s[]}", "textures"), failure);
    for (uint32_t entry = 0; described && entry < document->member_count; entry++)
        described = describe_member(json_object_get(file, "textures"), document, entry, failure);
    return described;
}

static void print_texture(const json_t *texture)
{
    uint32_t vram = (uint32_t)number_at(texture, "vram_bytes");
    long long width = number_at(texture, "picture_width");
    long long height = number_at(texture, "picture_height");
    printf("  Texture  %s\n", text_at(texture, "summary"));
    if (width < number_at(texture, "width") || height < number_at(texture, "height"))
        printf("  Picture  %lldx%lld, at the top left; the rest is padding\n", width, height);
    printf("  VRAM     %u bytes", vram);
    if (vram >= 1024)
        printf(" (%s)", text_size(vram).text);
    printf("\n  Flags    %s\n", text_at(texture, "kos_flags"));
    if (json_is_integer(json_object_get(texture, "global_index")))
        printf("  GBIX     %lld\n", number_at(texture, "global_index"));

    const json_t *palette = json_object_get(texture, "palette");
    if (json_is_object(palette)) {
        printf("  Palette  %lld colours, %s, from ", number_at(palette, "colors"),
               text_at(palette, "format"));
        print_member(palette, "file");
        putchar('\n');
    }
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(texture, "load"), i, item)
        printf("  %-8s %s\n", i == 0 ? "Load" : "", json_string_value(item));
    json_array_foreach(json_object_get(texture, "oddities"), i, item)
        printf("  Odd      %s [%s]\n", text_at(item, "message"), text_at(item, "name"));
}

void print_document(const json_t *file)
{
    const json_t *textures = json_object_get(file, "textures");
    size_t count = json_array_size(textures);
    bool listed = count > 1 || !strcmp(text_at(file, "container"), "pvm");
    const char *wrapper = text_at(file, "wrapper");
    printf("%s%s, %lld bytes", text_at(file, "title"),
           !wrapper                   ? ""
           : !strcmp(wrapper, "gzip") ? ", gzipped"
           : !strcmp(wrapper, "prs")  ? ", packed with PRS"
                                      : ", damaged by text-mode writing",
           number_at(file, "file_bytes"));
    if (listed) {
        long long vram = 0;
        for (size_t i = 0; i < count; i++)
            vram += number_at(json_array_get(textures, i), "vram_bytes");
        printf(", %zu texture%s, %lld bytes of VRAM in all", count, text_plural(count), vram);
    }
    putchar('\n');
    if (!textures)
        printf("  Palette  %lld colours, %s, for bank %lld\n", number_at(file, "colors"),
               text_at(file, "format"), number_at(file, "bank"));

    for (size_t i = 0; i < count; i++) {
        const json_t *texture = json_array_get(textures, i);
        if (listed) {
            printf("\n  Entry    %zu%s", i, *text_at(texture, "name") ? ": " : "");
            print_member(texture, "name");
            putchar('\n');
        }
        if (text_at(texture, "error"))
            text_print(stdout, "  Error    ", text_at(texture, "error"), "\n");
        else
            print_texture(texture);
    }
}
