#include "image.h"

#include "kos/memory/main_memory.h"
#include "texel/layout.h"

#include <kos/dbglog.h>
#include <kos/fs.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int image_load(const char *loader, image_decoder *decode, const char *path, uint32_t option,
               kos_img_t *image)
{
    void *bytes;
    ssize_t size = fs_load(path, &bytes);
    if (size < 0) {
        dbglog(DBG_ERROR, "%s: cannot read %s: %s\n", loader, path, strerror(errno));
        return -1;
    }
    struct failure failure;
    bool decoded =
        decode((struct image_file){ path, bytes, (size_t)size }, option, image, &failure);
    free(bytes);
    if (!decoded)
        dbglog(DBG_ERROR, "%s: %s: %s\n", loader, path, failure.message);
    return decoded ? 0 : -2;
}

bool image_create(kos_img_t *image, uint32_t width, uint32_t height, uint32_t format, uint32_t size,
                  struct failure *failure)
{
    size_t padded = ((size_t)size + 31) / 32 * 32;
    void *data = main_memory_count(aligned_alloc(32, padded ? padded : 32), size);
    if (!data)
        return FAIL(failure, "out of memory");
    *image = (kos_img_t){ memset(data, 0, padded), width, height, format, size };
    return true;
}

void kos_img_free(kos_img_t *img, int struct_also)
{
    if (!(img->fmt & KOS_IMG_NOT_OWNER))
        main_memory_free(img->data);
    if (struct_also)
        free(img);
}

/* The first call tells the checks the format. The ports' own loaders twiddle any size. */
int image_upload_and_free(kos_img_t *image, pvr_ptr_t texture)
{
    if (texel_is_legal_side(image->w) && texel_is_legal_side(image->h))
        pvr_txr_load_kimg(image, texture, 0);
    else
        pvr_txr_load_ex(image->data, texture, image->w, image->h, PVR_TXRLOAD_16BPP);
    kos_img_free(image, 0);
    return 0;
}
