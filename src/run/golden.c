#include "run/golden.h"

#include "support/file.h"
#include "support/phrase.h"
#include "support/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void golden_conclude(struct golden *golden, enum golden_status status, const char *message)
{
    golden->status = status;
    snprintf(golden->message, sizeof golden->message, "%.*s", (int)sizeof golden->message - 1,
             message);
}

/* A file with the right pixels is left alone, so that version control sees only real changes. */
static bool update(struct golden *golden, const struct picture *actual, struct failure *failure)
{
    struct picture old = { 0 };
    bool same = false;
    if (picture_load(&old, golden->path, failure)) {
        struct comparison comparison = compare_pictures(&old, actual, 0);
        same = compare_matches(&comparison);
    }
    picture_free(&old);
    golden_conclude(golden, GOLDEN_UPDATED, same ? "already up to date" : "written");

    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", golden->path);
    *basename(folder) = '\0';
    return same || (file_make_folders(folder, failure) &&
                    picture_save_png(actual, compare_channels(actual), golden->path, failure));
}

static bool compare(struct golden *golden, const struct golden_rules *rules,
                    const struct picture *actual, struct picture shown[GOLDEN_ROLES],
                    struct failure *failure)
{
    /* A file that is there but cannot be reached is read, which says what is wrong. */
    if (access(golden->path, F_OK) != 0 && errno == ENOENT) {
        golden_conclude(
            golden, GOLDEN_MISSING,
            phrase_format("the golden picture is missing; %s writes it", rules->how_to_update)
                .text);
        return true;
    }
    struct picture *expected = &shown[GOLDEN_EXPECTED];
    if (!picture_load(expected, golden->path, failure))
        return false;
    golden->comparison = compare_pictures(expected, actual, rules->tolerance);
    bool matches = compare_matches(&golden->comparison);
    golden_conclude(golden, matches ? GOLDEN_MATCHED : GOLDEN_DIFFERS,
                    compare_describe(&golden->comparison).text);
    if (matches)
        picture_free(expected);
    return matches ||
           compare_draw(&shown[GOLDEN_DIFFERENCE], expected, actual, rules->tolerance, failure);
}

static bool save(struct golden *golden, const char *out, enum golden_role role,
                 const struct picture *picture, struct failure *failure)
{
    static const char *const endings[] = { "-expected.png", "-actual.png", "-diff.png" };
    const char *name = basename(golden->path), *dot = strrchr(name, '.');
    struct phrase stem = phrase_format("%.*s", dot ? (int)(dot - name) : NAME_MAX, name);
    char *path = text_path(out, stem.text, endings[role]);
    if (!path)
        return FAIL(failure, "%s", strerror(ENOMEM));
    if (file_make_folders(out, failure) &&
        picture_save_png(picture, compare_channels(picture), path, failure))
        golden->saved[role] = path;
    else
        free(path);
    return golden->saved[role] != NULL;
}

bool golden_judge(struct golden *golden, const struct golden_rules *rules,
                  const struct picture *actual, struct picture shown[GOLDEN_ROLES],
                  struct failure *failure)
{
    if (rules->update ? !update(golden, actual, failure)
                      : !compare(golden, rules, actual, shown, failure)) {
        golden_conclude(golden, GOLDEN_ERROR, failure->message);
        return false;
    }
    for (enum golden_role role = 0; golden_fails(golden) && role < GOLDEN_ROLES; role++) {
        const struct picture *picture = role == GOLDEN_ACTUAL ? actual : &shown[role];
        if (picture->argb && !save(golden, rules->out, role, picture, failure))
            return false;
    }
    return true;
}

bool golden_fails(const struct golden *golden)
{
    return golden->status != GOLDEN_MATCHED && golden->status != GOLDEN_UPDATED;
}

const char *golden_status_name(enum golden_status status)
{
    static const char *const names[] = {
        "matched", "updated", "differs", "missing", "not-rendered", "error",
    };
    return names[status];
}

void golden_print(FILE *stream, const struct golden *golden)
{
    text_print(stream, "", golden->path, golden_fails(golden) ? ": error: " : ": ");
    text_print(stream, "", golden->message, "\n");
}

void golden_print_help(FILE *stream, const struct golden *golden, const char *how_to_update)
{
    const char *lead = "help: look at ";
    for (size_t role = 0; role < GOLDEN_ROLES; role++) {
        if (golden->saved[role]) {
            text_print(stream, lead, golden->saved[role], "");
            lead = ", ";
        }
    }
    if (*lead == ',')
        fprintf(stream, "; if the new picture is right, run again with %s\n", how_to_update);
}

void golden_free(struct golden *golden)
{
    free(golden->path);
    for (size_t role = 0; role < GOLDEN_ROLES; role++)
        free(golden->saved[role]);
}
