/* Between the inspector's textures and the judge's. */
#ifndef INSPECT_VERDICT_H
#define INSPECT_VERDICT_H

#include "inspect/texture.h"
#include "judge/judge.h"
#include "judge/search.h"

/* With as many bytes as were probably meant as it: its upload's, its block's, or its own. */
struct judge_texture inspect_for_judge(const struct inspect_texture *texture,
                                       const struct world *world);

/* What judge_bytes() says, unless nothing tells how the texture is read or a render made it. */
struct judge_verdict inspect_judge(const struct inspect_texture *texture,
                                   const struct world *world);

struct judge_guesses inspect_search(const struct inspect_texture *texture,
                                    const struct world *world);

/* One of the judge's readings of a texture, as a way to read it again. */
struct inspect_reading inspect_judged_reading(const struct inspect_texture *texture,
                                              const struct judge_reading *judged);

#endif
