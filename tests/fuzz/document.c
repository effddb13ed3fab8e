/* A texture file as the command and the window open it: unwrapped if need be, and decoded whole. */
#include "txfile/document.h"

#include "fuzz.h"

#include <zlib.h>

#define MAX_PIXELS (256U * 256U)

void fuzz_make_seeds(void)
{
    uint8_t plain[16 + 128] = "PVRT\x88\0\0\0\1\1\0\0\x08\0\x08", packed[256];
    fuzz_seed(plain, sizeof plain);
    static const char prs[] = "\xFFPVRT\x88\0\0\0\xFF\1\1\0\0\x08\0\x08\0\x0A\xF8\xFF\x7F\0";
    fuzz_seed(prs, sizeof prs);
    static const char text_mode[sizeof plain + 1] = "PVRT\x88\0\0\0\1\1\0\0\x08\0\x08\0\r\n";
    fuzz_seed(text_mode, sizeof text_mode);

    z_stream stream = {
        .next_in = plain, .avail_in = sizeof plain, .next_out = packed, .avail_out = sizeof packed
    };
    EXPECT(deflateInit2(&stream, 6, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    EXPECT(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    fuzz_seed(packed, stream.total_out);
    deflateEnd(&stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct txfile_document document;
    struct txfile_view view;
    struct failure failure = { "" };
    const char *path = fuzz_file(data, size);
    if (!txfile_document_open(&document, path, NULL, NULL, &failure)) {
        EXPECT(strstr(failure.message, path));
        return 0;
    }
    const struct txfile_texture *first = document.member_count ? &document.members->texture : NULL;
    if (first && first->width * first->height <= MAX_PIXELS &&
        txfile_view_open(&view, &document, 0, &failure)) {
        struct picture picture;
        for (uint32_t level = 0; txfile_view_decode(&view, level, &picture, &failure); level++)
            picture_free(&picture);
        txfile_view_close(&view);
    }
    txfile_document_close(&document);
    return 0;
}
