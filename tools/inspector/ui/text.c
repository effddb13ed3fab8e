#include "inspector/ui/text.h"

#include "support/array.h"
#include "support/hash.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <math.h>

#define CACHE_SETS 1024U
#define CACHE_WAYS 4U
#define LONGEST_LINE 400U /* bytes; no window is wide enough for more */

#define SANS "Inter,Noto Sans,Cantarell,sans-serif"

static const struct {
    const char *pattern;
    float size;
} faces[FONT_COUNT] = {
    [FONT_BODY] = { SANS, 12 },          [FONT_STRONG] = { SANS ":bold", 12 },
    [FONT_SMALL] = { SANS, 11 },         [FONT_HEADING] = { SANS ":bold", 10 },
    [FONT_TITLE] = { SANS ":bold", 15 }, [FONT_CODE] = { "monospace", 12 },
};

struct cached_run {
    uint64_t key, last_use;
    struct text_run run;
};

struct text_cache {
    TTF_Font *fonts[FONT_COUNT];
    int32_t middles[FONT_COUNT];
    uint64_t clock;
    struct cached_run runs[CACHE_SETS][CACHE_WAYS];
};

static TTF_Font *open_font(FcConfig *config, enum font font, float scale)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)faces[font].pattern);
    if (!pattern)
        return NULL;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcPattern *match = FcFontMatch(config, pattern, &result);
    FcPatternDestroy(pattern);
    if (!match)
        return NULL;
    TTF_Font *opened = NULL;
    FcChar8 *path;
    int index;
    if (FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch &&
        FcPatternGetInteger(match, FC_INDEX, 0, &index) == FcResultMatch)
        opened = TTF_OpenFontIndex((char *)path, (int)lroundf(faces[font].size * scale), index);
    FcPatternDestroy(match);
    return opened;
}

struct text_cache *text_cache_create(float scale, struct failure *failure)
{
    struct text_cache *cache = calloc(1, sizeof *cache);
    if (!cache || TTF_Init() != 0) {
        failure_format(failure, "cannot set up text: %s", cache ? TTF_GetError() : "out of memory");
        free(cache);
        return NULL;
    }
    FcConfig *config = FcInitLoadConfigAndFonts();
    for (enum font font = 0; font < FONT_COUNT && config; font++)
        cache->fonts[font] = open_font(config, font, scale);
    if (config)
        FcConfigDestroy(config);
    for (enum font font = 0; font < FONT_COUNT; font++) {
        TTF_Font *opened = cache->fonts[font];
        if (!opened) {
            failure_format(failure, "Fontconfig finds no font for the window; install one, such "
                                    "as the package fonts-dejavu-core");
            text_cache_destroy(cache);
            return NULL;
        }
        TTF_SetFontHinting(opened, TTF_HINTING_LIGHT_SUBPIXEL);
        int capital = 0;
        TTF_GlyphMetrics(opened, 'H', NULL, NULL, NULL, &capital, NULL);
        cache->middles[font] = TTF_FontAscent(opened) - (capital + 1) / 2;
    }
    return cache;
}

void text_cache_destroy(struct text_cache *cache)
{
    if (!cache)
        return;
    for (uint32_t set = 0; set < CACHE_SETS; set++)
        for (uint32_t way = 0; way < CACHE_WAYS; way++)
            free(cache->runs[set][way].run.mask.coverage);
    for (enum font font = 0; font < FONT_COUNT; font++)
        if (cache->fonts[font])
            TTF_CloseFont(cache->fonts[font]);
    TTF_Quit();
    free(cache);
}

/* Light text on a dark ground looks thin when blended in sRGB, so partial coverage is raised. */
static uint8_t thicken(uint32_t coverage)
{
    return coverage + coverage * (255 - coverage) / 640;
}

static struct mask rasterize(TTF_Font *font, const char *text)
{
    struct mask mask = { 0 };
    SDL_Surface *surface = TTF_RenderUTF8_Blended(font, text, (SDL_Color){ 255, 255, 255, 255 });
    if (surface && (mask.coverage = malloc((size_t)surface->w * surface->h))) {
        mask.width = surface->w;
        mask.height = surface->h;
        for (int32_t y = 0; y < mask.height; y++) {
            const uint32_t *row = (const uint32_t *)surface->pixels + y * surface->pitch / 4;
            for (int32_t x = 0; x < mask.width; x++)
                mask.coverage[y * mask.width + x] = thicken(row[x] >> 24);
        }
    }
    SDL_FreeSurface(surface);
    return mask;
}

static void elide(TTF_Font *font, char *line, int32_t width)
{
    static const char ellipsis[] = "…";
    int ellipsis_width = 0, characters = 0;
    TTF_SizeUTF8(font, ellipsis, &ellipsis_width, NULL);
    if (width > ellipsis_width + 1)
        TTF_MeasureUTF8(font, line, width - ellipsis_width - 1, NULL, &characters);
    char *end = line;
    for (; *end && characters > 0; characters--)
        do
            end++;
        while ((*end & 0xC0) == 0x80);
    memcpy(end, ellipsis, sizeof ellipsis);
}

/* A `width` of 0 sets the whole text. */
static const struct text_run *find_run(struct text_cache *cache, enum font font, const char *text,
                                       int32_t width)
{
    size_t length = strnlen(text, LONGEST_LINE);
    uint64_t key = hash_bytes((uint64_t)width << 8 | font, text, length);
    struct cached_run *set = cache->runs[key % CACHE_SETS], *oldest = set;
    for (struct cached_run *way = set; way < set + CACHE_WAYS; way++) {
        if (way->key == key && way->last_use) {
            way->last_use = ++cache->clock;
            return &way->run;
        }
        if (way->last_use < oldest->last_use)
            oldest = way;
    }
    char line[LONGEST_LINE + 4] = "";
    for (size_t i = 0; i < length; i++)
        line[i] = (uint8_t)text[i] < ' ' ? ' ' : text[i];
    if (width)
        elide(cache->fonts[font], line, width);
    free(oldest->run.mask.coverage);
    *oldest = (struct cached_run){
        key,
        ++cache->clock,
        { rasterize(cache->fonts[font], line), cache->middles[font], width != 0 },
    };
    return &oldest->run;
}

const struct text_run *text_set(struct text_cache *cache, enum font font, const char *text,
                                int32_t width)
{
    const struct text_run *whole = find_run(cache, font, text, 0);
    return whole->mask.width <= width ? whole : find_run(cache, font, text, width > 0 ? width : 1);
}
