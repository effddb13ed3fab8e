/* The texture files that the program has opened, and where in VRAM their bytes turn up. */
#ifndef CHECK_FILES_H
#define CHECK_FILES_H

#include "check/memory.h"
#include "support/table.h"

#define FILE_HEADER_BYTES 64U /* the longest */

/* One texture of a file. */
struct texture_file {
    struct texel_layout layout;
    uint32_t width, height;
    uint32_t picture_width, picture_height; /* 0 unless it is padded */
    uint32_t size;                          /* of its data */
    uint32_t lead;  /* the bytes by which a header's address comes before the data */
    bool ambiguous; /* another has the same bytes, and another layout */
    uint32_t header_size;
    uint8_t header[FILE_HEADER_BYTES]; /* what comes just before the data */
    char name[];
};

struct fingerprint {
    uint64_t key;
};

struct known_texture {
    uint64_t key;
    struct texture_file *file;
};

struct files {
    struct memory *memory;
    ARRAY(uint32_t) sizes; /* each once, largest first */
    TABLE(struct fingerprint) fingerprints;
    TABLE(struct known_texture) textures;
};

/* It keeps no pointer to the bytes, and passes over anything but a texture file. */
void files_opened(struct files *files, const char *path, const void *bytes, size_t size);

/* After the bytes have landed. */
void files_judge_upload(struct files *files, const struct upload *upload);

/* Looks for a file's texture that starts within a header's length of `offset`. */
void files_find_near(struct files *files, uint32_t offset);

void files_release(struct files *files);

#endif
