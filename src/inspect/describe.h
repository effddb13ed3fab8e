/* Sizes, places, layouts and control words, in words for the user. */
#ifndef INSPECT_DESCRIBE_H
#define INSPECT_DESCRIBE_H

#include "capture/writers.h"
#include "pvr_sim/scene.h"
#include "support/text.h"
#include "trace/world.h"

/* "1 draw" or "1,024 draws". */
struct phrase describe_count(uint64_t count, const char *noun);

/* "game.c:12", without the folder, or "an unknown place". */
struct phrase describe_site(const struct world *world, uint32_t site);

/* A name may be any text, so only its letters and digits reach a file's name. */
struct phrase describe_file_stem(const char *name);

/* "RGB565 twiddled, VQ, mipmapped". */
struct phrase describe_layout(const struct texel_layout *layout);

/* A texel's bits in hexadecimal, then in binary with a space between fields. */
struct phrase describe_bits(enum texel_format format, uint16_t bits);

const char *describe_transfer(enum transfer transfer);
const char *describe_write(const struct past_write *write);
const char *describe_pack_mode(pvrsim_pack_mode mode);
const char *describe_depth_mode(enum sim_depth_mode mode);

#define INSPECT_MAX_WORDS 6U
#define INSPECT_MAX_FIELDS 14U

struct inspect_word {
    const char *name;
    uint32_t value;
    uint32_t field_count;
    struct inspect_field {
        const char *name;
        char value[32];
    } fields[INSPECT_MAX_FIELDS];
};

/* The words of a draw's header that have an effect. Returns how many. */
uint32_t describe_header(const struct sim_draw *draw, struct inspect_word words[INSPECT_MAX_WORDS]);

#endif
