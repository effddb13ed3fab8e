#include "image.h"
#include "native/native.h"
#include "txfile/txfile.h"

#include <kmg/kmg.h>
#include <kos/dbglog.h>
#include <kos/fs.h>

#include <errno.h>
#include <string.h>

/* What libkmg returns. */
enum {
    CANNOT_OPEN = -1,
    NO_HEADER = -2,
    INCOMPATIBLE = -3,
    NO_MEMORY = -4,
    UNSUPPORTED = -5,
    CUT_SHORT = -6,
};

static int refuse(int result, const char *path, const char *reason)
{
    dbglog(DBG_ERROR, "kmg_to_img: %s: %s\n", path, reason);
    return result;
}

static int read_image(file_t file, const char *path, kos_img_t *image)
{
    static const uint8_t formats[TEXEL_RESERVED] = {
        [TEXEL_RGB565] = KOS_IMG_FMT_RGB565,     [TEXEL_ARGB4444] = KOS_IMG_FMT_ARGB4444,
        [TEXEL_ARGB1555] = KOS_IMG_FMT_ARGB1555, [TEXEL_YUV422] = KOS_IMG_FMT_YUV422,
        [TEXEL_BUMP] = KOS_IMG_FMT_RGB565,
    };
    kmg_header_t header;
    struct txfile_shape shape;
    struct txfile_error error;
    uint32_t size;
    if (fs_read(file, &header, sizeof header) != sizeof header)
        return refuse(NO_HEADER, path, "it has no header");
    if (!txfile_parse_kmg_header(&shape, &size, &header, sizeof header, &error))
        return refuse(INCOMPATIBLE, path, error.message);
    if (!formats[shape.format])
        return refuse(UNSUPPORTED, path, "KOS loads no paletted KMG file");
    if (size > (size_t)fs_total(file) - sizeof header)
        return refuse(CUT_SHORT, path, "it is shorter than its header says");

    uint32_t flags =
        (shape.vq ? PVR_TXRLOAD_FMT_VQ : 0) | (shape.linear ? 0 : PVR_TXRLOAD_FMT_TWIDDLED);
    uint32_t format = KOS_IMG_FMT(formats[shape.format], flags), padded = (size + 31) & ~31U;
    uint8_t *mapped = fs_mmap(file);
    struct failure failure;
    if (mapped)
        *image = (kos_img_t){ mapped + sizeof header, shape.width, shape.height,
                              format | KOS_IMG_NOT_OWNER, padded };
    else if (image_create(image, shape.width, shape.height, format, padded, &failure))
        fs_read(file, image->data, size);
    else
        return refuse(NO_MEMORY, path, failure.message);
    return 0;
}

int kmg_to_img(const char *path, kos_img_t *image)
{
    NATIVE_CALL();
    file_t file = fs_open(path, O_RDONLY);
    if (file < 0)
        return refuse(CANNOT_OPEN, path, strerror(errno));
    int result = read_image(file, path, image);
    fs_close(file);
    return result;
}
