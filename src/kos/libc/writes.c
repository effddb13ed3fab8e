/*
 * The other library calls that write a program's memory. <pvrsim/store_hooks.h> sends them here. If
 * one is aimed at VRAM it writes to main memory instead, and what it wrote goes on as a memcpy.
 */
#include "kos/export.h"
#include "native/host_layout.h"
#include "native/native.h"
#include "native/store_hooks.h"

#include <png.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

struct stage {
    const char *call;
    const void *caller;
    void *destination;
    void *bytes; /* for the call to write: `destination` itself, unless that is in VRAM */
    size_t size; /* that it may write */
};

#define STAGE(call, destination, size) \
    open_stage(call, __builtin_return_address(0), destination, size)

static bool is_vram(const void *pointer)
{
    uint32_t address;
    return address_in_vram((uintptr_t)pointer, &address);
}

static struct stage open_stage(const char *call, const void *caller, void *destination, size_t size)
{
    struct stage stage = { call, caller, destination, destination, size };
    if (is_vram(destination)) {
        stage.size = size < PVRSIM_VRAM_SIZE ? size : PVRSIM_VRAM_SIZE;
        stage.bytes = calloc(stage.size + 1, 1);
        if (!stage.bytes)
            native_panic("out of memory");
    }
    return stage;
}

static void close_stage(const struct stage *stage, size_t written)
{
    if (stage->bytes == stage->destination)
        return;
    const struct native_call call = native_call_enter(stage->call, stage->caller);
    pvrsim_hook_memcpy(stage->destination, stage->bytes,
                       written < stage->size ? written : stage->size);
    native_call_leave(&call);
    free(stage->bytes);
}

/* For a stream of a file's bytes. `got` is negative if it failed. */
static void close_read(const struct stage *stage, ssize_t got)
{
    close_stage(stage, got > 0 ? (size_t)got : 0);
    host_layout_check_read(stage->call, stage->caller, HOST_LAYOUT_ANY_FILE, stage->destination,
                           stage->size, got);
}

/* `size` bytes of `source`, and then zeros up to `total`. */
static void copy_padded(struct stage stage, const void *source, size_t size)
{
    size = size < stage.size ? size : stage.size;
    memmove(stage.bytes, source, size);
    memset((char *)stage.bytes + size, 0, stage.size - size);
    close_stage(&stage, stage.size);
}

HOOK(void *, mempcpy, void *destination, const void *source, size_t size)
{
    copy_padded(STAGE("mempcpy", destination, size), source, size);
    return (char *)destination + size;
}

HOOK(void, bcopy, const void *source, void *destination, size_t size)
{
    copy_padded(STAGE("bcopy", destination, size), source, size);
}

HOOK(void, bzero, void *destination, size_t size)
{
    if (!is_vram(destination)) {
        memset(destination, 0, size);
        return;
    }
    const struct native_call call = native_call_enter("bzero", __builtin_return_address(0));
    pvrsim_hook_memset(destination, 0, size);
    native_call_leave(&call);
}

HOOK(char *, strcpy, char *destination, const char *text)
{
    size_t length = strlen(text);
    copy_padded(STAGE("strcpy", destination, length + 1), text, length);
    return destination;
}

HOOK(char *, strncpy, char *destination, const char *text, size_t size)
{
    copy_padded(STAGE("strncpy", destination, size), text, strnlen(text, size));
    return destination;
}

HOOK(char *, strcat, char *destination, const char *text)
{
    size_t length = strlen(text);
    copy_padded(STAGE("strcat", strchr(destination, 0), length + 1), text, length);
    return destination;
}

HOOK(char *, strncat, char *destination, const char *text, size_t limit)
{
    size_t length = strnlen(text, limit);
    copy_padded(STAGE("strncat", strchr(destination, 0), length + 1), text, length);
    return destination;
}

/* A `size` of SIZE_MAX is sprintf's, whose text may even be one of its own arguments. */
__attribute__((format(printf, 2, 0))) static int print(struct stage stage, const char *format,
                                                       va_list arguments)
{
    int length = stage.size == SIZE_MAX ? vsprintf(stage.bytes, format, arguments)
                                        : vsnprintf(stage.bytes, stage.size, format, arguments);
    close_stage(&stage, length < 0 ? 0 : (size_t)length + 1);
    return length;
}

HOOK(int, vsprintf, char *text, const char *format, va_list arguments)
{
    return print(STAGE("vsprintf", text, SIZE_MAX), format, arguments);
}

HOOK(int, vsnprintf, char *text, size_t size, const char *format, va_list arguments)
{
    return print(STAGE("vsnprintf", text, size), format, arguments);
}

HOOK(int, sprintf, char *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = print(STAGE("sprintf", text, SIZE_MAX), format, arguments);
    va_end(arguments);
    return length;
}

HOOK(int, snprintf, char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = print(STAGE("snprintf", text, size), format, arguments);
    va_end(arguments);
    return length;
}

static char *close_line(const struct stage *stage, const char *line)
{
    close_stage(stage, line ? strlen(line) + 1 : 0);
    return line ? stage->destination : NULL;
}

HOOK(char *, fgets, char *line, int size, FILE *stream)
{
    const struct stage stage = STAGE("fgets", line, size > 0 ? (size_t)size : 0);
    return close_line(&stage, fgets(stage.bytes, (int)stage.size, stream));
}

