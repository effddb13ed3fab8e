/* The host's libjpeg. */
#ifndef __JPEG_JPEGLIB_H
#define __JPEG_JPEGLIB_H

#include <stdio.h>

#include <jpeglib.h>

#endif
