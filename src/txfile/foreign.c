/* Files that get mistaken for Dreamcast textures, so that a refusal can say what they are. */
#include "txfile/parse.h"

#define IMAGINATION_V1_HEADER_BYTES 44U

static const struct signature {
    const char *magic;
    uint8_t length, offset;
    enum txfile_problem problem;
    const char *name;
} signatures[] = {
    { "PVR\3", 4, 0, TXFILE_FOREIGN, "an Imagination PVR v3 texture, for mobile GPUs" },
    { "\3RVP", 4, 0, TXFILE_FOREIGN, "an Imagination PVR v3 texture, for mobile GPUs" },
    { "PVR!", 4, 44, TXFILE_FOREIGN, "an Imagination PVR v2 texture, for mobile GPUs" },
    { "CCZ!", 4, 0, TXFILE_FOREIGN, "a Cocos2d CCZ texture, for mobile GPUs" },
    { "GVRT", 4, 0, TXFILE_FOREIGN, "a GameCube/Wii GVR texture" },
    { "GVMH", 4, 0, TXFILE_FOREIGN, "a GameCube/Wii GVM archive" },
    { "GVPL", 4, 0, TXFILE_FOREIGN, "a GameCube/Wii GVP palette" },
    { "PVRX", 4, 0, TXFILE_FOREIGN, "an Xbox PVRX texture" },
    { "XVRT", 4, 0, TXFILE_FOREIGN, "an Xbox XVR texture" },
    { "XVMH", 4, 0, TXFILE_FOREIGN, "an Xbox XVM archive" },
    { "DDS ", 4, 0, TXFILE_FOREIGN, "a DirectDraw DDS texture" },
    { "\xABKTX", 4, 0, TXFILE_FOREIGN, "a Khronos KTX texture" },
    { "\x89PNG", 4, 0, TXFILE_FOREIGN, "a PNG picture" },
    { "JFIF", 4, 6, TXFILE_FOREIGN, "a JPEG picture" },
    { "Exif", 4, 6, TXFILE_FOREIGN, "a JPEG picture" },
    { "GIF8", 4, 0, TXFILE_FOREIGN, "a GIF picture" },
    { "version https://git-lfs", 23, 0, TXFILE_FOREIGN, "a Git LFS pointer (try `git lfs pull`)" },
    { "\x1F\x8B\x08", 3, 0, TXFILE_COMPRESSED, "gzip" },
    { "PK\3\4", 4, 0, TXFILE_COMPRESSED, "zip" },
    /* PRS has no magic, but starts with a byte of flags and then the first bytes as they are. */
    { "PVMH", 4, 1, TXFILE_COMPRESSED, "Sega's PRS" },
    { "GBIX", 4, 1, TXFILE_COMPRESSED, "Sega's PRS" },
    { "PVRT", 4, 1, TXFILE_COMPRESSED, "Sega's PRS" },
};

/* Version 1 has no magic, only its header's length, a height and a width. */
static bool may_be_imagination_v1(const uint8_t *bytes, size_t size)
{
    return size >= IMAGINATION_V1_HEADER_BYTES && load32(bytes) == IMAGINATION_V1_HEADER_BYTES &&
           load32(bytes + 4) - 1 < 16384 && load32(bytes + 8) - 1 < 16384;
}

/* Raw texels can be printable too, but text also has lines. */
static bool is_text(const uint8_t *bytes, size_t size)
{
    bool has_lines = false;
    size_t ascii = 0;
    size_t length = size < 2048 ? size : 2048;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] < ' ' && bytes[i] != '\n' && bytes[i] != '\r' && bytes[i] != '\t')
            return false;
        has_lines |= bytes[i] == '\n';
        ascii += bytes[i] < 127;
    }
    return (has_lines || size < 128) && ascii > length / 2;
}

static size_t after_global_index(const uint8_t *bytes, size_t size)
{
    bool indexed = has_magic(bytes, size, 0, "GBIX") || has_magic(bytes, size, 0, "GCIX");
    return indexed && size >= 8 && load32(bytes + 4) <= size - 8 ? 8 + load32(bytes + 4) : 0;
}

void txfile_name_foreign(const uint8_t *bytes, size_t size, struct txfile_error *error)
{
    size_t start = after_global_index(bytes, size);
    for (size_t i = 0; i < sizeof signatures / sizeof signatures[0]; i++) {
        const struct signature *signature = &signatures[i];
        size_t offset = start + signature->offset;
        if (offset + signature->length > size ||
            memcmp(bytes + offset, signature->magic, signature->length) != 0)
            continue;
        txfile_error_format(error, signature->problem,
                            signature->problem == TXFILE_FOREIGN
                                ? "%s, not a Dreamcast texture"
                                : "compressed with %s; unpack it first",
                            signature->name);
        return;
    }
    if (size == 0)
        txfile_error_format(error, TXFILE_DAMAGED, "the file is empty");
    else if (may_be_imagination_v1(bytes, size))
        txfile_error_format(error, TXFILE_FOREIGN,
                            "probably an Imagination PVR v1 texture, for mobile GPUs, not a "
                            "Dreamcast texture");
    else if (size > 4 && is_text(bytes, size))
        txfile_error_format(error, TXFILE_FOREIGN, "a text file%s, not a Dreamcast texture",
                            bytes[0] == '\\' || bytes[0] == '%' ? " (TeX source, it seems)" : "");
    else
        txfile_error_format(error, TXFILE_UNRECOGNIZED,
                            "not a Dreamcast texture file: it has no .pvr, .pvm, .dt, .tex or "
                            ".kmg header");
}