HOOK(char *, gzgets, gzFile file, char *line, int size)
{
    const struct stage stage = STAGE("gzgets", line, size > 0 ? (size_t)size : 0);
    return close_line(&stage, gzgets(file, stage.bytes, (int)stage.size));
}

HOOK(int, gzread, gzFile file, void *buffer, unsigned int size)
{
    const struct stage stage = STAGE("gzread", buffer, size);
    int got = gzread(file, stage.bytes, (unsigned int)stage.size);
    close_read(&stage, got);
    return got;
}

HOOK(size_t, gzfread, void *buffer, size_t size, size_t count, gzFile file)
{
    const struct stage stage = STAGE("gzfread", buffer, size * count);
    size_t got = gzfread(stage.bytes, 1, stage.size, file);
    close_read(&stage, (ssize_t)got);
    return got ? got / size : 0;
}

HOOK(int, uncompress, Bytef *buffer, uLongf *size, const Bytef *packed, uLong packed_size)
{
    const struct stage stage = STAGE("uncompress", buffer, *size);
    *size = stage.size;
    int result = uncompress(stage.bytes, size, packed, packed_size);
    close_stage(&stage, *size);
    return result;
}

HOOK(int, inflate, z_stream *stream, int flush)
{
    Bytef *buffer = stream->next_out;
    uInt room = stream->avail_out;
    const struct stage stage = STAGE("inflate", buffer, room);
    stream->next_out = stage.bytes;
    stream->avail_out = (uInt)stage.size;
    int result = inflate(stream, flush);
    uInt written = (uInt)stage.size - stream->avail_out;
    close_stage(&stage, written);
    stream->next_out = written ? buffer + written : buffer;
    stream->avail_out = room - written;
    return result;
}

/* The file that libpng is reading, for the size of its rows. */
static _Thread_local struct {
    png_structp png;
    png_infop info;
} reading;

HOOK(void, png_read_info, png_structp png, png_infop info)
{
    reading.png = png;
    reading.info = info;
    png_read_info(png, info);
}

/* Each pass of an interlaced file adds to a row, so libpng writes in place, and that is undone. */
struct rows {
    png_bytepp rows;
    size_t count, row_bytes;
    uint8_t *before; /* NULL if they are not in VRAM */
};

static struct rows save_rows(png_structp png, png_bytepp rows, size_t count)
{
    struct rows saved = { .rows = rows, .count = count };
    if (png == reading.png && rows && count && is_vram(rows[0])) {
        saved.row_bytes = png_get_rowbytes(png, reading.info);
        saved.before = calloc(count + 1, saved.row_bytes);
    }
    for (size_t i = 0; saved.before && i < count; i++)
        memcpy(saved.before + i * saved.row_bytes, rows[i], saved.row_bytes);
    return saved;
}

static void write_rows_again(const char *call, const void *caller, struct rows saved)
{
    for (size_t i = 0; saved.before && i < saved.count; i++) {
        uint8_t *after = saved.before + saved.count * saved.row_bytes;
        memcpy(after, saved.rows[i], saved.row_bytes);
        memcpy(saved.rows[i], saved.before + i * saved.row_bytes, saved.row_bytes);
        memcpy(saved.before + i * saved.row_bytes, after, saved.row_bytes);
    }
    for (size_t i = 0; saved.before && i < saved.count; i++)
        copy_padded(open_stage(call, caller, saved.rows[i], saved.row_bytes),
                    saved.before + i * saved.row_bytes, saved.row_bytes);
    free(saved.before);
}

HOOK(void, png_read_row, png_structp png, png_bytep row, png_bytep shown)
{
    const struct rows saved = save_rows(png, row ? &row : &shown, 1);
    png_read_row(png, row, shown);
    write_rows_again("png_read_row", __builtin_return_address(0), saved);
}

HOOK(void, png_read_rows, png_structp png, png_bytepp rows, png_bytepp shown, png_uint_32 count)
{
    const struct rows saved = save_rows(png, rows ? rows : shown, count);
    png_read_rows(png, rows, shown, count);
    write_rows_again("png_read_rows", __builtin_return_address(0), saved);
}

HOOK(void, png_read_image, png_structp png, png_bytepp rows)
{
    bool known = png == reading.png && rows && is_vram(rows[0]);
    const struct rows saved =
        save_rows(png, rows, known ? png_get_image_height(png, reading.info) : 0);
    png_read_image(png, rows);
    write_rows_again("png_read_image", __builtin_return_address(0), saved);
}

/* std::istream's read() and gcount(). The program's link sends the first here. */
#if __SIZEOF_LONG__ == 8
#define STREAM_READ "_ZNSi4readEPcl"
#else
#define STREAM_READ "_ZNSi4readEPci"
#endif
__attribute__((weak)) void *stream_read(void *stream, char *buffer, long size)
    EXPORTED_AS(STREAM_READ);
__attribute__((weak)) long stream_count(const void *stream) EXPORTED_AS("_ZNKSi6gcountEv");
void *hooked_stream_read(void *stream, char *buffer, long size) EXPORTED_AS("__wrap_" STREAM_READ);

void *hooked_stream_read(void *stream, char *buffer, long size)
{
    const struct stage stage = STAGE("istream::read", buffer, size > 0 ? (size_t)size : 0);
    stream_read(stream, stage.bytes, (long)stage.size);
    close_read(&stage, stream_count(stream));
    return stream;
}
