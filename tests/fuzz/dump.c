/*
 * A frame dump. An input with the magic is a .pvrdmp. Any other is pairs of words, a place and a
 * value, that change a small frame: a gzip member's checksum would stop them on their way in.
 */
#include "capture/capture.h"
#include "capture/frame_dump.h"
#include "pvr_sim/vram.h"
#include "support/bytes.h"

#include "fuzz.h"

#define REGISTER 0x80000000U /* in a place */
#define REGIONS 0x1000U
#define LIST 0x2000U
#define ONE 0x3F800000U
#define THIRTY 0x41F00000U

/* One tile, whose every list has a textured triangle. */
static const uint32_t small_frame[][2] = {
    { REGISTER | PVRSIM_REG_REGION_BASE, REGIONS },
    { REGISTER | PVRSIM_REG_FPU_PARAM_CFG, 0x27DF77 },
    { REGISTER | PVRSIM_REG_FB_W_SOF1, 0x200000 },
    { REGISTER | PVRSIM_REG_FB_W_CTRL, 1 },
    { REGISTER | PVRSIM_REG_FB_W_LINESTRIDE, 8 },
    { REGISTER | PVRSIM_REG_FB_X_CLIP, 31 << 16 },
    { REGISTER | PVRSIM_REG_FB_Y_CLIP, 31 << 16 },
    { REGISTER | PVRSIM_REG_SCALER_CTL, 0x400 },
    { REGISTER | PVRSIM_REG_ISP_BACKGND_T, 0x01000800 },
    { REGIONS, 0x80000000 },
    { REGIONS + 4, LIST },
    { REGIONS + 8, LIST },
    { REGIONS + 12, LIST },
    { REGIONS + 16, LIST },
    { REGIONS + 20, LIST },
    { LIST, 0x80600000 },
    { LIST + 4, 0xF0000000 },
    { 0, 0xE2000000 },
    { 4, 0x20800000 },
    { 8, 0x08000000 },
    { 20, ONE },
    { 36, THIRTY },
    { 44, ONE },
    { 48, ONE },
    { 64, THIRTY },
    { 68, ONE },
    { 76, ONE },
};

static struct frame_dump dump;

static void change(const uint8_t *pairs, size_t size)
{
    for (; size >= 8; size -= 8, pairs += 8) {
        uint32_t place = bytes_get32(pairs), value = bytes_get32(pairs + 4);
        if (place & REGISTER)
            dump.registers[place % PVRSIM_REGISTER_SPACE / 4] = value;
        else
            bytes_put32(dump.vram + sim_to_view64(place & ~3U), value);
    }
}

static void start_small(void)
{
    memset(&dump, 0, sizeof dump);
    change((const uint8_t *)small_frame, sizeof small_frame);
}

void fuzz_make_seeds(void)
{
    fuzz_seed(small_frame, sizeof small_frame);
    char path[PATH_MAX];
    struct failure failure;
    snprintf(path, sizeof path, "%s/small.pvrdmp", getenv("FUZZ_SEEDS"));
    start_small();
    EXPECT(frame_dump_save(&dump, path, &failure));
    struct capture *capture = capture_open(path, &failure);
    EXPECT(capture);
    capture_close(capture);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct failure failure = { "" };
    size_t magic_bytes = strlen(FRAME_DUMP_MAGIC);
    if (size >= magic_bytes && !memcmp(data, FRAME_DUMP_MAGIC, magic_bytes)) {
        const char *path = fuzz_file(data, size);
        struct capture *capture = capture_open(path, &failure);
        EXPECT(capture || strstr(failure.message, path));
        capture_close(capture);
        return 0;
    }
    start_small();
    change(data, size);
    record_buffer records = { 0 };
    EXPECT(frame_dump_encode(&dump, "input", &records, &failure));
    struct record record;
    for (size_t at = 0; at < records.count;)
        EXPECT(record_decode(records.items, records.count, &at, &record, &failure));
    free(records.items);
    return 0;
}
