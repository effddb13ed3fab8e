#include "support/array.h"

#include <dc/flashrom.h>

#define FLASH_BYTES 0x20000
#define FACTORY_RECORD 0x1A000
#define FACTORY_COPY 0x1A0A0

/* The machine's code; the digits for the US, English and NTSC; and its name. */
static const char factory_record[] = "00110Dreamcast                       ";

int flashrom_get_region(void)
{
    return FLASHROM_REGION_US;
}

int flashrom_get_syscfg(flashrom_syscfg_t *settings)
{
    *settings =
        (flashrom_syscfg_t){ .language = FLASHROM_LANG_ENGLISH, .audio = 1, .autostart = 1 };
    return 0;
}

int flashrom_get_ispcfg(flashrom_ispcfg_t *settings)
{
    memset(settings, 0, sizeof *settings);
    return -1;
}

int flashrom_get_pw_ispcfg(flashrom_ispcfg_t *settings)
{
    return flashrom_get_ispcfg(settings);
}

int flashrom_info(int partition, int *start, int *size)
{
    static const int places[][2] = {
        [FLASHROM_PT_SYSTEM] = { 0x1A000, 0x2000 },  [FLASHROM_PT_RESERVED] = { 0x18000, 0x2000 },
        [FLASHROM_PT_BLOCK_1] = { 0x1C000, 0x4000 }, [FLASHROM_PT_SETTINGS] = { 0x10000, 0x8000 },
        [FLASHROM_PT_BLOCK_2] = { 0, 0x10000 },
    };
    if ((uint32_t)partition >= COUNT_OF(places))
        return -1;
    *start = places[partition][0];
    *size = places[partition][1];
    return 0;
}

int flashrom_read(int offset, void *bytes, int size)
{
    if (offset < 0 || size < 0 || size > FLASH_BYTES - offset)
        return -1;
    for (int i = 0, at = offset; i < size; i++, at++) {
        uint32_t index = (uint32_t)(at - (at >= FACTORY_COPY ? FACTORY_COPY : FACTORY_RECORD));
        ((uint8_t *)bytes)[i] = index < sizeof factory_record - 1 ? factory_record[index] : 0xFF;
    }
    return size;
}
