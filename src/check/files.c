#include "check/files.h"

#include "check/describe.h"
#include "txfile/txfile.h"

/*
 * A texture is known by all but the ends of its data, which a program that miscounts the file's
 * header loses: the start if it skips too much, and the end if it skips too little.
 */
#define HEAD_MARGIN 32
#define TAIL_MARGIN FILE_HEADER_BYTES
#define SHIFT_STEP 4
#define MIN_BYTES 256U
#define FINGERPRINT_WORDS 16U
#define SHORT_PADDING_BYTES 4U

struct found_file {
    const struct texture_file *file;
    int32_t shift; /* of its data, from where the search began */
};

static uint32_t known_bytes(uint32_t size)
{
    return size - HEAD_MARGIN - TAIL_MARGIN;
}

/* It spares hashing all the bytes at each size and shift. `known` is past the head margin. */
static uint64_t fingerprint(const uint8_t *known, uint32_t size)
{
    uint64_t hash = size, word;
    for (uint32_t i = 0; i < FINGERPRINT_WORDS; i++) {
        memcpy(&word,
               known + (uint64_t)i * (known_bytes(size) - sizeof word) / (FINGERPRINT_WORDS - 1),
               sizeof word);
        hash = hash_word(hash, word);
    }
    return hash;
}

static bool add_size(struct files *files, uint32_t size)
{
    size_t at = 0;
    while (at < files->sizes.count && files->sizes.items[at] > size)
        at++;
    if (at < files->sizes.count && files->sizes.items[at] == size)
        return true;
    if (!ARRAY_RESERVE(&files->sizes, files->sizes.count + 1))
        return false;
    uint32_t *place = files->sizes.items + at;
    memmove(place + 1, place, (files->sizes.count++ - at) * sizeof *place);
    *place = size;
    return true;
}

/* Data that needs converting never reaches VRAM as it is, and a flat colour could be anything. */
static bool can_be_recognized(const struct txfile_texture *texture)
{
    bool as_is =
        texture->storage == TXFILE_STORED_AS_IS || texture->storage == TXFILE_STORED_SHORT_PADDING;
    if (!as_is || texture->run_length || !txfile_drawable(texture) ||
        texture->data_size < MIN_BYTES)
        return false;
    const uint8_t *known = texture->data + HEAD_MARGIN;
    return memcmp(known, known + 8, known_bytes(texture->data_size) - 8) != 0;
}

static struct texture_file *describe_file(const char *name, const struct txfile_texture *texture)
{
    struct texture_file *file = malloc(sizeof *file + strlen(name) + 1);
    if (!file)
        return NULL;
    *file = (struct texture_file){
        .layout = texture->layout,
        .width = texture->width,
        .height = texture->height,
        .picture_width = txfile_is_padded(texture) ? texture->picture_width : 0,
        .picture_height = txfile_is_padded(texture) ? texture->picture_height : 0,
        .size = texture->data_size,
        .lead = txfile_codebook_gap(texture) +
                (texture->storage == TXFILE_STORED_SHORT_PADDING ? SHORT_PADDING_BYTES : 0),
        .header_size =
            texture->data_offset < FILE_HEADER_BYTES ? texture->data_offset : FILE_HEADER_BYTES,
    };
    memcpy(file->header, texture->data - file->header_size, file->header_size);
    memcpy(file->name, name, strlen(name) + 1);
    return file;
}

static bool same_shape(const struct texture_file *file, const struct txfile_texture *texture)
{
    return texel_tcw(&file->layout) == texel_tcw(&texture->layout) &&
           file->width == texture->width && file->height == texture->height;
}

static bool add_texture(struct files *files, const char *name, const struct txfile_texture *texture)
{
    const uint8_t *known = texture->data + HEAD_MARGIN;
    uint32_t size = texture->data_size;
    uint64_t quick = fingerprint(known, size), key = hash_bytes(0, known, known_bytes(size));
    struct known_texture *entry = TABLE_ADD(&files->textures, &key);
    if (!entry || !TABLE_ADD(&files->fingerprints, &quick) || !add_size(files, size))
        return false;
    if (entry->file)
        entry->file->ambiguous |= !same_shape(entry->file, texture);
    else
        entry->file = describe_file(name, texture);
    return entry->file;
}

void files_opened(struct files *files, const char *path, const void *bytes, size_t size)
{
    struct txfile_reader reader;
    if (!txfile_open(&reader, bytes, size, NULL))
        return;
    for (uint32_t i = 0; i < reader.count; i++) {
        struct txfile_texture texture;
        if (!txfile_next(&reader, &texture, NULL) || !can_be_recognized(&texture))
            continue;
        struct phrase name = *texture.name ? phrase_format("%s:%s", basename(path), texture.name)
                             : reader.count > 1 ? phrase_format("%s:%u", basename(path), i)
                                                : phrase_format("%s", basename(path));
        if (!add_texture(files, name.text, &texture))
            report_out_of_memory(files->memory->report);
    }
}

static const struct texture_file *look_up(const struct files *files, const uint8_t *known,
                                          uint32_t size)
{
    uint64_t key = fingerprint(known, size);
    if (!TABLE_FIND(&files->fingerprints, &key))
        return NULL;
    key = hash_bytes(0, known, known_bytes(size));
    const struct known_texture *entry = TABLE_FIND(&files->textures, &key);
    return entry ? entry->file : NULL;
}

