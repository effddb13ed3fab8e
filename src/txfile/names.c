#include "txfile/txfile.h"

struct naming {
    const char *name, *text;
};

static const struct naming containers[] = {
    [TXFILE_PVR] = { "pvr", "Sega PVR" },         [TXFILE_PVM] = { "pvm", "Sega PVM archive" },
    [TXFILE_DT] = { "dt", "pvrtex DT" },          [TXFILE_DTEX] = { "dtex", "texconv DTEX" },
    [TXFILE_KMG] = { "kmg", "KallistiOS KMG" },   [TXFILE_RAW] = { "raw", "headerless data" },
    [TXFILE_PVP] = { "pvp", "Sega PVP palette" }, [TXFILE_DPAL] = { "pal", "DPAL palette" },
};

static const struct naming oddities[TXFILE_ODDITY_COUNT] = {
    [TXFILE_ODD_LENGTH_TOO_LARGE] = { "length-too-large",
                                      "The header's length field is too large (pvrtex's .pvr files "
                                      "are 8 over). A loader that trusts it reads past the data." },
    [TXFILE_ODD_LENGTH_TOO_SMALL] = { "length-too-small",
                                      "The header's length field is too small. A loader that "
                                      "trusts it misses the end of the data." },
    [TXFILE_ODD_GBIX_LENGTH] = { "gbix-length",
                                 "The GBIX chunk's length is not the usual 8. Loaders either trust "
                                 "it or assume 8, so some will look for the data elsewhere." },
    [TXFILE_ODD_TRAILING_BYTES] = { "trailing-bytes",
                                    "Unused bytes follow the texture. Do not take the data's size "
                                    "from the file's." },
    [TXFILE_ODD_LEVELS_LOST] = { "levels-lost",
                                 "The first 4 bytes of the mip chain are missing, as in pvrtex's "
                                 "paletted .pvr files. The smallest levels read as index 0." },
    [TXFILE_ODD_LEVELS_SHIFTED] = { "levels-shifted",
                                    "The mip chain seems to have 4 bytes of padding, as PyPVR "
                                    "writes with an ARGB8888 palette, which shifts every level." },
    [TXFILE_ODD_LAYOUT_CODE] = { "layout-code",
                                 "The pixel and layout codes do not fit the size of the texture or "
                                 "of its data, which was believed instead." },
    [TXFILE_ODD_TYPE_WORD] = { "type-word",
                               "The type word's size or stride bits disagree with the width and "
                               "height. A loader that hands it to the chip draws it wrongly." },
    [TXFILE_ODD_UNTWIDDLED_VQ] = { "untwiddled-vq",
                                   "VQ that is not twiddled is suspect: vqenc without -t stores "
                                   "2x2 blocks where the console expects 4x1, and draws "
                                   "scrambled." },
    [TXFILE_ODD_RUN_LENGTH] = { "run-length",
                                "The data is run-length coded, which few loaders understand." },
    [TXFILE_ODD_NOT_NATIVE] = { "not-native",
                                "The console cannot sample the data as it is stored. The figures "
                                "given are for the texture that it is converted to." },
    [TXFILE_ODD_SIZE] = { "illegal-size",
                          "The console cannot draw it: the sides must be from 8 to 1024." },
    [TXFILE_ODD_CODE_RANGE] = { "code-out-of-range",
                                "Some VQ indices point outside the stored codebook. The console "
                                "would show whatever lies there." },
    [TXFILE_ODD_PALETTE_RANGE] = { "index-out-of-range",
                                   "Some texels use colours past the end of the palette. They "
                                   "decode as transparent black." },
};

const char *txfile_container_name(enum txfile_container container)
{
    return containers[container].name;
}

const char *txfile_container_title(enum txfile_container container)
{
    return containers[container].text;
}

const char *txfile_oddity_name(enum txfile_oddity oddity)
{
    return oddities[oddity].name;
}

const char *txfile_oddity_text(enum txfile_oddity oddity)
{
    return oddities[oddity].text;
}
