/* library_writes CALL SIZE: writes 320 known bytes into a block of SIZE through that call. */
#include <kos.h>
#include <png/png.h>
#include <zlib/zlib.h>

#include <fstream>
#include <string>
#include <strings.h>

enum {
    SIZE = 320
};

static void read_png(uint8_t *block, bool by_rows)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_bytep rows[] = { block, block + 108, block + 216 };
    png_init_io(png, fopen("/ram/png", "rb"));
    png_read_info(png, info);
    if (!by_rows)
        png_read_image(png, rows);
    for (int y = 0; by_rows && y < 3; y++)
        png_read_row(png, rows[y], nullptr);
    png_destroy_read_struct(&png, &info, nullptr);
}

static void read_zlib(const std::string &call, uint8_t *block, const uint8_t *bytes)
{
    uint8_t packed[SIZE];
    uLongf packed_size = SIZE, size = SIZE;
    compress(packed, &packed_size, bytes, SIZE);
    gzFile file = gzopen("/ram/bytes", "rb");
    z_stream stream = { packed, (uInt)packed_size, 0, block, SIZE };
    inflateInit(&stream);
    if (call == "gzread")
        gzread(file, block, SIZE);
    if (call == "gzfread")
        gzfread(block, 4, SIZE / 4, file);
    if (call == "uncompress")
        uncompress(block, &size, packed, packed_size);
    if (call == "inflate")
        assert(inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.next_out == block + SIZE);
    inflateEnd(&stream);
    gzclose(file);
}

int main(int, char **argv)
{
    static char text[SIZE + 4];
    memset(text, 'x', SIZE - 1);
    std::ofstream("/ram/bytes").write(text, SIZE);
    png_write_file("/ram/png", (uint8_t *)text, 36, 3);
    pvr_init_defaults();
    char *block = (char *)pvr_mem_malloc(atoi(argv[2]));

    const std::string call = argv[1];
    if (call == "strcpy")
        strcpy(block, text);
    else if (call == "strncpy")
        strncpy(block, text, SIZE);
    else if (call == "snprintf")
        snprintf(block, SIZE, "%s%s", text + 1, text + SIZE - 2);
    else if (call == "bcopy")
        bcopy(text, block, SIZE);
    else if (call == "fgets")
        fgets(block, SIZE, fopen("/ram/bytes", "r"));
    else if (call == "istream::read")
        std::ifstream("/ram/bytes").read(block, SIZE);
    else if (call.rfind("png_", 0) == 0)
        read_png((uint8_t *)block, call == "png_read_row");
    else if (call == "bfont")
        return bfont_draw_ex(block, 12, 1, 0, 8, true, 'x', false, false) != 12;
    else
        read_zlib(call, (uint8_t *)block, (uint8_t *)text);
    return memcmp(block, text, SIZE) != 0;
}
