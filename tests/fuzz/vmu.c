/* A VMU save with its header, and the .ico file that gives a save its icons. */
#include "console.h"
#include "fuzz.h"

#include <dc/vmu_pkg.h>
#include <kos/net.h>

#define ICON_BYTES 512U
#define MAX_ICONS 3

void fuzz_make_seeds(void)
{
    for (int icons = 0; icons < 2; icons++) {
        vmu_pkg_t package = { .desc_short = "Save",
                              .icon_cnt = icons,
                              .eyecatch_type = icons ? VMUPKG_EC_16COL : VMUPKG_EC_NONE,
                              .data_len = 4,
                              .data = (const uint8_t *)"data" };
        uint8_t *bytes;
        int size;
        EXPECT(vmu_pkg_build(&package, &bytes, &size) == 0);
        fuzz_seed(bytes, (size_t)size);
        free(bytes);
    }
    static const uint8_t ico[22 + 744] = {
        [2] = 1, [4] = 1, [22] = 40, [26] = 32, [30] = 64, [34] = 1, [36] = 4
    };
    fuzz_seed(ico, sizeof ico);
}

/* No mutation would find the checksum, so it is put right for as much as the header claims. */
static void mend_checksum(uint8_t *bytes, size_t size)
{
    static const size_t eyecatch_bytes[] = { 0, 8064, 4544, 2048 };
    vmu_hdr_t *header = (vmu_hdr_t *)bytes;
    size_t claimed = sizeof *header + (size_t)header->icon_cnt * ICON_BYTES +
                     eyecatch_bytes[header->eyecatch_type % 4] + header->data_len;
    header->crc = 0;
    header->crc = net_crc16ccitt(bytes, (int)(claimed < size ? claimed : size), 0);
}

/* What parses lies inside the file, and builds again to the same icons, eyecatch and data. */
static void parse_save(const uint8_t *data, size_t size)
{
    uint8_t *bytes = malloc(size), *built;
    EXPECT(bytes);
    memcpy(bytes, data, size);
    if (size >= sizeof(vmu_hdr_t))
        mend_checksum(bytes, size);
    vmu_pkg_t package;
    if (vmu_pkg_parse(bytes, size, &package) == 0) {
        int used;
        EXPECT(vmu_pkg_build(&package, &built, &used) == 0 && (size_t)used <= size);
        EXPECT(package.data + package.data_len == bytes + used);
        EXPECT(!memcmp(built + sizeof(vmu_hdr_t), data + sizeof(vmu_hdr_t),
                       (size_t)used - sizeof(vmu_hdr_t)));
        free(built);
    }
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    console_start_once();
    parse_save(data, size);

    uint8_t icons[MAX_ICONS * ICON_BYTES];
    vmu_pkg_t package = { .icon_cnt = MAX_ICONS, .icon_data = icons };
    if (vmu_pkg_load_icon(&package, fuzz_file(data, size)) == 0)
        EXPECT(package.icon_cnt <= MAX_ICONS);
    return 0;
}
