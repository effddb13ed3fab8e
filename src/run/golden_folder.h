/* The pictures of a golden folder, by their names: frame-000030.png, frame-000030-target-1.png. */
#ifndef RUN_GOLDEN_FOLDER_H
#define RUN_GOLDEN_FOLDER_H

#include "support/array.h"
#include "support/failure.h"

/* `target` is 0 for the screen, or says which of the frame's renders to a texture, from 1. */
struct golden_id {
    uint32_t frame, target;
    char file[40];
};

typedef ARRAY(struct golden_id) golden_folder; /* by frame, then by target */

/* A folder that is not there is empty. Release the list with free(folder.items). */
bool golden_folder_list(golden_folder *folder, const char *path, struct failure *failure);

/* The place of the first picture that does not come before this one. */
size_t golden_folder_seek(const golden_folder *folder, uint32_t frame, uint32_t target);

/* NULL if the folder lacks it. */
const struct golden_id *golden_folder_find(const golden_folder *folder, uint32_t frame,
                                           uint32_t target);

/* As the folder has it, or as it would be written. */
struct golden_id golden_folder_name(const golden_folder *folder, uint32_t frame, uint32_t target);

/* Whether a file's name is a golden picture's. Letter case and leading zeros do not matter. */
bool golden_id_parse(struct golden_id *id, const char *file);

#endif