/* The largest of at least `least` bytes, at the smallest shift: 0, 4, -4, 8, -8 and so on. */
static struct found_file find(const struct files *files, const uint8_t *bytes, uint32_t available,
                              uint32_t least)
{
    for (size_t i = 0; i < files->sizes.count && files->sizes.items[i] >= least; i++) {
        uint32_t size = files->sizes.items[i];
        for (int32_t shift = 0; shift <= (int32_t)TAIL_MARGIN;
             shift = shift > 0 ? -shift : SHIFT_STEP - shift) {
            bool fits = shift >= -HEAD_MARGIN && size - TAIL_MARGIN + shift <= available;
            const struct texture_file *file =
                fits ? look_up(files, bytes + (shift + HEAD_MARGIN), size) : NULL;
            if (file)
                return (struct found_file){ file, shift };
        }
    }
    return (struct found_file){ 0 };
}

static bool starts_with_header(const uint8_t *bytes, struct found_file found)
{
    const struct texture_file *file = found.file;
    return found.shift > 0 && (uint32_t)found.shift <= file->header_size &&
           memcmp(bytes, file->header + file->header_size - found.shift, found.shift) == 0;
}

/* Tells the writers, the blocks and the stream. The search began at `offset`. */
static void place(struct files *files, struct found_file found, uint32_t offset, uint32_t available)
{
    struct memory *memory = files->memory;
    const struct texture_file *file = found.file;
    uint32_t data = offset + found.shift;
    uint32_t first =
        found.shift < 0 || starts_with_header(memory->vram + offset, found) ? offset : data;
    uint32_t end = data + file->size < offset + available ? data + file->size : offset + available;

    const struct writer *former = memory_writer_at(memory, offset + found.shift + HEAD_MARGIN);
    struct writer writer = former ? *former : (struct writer){ .kind = WRITER_STORE };
    writer.file = file;
    writer.file_offset = data;
    writer.upload.name = file->name;
    if (!writer.upload.layout_known) {
        writer.upload.offset = first;
        writer.upload.size = end - first;
    }
    memory_set_writer(memory, first, end - first, &writer);

    /* Whole, and where it is, the file's layout describes the range. */
    struct upload described = writer.upload;
    described.offset = found.shift > 0 ? data : offset;
    described.size = end - described.offset;
    described.frame = report_frame(memory->report);
    described.format_known = !file->ambiguous;
    described.picture_width = file->picture_width;
    described.picture_height = file->picture_height;
    if (described.transfer == TRANSFER_TWIDDLER) {
        described.layout.format = file->layout.format;
    } else {
        described.layout_known = !file->ambiguous && !file->lead && found.shift >= 0;
        described.layout = file->layout;
    }
    if (!blocks_name_after_file(&memory->blocks, described.offset, described.size, file->name))
        report_out_of_memory(memory->report);
    memory->host->record(memory->host->user,
                         &(struct record){ .type = RECORD_TEXTURE_FILE, .upload = described });
}

void files_find_near(struct files *files, uint32_t offset)
{
    const struct memory *memory = files->memory;
    if (!files->sizes.count)
        return;
    /* A mip chain's padding need not have been written. */
    uint32_t limit = offset + files->sizes.items[0] + TAIL_MARGIN;
    uint32_t run = memory_written_run(memory, offset + HEAD_MARGIN, limit),
             available = run ? HEAD_MARGIN + run : 0;
    struct found_file found = find(files, memory->vram + offset, available, 0);
    if (found.file)
        place(files, found, offset, available);
}

/* The twiddler takes plain rows, of the size and depth that it is told. */
static bool judge_twiddled(const struct files *files, const struct upload *upload,
                           struct found_file found)
{
    const struct texture_file *file = found.file;
    const struct texel_layout *layout = &file->layout;
    uint32_t bits = texel_format_bits(layout->format);
    const char *fault = layout->vq || layout->mipmapped ? "is not one plain image"
                        : !layout->linear               ? "is twiddled already"
                        : found.shift                   ? "starts at another byte of the file"
                        : bits != texel_format_bits(upload->layout.format) ? "has another depth"
                        : layout->pitch != upload->width                   ? "has another width"
                                                                           : NULL;
    if (!fault || file->ambiguous)
        return fault;
    struct report *report = files->memory->report;
    if (!REPORT_ON(report, RULE_TEXTURE_FILE_MISMATCH, FINDING_ERROR, report_site(report),
                   ((struct subject){ hash_text(0, file->name), file->name }),
                   "%s twiddles the texture of \"%s\" as %ux%u at %u bits, but it %s",
                   report_call(report), file->name, upload->width, upload->height,
                   texel_format_bits(upload->layout.format), fault))
        return true;
    report_about(report, FINDING_NONE, upload->offset);
    if (layout->linear && !layout->vq)
        report_help(report,
                    "pass the bytes after the file's header, as %ux%u with PVR_TXRLOAD_%uBPP",
                    layout->pitch, file->height, bits);
    else
        report_help(report,
                    "copy the bytes after the file's header as they are, with pvr_txr_load()");
    return true;
}

void files_judge_upload(struct files *files, const struct upload *upload)
{
    uint32_t offset = upload->offset, size = upload->size;
    if (!files->sizes.count || size < MIN_BYTES - TAIL_MARGIN || upload->view32)
        return;
    bool twiddled = upload->transfer == TRANSFER_TWIDDLER;
    if (twiddled && !upload->layout_known)
        return;
    const uint8_t *bytes =
        twiddled ? (const uint8_t *)upload->source : files->memory->vram + offset;
    struct found_file found = find(files, bytes, size, size / 2 + 1);
    struct writer *writer = memory_writer_at(files->memory, offset);
    if (!found.file || !writer || writer->faulted)
        return;
    writer->faulted = twiddled && judge_twiddled(files, upload, found);
    if (!writer->faulted)
        place(files, found, offset, size);
}

void files_release(struct files *files)
{
    for (size_t i = 0; i < files->textures.count; i++)
        free(files->textures.items[i].file);
    TABLE_RELEASE(&files->textures);
    TABLE_RELEASE(&files->fingerprints);
    free(files->sizes.items);
}
