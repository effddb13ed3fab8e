/* The readers that KOS programs call, other than those that libpng and libjpeg do for them. */
#include "console.h"
#include "fuzz.h"

#include <kmg/kmg.h>
#include <pcx/pcx.h>

void fuzz_make_seeds(void)
{
    uint32_t kmg[16 + 32] = { KMG_MAGIC, KMG_VERSION, KMG_PLAT_DC, KMG_DCFMT_RGB565, 8, 8, 128 };
    uint8_t pcx[128 + 4 + 769] = {
        10, 5, 1, 8, [8] = 7, [10] = 7, [65] = 1, [66] = 8, [128] = 0xE0, 1, 0xE0, 2, 12
    };
    fuzz_seed(kmg, sizeof kmg);
    fuzz_seed(pcx, sizeof pcx);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    console_start_once();
    const char *path = fuzz_file(data, size);
    kos_img_t image;
    if (kmg_to_img(path, &image) == 0 || pcx_to_img(path, &image) == 0) {
        memset(image.data, 0, image.byte_count);
        kos_img_free(&image, 0);
    }
    return 0;
}
