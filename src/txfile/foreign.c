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
    { "JASC-PAL", 8, 0, TXFILE_FOREIGN, "a Paint Shop Pro (JASC) palette" },
    { "GIMP Palette", 12, 0, TXFILE_FOREIGN, "a GIMP palette" },
    { "PAL data", 8, 8, TXFILE_FOREIGN, "a Microsoft RIFF palette" },
    { "version https://git-lfs", 23, 0, TXFILE_FOREIGN, "a Git LFS pointer (try `git lfs pull`)" },
    { "\x1F\x8B\x08", 3, 0, TXFILE_COMPRESSED, "compressed with gzip" },
    { "PK\3\4", 4, 0, TXFILE_COMPRESSED, "compressed with zip" },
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

static const struct signature *find_signature(const uint8_t *bytes, size_t size)
{
    size_t start = after_global_index(bytes, size);
    for (size_t i = 0; i < sizeof signatures / sizeof signatures[0]; i++) {
        size_t offset = start + signatures[i].offset;
        if (offset + signatures[i].length <= size &&
            !memcmp(bytes + offset, signatures[i].magic, signatures[i].length))
            return &signatures[i];
    }
    return NULL;
}

bool txfile_has_foreign_magic(const void *bytes, size_t size)
{
    return find_signature(bytes, size) != NULL;
}

const char *txfile_foreign_name(const void *bytes, size_t size)
{
    const struct signature *signature = find_signature(bytes, size);
    if (signature)
        return signature->name;
    if (may_be_imagination_v1(bytes, size))
        return "probably an Imagination PVR v1 texture, for mobile GPUs";
    if (size <= 4 || !is_text(bytes, size))
        return NULL;
    char first = *(const char *)bytes;
    return first == '\\' || first == '%' ? "a text file (TeX source, it seems)" : "a text file";
}

void txfile_refuse_foreign(const uint8_t *bytes, size_t size, struct txfile_error *error)
{
    const struct signature *signature = find_signature(bytes, size);
    const char *name = txfile_foreign_name(bytes, size);
    if (signature && signature->problem == TXFILE_COMPRESSED)
        txfile_error_format(error, TXFILE_COMPRESSED, "%s; unpack it first", name);
    else if (name)
        txfile_error_format(error, TXFILE_FOREIGN, "%s, not a Dreamcast texture", name);
    else if (size == 0)
        txfile_error_format(error, TXFILE_DAMAGED, "the file is empty");
    else
        txfile_error_format(error, TXFILE_UNRECOGNIZED,
                            "not a Dreamcast texture file: it has no .pvr, .pvm, .dt, .tex or "
                            ".kmg header");
}
