#include "magick.h"

#include <stdio.h>
#include <string.h>

#if MAGICK_MAJOR_VERSION < 7
#include <wand/MagickWand.h>
#else
#include <MagickWand/MagickWand.h>
#endif

/* Its messages go on to quote an empty file name and a line of its own source. */
static bool refuse(MagickWand *wand, const char *format, struct failure *failure)
{
    ExceptionType severity;
    char *message = MagickGetException(wand, &severity);
    bool corrupt = severity == CorruptImageError || severity == CorruptImageWarning;
    failure_format(failure, "the %s %s: %.*s", format,
                   corrupt ? "is damaged or cut short" : "cannot be read",
                   (int)strcspn(message, "`@"), message);
    for (size_t end = strlen(failure->message); failure->message[--end] == ' ';)
        failure->message[end] = '\0';
    MagickRelinquishMemory(message);
    return false;
}

static bool read_pixels(struct picture *picture, MagickWand *wand, const char *format,
                        const void *bytes, size_t size, struct failure *failure)
{
    char name[16];
    snprintf(name, sizeof name, "%s:[0]", format);
    if (!MagickSetFilename(wand, name) || !MagickReadImageBlob(wand, bytes, size) ||
        MagickGetExceptionType(wand) >= ErrorException || !MagickAutoOrientImage(wand) ||
        (!MagickGetImageAlphaChannel(wand) &&
         !MagickSetImageAlphaChannel(wand, OpaqueAlphaChannel)) ||
        (MagickGetImageColorspace(wand) == CMYKColorspace &&
         !MagickTransformImageColorspace(wand, sRGBColorspace)))
        return refuse(wand, format, failure);
    return picture_create(picture, (uint32_t)MagickGetImageWidth(wand),
                          (uint32_t)MagickGetImageHeight(wand), failure) &&
           (MagickExportImagePixels(wand, 0, 0, picture->width, picture->height, "BGRA", CharPixel,
                                    picture->argb) ||
            refuse(wand, format, failure));
}

bool magick_decode(struct picture *picture, const char *format, const void *bytes, size_t size,
                   struct failure *failure)
{
    *picture = (struct picture){ 0 };
    MagickWandGenesis();
    MagickSetResourceLimit(ThreadResource, 1);
    MagickSetResourceLimit(WidthResource, PICTURE_MAX_SIDE);
    MagickSetResourceLimit(HeightResource, PICTURE_MAX_SIDE);
    MagickWand *wand = NewMagickWand();
    bool decoded = read_pixels(picture, wand, format, bytes, size, failure);
    DestroyMagickWand(wand);
    if (!decoded)
        picture_free(picture);
    return decoded;
}
