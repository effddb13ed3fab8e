/* The answers of `pvrsim query`, as JSON. Each is NULL, with the failure set, if there is none. */
#ifndef PVRSIM_QUERY_ANSWERS_H
#define PVRSIM_QUERY_ANSWERS_H

#include "inspect/subject.h"
#include "support/json.h"

#define QUERY_VERSION 1

/* The subject is a capture, showing the frame in question, which has been observed. */
struct query {
    struct inspect_subject subject;
    char **arguments; /* those after WHAT */
    struct failure failure;
};

typedef json_t *query_answer(struct query *query);

query_answer answer_textures, answer_draws, answer_blocks, answer_palette, answer_findings,
    answer_pixel, answer_writes, answer_compare, answer_cost, answer_timeline;

/* `file`, `line`, `function` and `stack`. */
json_t *answer_site(const struct world *world, uint32_t site);

/* Null for INSPECT_NO_KEY. */
json_t *answer_texture_name(const struct query *query, uint64_t key);

/* Takes over the answer, and puts `version` before its keys. */
bool query_print(json_t *answer, struct failure *failure);

#endif
