/* What `pvrsim info` says of a file. Users' names are printed as text that is safe to show. */
#ifndef FILES_DESCRIBE_H
#define FILES_DESCRIBE_H

#include "support/json.h"
#include "support/phrase.h"
#include "txfile/document.h"

#define NO_PALETTE_TEXT \
    "No palette was found beside the file, so indices show as greys. Name one with --palette."
#define FORMAT_GUESSED_TEXT                                                                       \
    "A bare .vq does not say its format; twiddled RGB565 is assumed. For another, give --format " \
    "and --vq."

static inline bool is_text_mode_damaged(const struct txfile_document *document)
{
    return document->wrapper == TXFILE_TEXT_MODE || document->palette_wrapper == TXFILE_TEXT_MODE;
}

#define TEXT_MODE_TEXT                                                        \
    TXFILE_TEXT_MODE_DAMAGE                                                   \
    ". pvrsim reads it without them; a game will not. Write it with \"wb\", " \
    "and mark it as binary for Git and FTP."

static inline const char *text_mode_text(const struct txfile_document *document)
{
    return document->wrapper == TXFILE_TEXT_MODE ? "The file was " TEXT_MODE_TEXT
                                                 : "Its palette was " TEXT_MODE_TEXT;
}

/* Each adds its facts to a JSON object, which the matching print function takes. */
bool describe_document(json_t *file, const struct txfile_document *document,
                       struct failure *failure);
void print_document(const json_t *file);

bool describe_capture(json_t *file, const char *path, struct failure *failure);
void print_capture(const json_t *file);

/* Such as "256x256 RGB565, twiddled, VQ (256 entries), 9 mip levels". */
struct phrase summarize_texture(const struct txfile_texture *texture);

/* The KOS calls that load and draw it, a line to each element. */
json_t *describe_loading(const struct txfile_document *document, const struct txfile_view *view);

/* Writes a string member to stdout, without its control characters. */
void print_member(const json_t *object, const char *key);

static inline const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline bool flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

/* Moves the members of `more` into the object. Fails if json_pack() has left `more` NULL. */
static inline bool add_members(json_t *object, json_t *more, struct failure *failure)
{
    return (more && json_object_update_new(object, more) == 0) || FAIL(failure, "out of memory");
}

#endif
