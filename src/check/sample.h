/* One texture as a render read it, with the cells of VRAM and of the palette behind its texels. */
#ifndef CHECK_SAMPLE_H
#define CHECK_SAMPLE_H

#include "check/banks.h"
#include "check/describe.h"
#include "check/draws.h"
#include "check/uv_box.h"
#include "pvr_sim/observe.h"

/* A texel that was fetched, and that is outside its block or was never written. */
struct bad_texel {
    bool outside, unwritten;
    bool beyond_fringe; /* not just one that the filter reached from beside it */
    uint32_t number;
};

/* The values that one set of texels had, while their pages stayed as they were. */
struct known_values {
    uint64_t key;
    uint64_t values[VALUE_WORDS];
};

struct sample {
    /* What it is judged against. */
    struct report *report;
    const struct memory *memory;
    const struct draws *draws;
    const struct sim_scene *scene;

    const struct sim_fetch_set *set;
    const struct texel_layout *layout;
    const struct sim_draw *draw; /* the set's first */
    const struct draw_facts *facts;
    const struct texture_use *use;
    uint32_t site, base;
    uint32_t side;       /* 1 inside a modifier volume */
    struct block *block; /* that it is taken to be in; may be freed, or NULL */

    uint32_t data_cell;                  /* where texel 0, or its index, lies */
    uint32_t log2_per_cell;              /* texels */
    uint32_t first_offset;               /* of the first fetched cell */
    struct writer *writer, *base_writer; /* of that cell, and of the base; each may be NULL */
    span_list data, codebook, palette;
    uint64_t code_texels[64]; /* the codebook, as the texels of a texture of its own */
    const struct bank *bank;  /* NULL unless it is paletted */

    /* Kept from one sample to the next. */
    struct banks banks;
    TABLE(struct known_values) known_values;

    /* Worked out as the rules need them. */
    bool values_known;
    uint64_t values[VALUE_WORDS]; /* those that occur in the fetched texels */
    bool boxes_known;
    ARRAY(struct uv_box) boxes;
    uint32_t visits;
    struct bad_texel bad_texel;
    const struct judge_verdict *verdict; /* on its bytes; NULL if they have not been judged */
};

/* The first four members must be set. False if it read nothing, or if memory runs out. */
bool sample_take(struct sample *sample, const struct sim_fetch_set *set);

/* Again, after the record of a writer may have been replaced. */
void sample_find_writers(struct sample *sample);

void sample_release(struct sample *sample);

const uint64_t *sample_values(struct sample *sample);
bool sample_fetched(const struct sample *sample, uint32_t texel);
uint32_t sample_cell_of(const struct sample *sample, uint32_t texel);
uint32_t sample_first_texel_in(const struct sample *sample, uint32_t cell);

struct phrase describe_sample(const struct sample *sample);

/* Opens a finding about the texture, on the line that sent its header. */
bool report_open_sample(const struct sample *sample, enum rule_id rule,
                        enum finding_severity severity);

#define REPORT_SAMPLE(sample, rule, severity, ...) \
    (report_open_sample(sample, rule, severity) && \
     (report_message((sample)->report, __VA_ARGS__), true))

#define HOW_TO_PAD                                                                              \
    "move the coordinates in by half a texel; or repeat the image's border in the padding and " \
    "set txr.uv_clamp"

/* The rules for a sample. Each is true if it found a mistake. */
#define SAMPLE_RULE(concern, function) bool function(struct sample *sample);
#include "check/precedence.inc"

#endif
