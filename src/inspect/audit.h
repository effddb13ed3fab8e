/* Where a run wastes video memory, and what to do about it. */
#ifndef INSPECT_AUDIT_H
#define INSPECT_AUDIT_H

#include "inspect/advice.h"

/* With the best advice, and with the best that changes no texel. */
struct audit_saving {
    uint32_t bytes, lossless_bytes;
};

/* Zeroed, it has not begun. */
struct inspect_audit {
    uint32_t first_frame, last_frame;
    uint32_t frames_read;
    struct inspect_survey survey;
    ARRAY(struct audit_saving) tried; /* for each of the survey's textures so far */

    /* Once it is done, the largest saving comes first. */
    bool done;
    advice_list advice;
    struct audit_saving total; /* in the frame where it is most */
};

/*
 * Renders one frame, or tries the encoder on one texture. The first step settles which frames are
 * meant: all that the tape holds. The tape must then be wound again.
 */
bool inspect_audit_step(struct inspect_audit *audit, struct tape *tape, struct failure *failure);
void inspect_audit_free(struct inspect_audit *audit);

/* Of one that is done: what could be saved in all, and from how many frames that is known. */
struct phrase inspect_audit_summary(const struct inspect_audit *audit);

#endif
