#include "txfile/gzip.h"

#include "support/array.h"

#define ZLIB_CONST
#include <zlib.h>

#define STEP_BYTES 65536U
#define GZIP_WRAPPER 16

bool txfile_gunzip(const uint8_t *bytes, size_t size, size_t limit, uint8_t **unpacked,
                   size_t *unpacked_size, struct failure *failure)
{
    ARRAY(uint8_t) out = { 0 };
    z_stream stream = { .next_in = bytes, .avail_in = (uInt)size };
    int status = inflateInit2(&stream, GZIP_WRAPPER + MAX_WBITS);
    while (status == Z_OK && out.count <= limit) {
        if (!ARRAY_RESERVE(&out, out.count + STEP_BYTES)) {
            status = Z_MEM_ERROR;
            break;
        }
        stream.next_out = out.items + out.count;
        stream.avail_out = STEP_BYTES;
        status = inflate(&stream, Z_NO_FLUSH);
        out.count += STEP_BYTES - stream.avail_out;
        /* A gzip file may be several joined together. */
        if (status == Z_STREAM_END && txfile_is_gzip(stream.next_in, stream.avail_in))
            status = inflateReset(&stream);
    }
    const char *reason = stream.msg ? stream.msg : zError(status);
    inflateEnd(&stream);

    if (status == Z_STREAM_END && out.count <= limit) {
        *unpacked = out.items;
        *unpacked_size = out.count;
        return true;
    }
    free(out.items);
    if (out.count > limit)
        return FAIL(failure, "it unpacks to more than the limit of %zu bytes", limit);
    if (status == Z_BUF_ERROR)
        return FAIL(failure, "cut short: the end of the gzip data is missing");
    return FAIL(failure, "cannot unpack the gzip data: %s", reason);
}
