/* `pvrsim diff`: two pictures, two captures frame by frame, or a capture's last frame and a
 * picture. */
#include "../commands.h"
#include "../files/artwork.h"
#include "../options.h"

#include "capture/capture.h"
#include "run/outputs.h"
#include "support/text.h"

struct side {
    const char *path;
    struct picture picture;

    /* For a capture. */
    struct capture *capture;
    struct tape *tape;
    struct player *player;
    struct record_picture shown; /* the PRESENT that the tape has reached */
};

struct diff {
    struct side a, b;
    const char *output;
    uint32_t tolerance;
};

static bool open_side(struct side *side, struct failure *failure)
{
    if (!capture_is_at(side->path))
        return artwork_load(&side->picture, side->path, failure);
    if (!(side->capture = capture_open(side->path, failure)) ||
        !(side->player = player_create(1, failure)))
        return false;
    side->tape = capture_tape(side->capture);
    return tape_last_frame(side->tape) >= tape_first_frame(side->tape) ||
           FAIL(failure, "%s holds no complete frame", side->path);
}

static void close_side(struct side *side)
{
    picture_free(&side->picture);
    player_destroy(side->player);
    capture_close(side->capture);
}

/* Reads on to a frame's PRESENT. Its hash is enough, unless pixels have to be measured. */
static bool advance(struct side *side, uint32_t frame, bool render, struct failure *failure)
{
    while (side->shown.frame < frame) {
        struct record record;
        enum tape_status status = tape_next(side->tape, &record, failure);
        if (status == TAPE_END)
            return FAIL(failure, "%s ends before frame %u", side->path, frame);
        if (status == TAPE_ERROR || (render && !player_apply(side->player, &record, failure)))
            return false;
        if (record.type == RECORD_PRESENT)
            side->shown = render ? *player_screen(side->player) : record.picture;
    }
    return !render || results_copy_picture(&side->picture, &side->shown, failure);
}

static bool render_frame(struct side *side, uint32_t frame, struct failure *failure)
{
    if (!tape_play(side->tape, side->player, frame, 0, failure))
        return false;
    side->shown = *player_screen(side->player);
    return results_copy_picture(&side->picture, &side->shown, failure);
}

/* A frame that shows only the frame buffer has no scene, and so no draws to name. */
static bool name_draws(struct diff *diff, struct failure *failure)
{
    struct side *b = &diff->b;
    if (!b->tape || player_world(b->player)->renders.count == 0)
        return true;
    suspect_list suspects = { 0 };
    bool found =
        tape_play(b->tape, b->player, b->shown.frame, b->shown.scene, failure) &&
        (suspects_find(&suspects, b->player, &diff->a.picture, &b->picture, diff->tolerance) ||
         FAIL(failure, "out of memory"));
    if (found)
        suspects_print(stdout, &suspects);
    suspects_free(&suspects);
    return found;
}

static bool save_difference(const struct diff *diff, struct failure *failure)
{
    struct picture picture = { 0 };
    bool saved = !diff->output || (compare_draw(&picture, &diff->a.picture, &diff->b.picture,
                                                diff->tolerance, failure) &&
                                   picture_save_png(&picture, PICTURE_RGB, diff->output, failure));
    picture_free(&picture);
    return saved;
}

static bool compare_sides(struct diff *diff, bool *same, struct failure *failure)
{
    struct comparison comparison =
        compare_pictures(&diff->a.picture, &diff->b.picture, diff->tolerance);
    *same &= compare_matches(&comparison);
    if (diff->a.tape || diff->b.tape)
        printf("frame %u: ", (diff->b.tape ? diff->b : diff->a).shown.frame);
    puts(compare_describe(&comparison).text);
    return (comparison.pixels == 0 || name_draws(diff, failure)) && save_difference(diff, failure);
}

static bool frames_agree(const struct diff *diff)
{
    if (diff->a.shown.hash == diff->b.shown.hash || diff->tolerance == 0)
        return diff->a.shown.hash == diff->b.shown.hash;
    struct comparison comparison =
        compare_pictures(&diff->a.picture, &diff->b.picture, diff->tolerance);
    return compare_matches(&comparison);
}

static void print_range(const struct side *side, const char *after)
{
    text_write(stdout, side->path, TEXT_TERMINAL);
    printf(" has frames %u to %u%s", tape_first_frame(side->tape), tape_last_frame(side->tape),
           after);
}

static bool compare_captures(struct diff *diff, bool *same, struct failure *failure)
{
    struct side *a = &diff->a, *b = &diff->b;
    uint32_t first = tape_first_frame(a->tape), last = tape_last_frame(a->tape);
    if (first != tape_first_frame(b->tape) || last != tape_last_frame(b->tape)) {
        *same = false;
        print_range(a, ", but ");
        print_range(b, "\n");
        first = first > tape_first_frame(b->tape) ? first : tape_first_frame(b->tape);
        last = last < tape_last_frame(b->tape) ? last : tape_last_frame(b->tape);
    }
    if (first > last)
        return true;

    uint32_t count = last - first + 1, differing = 0, example = last;
    bool render = diff->tolerance > 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!advance(a, first + i, render, failure) || !advance(b, first + i, render, failure))
            return false;
        if (!frames_agree(diff) && differing++ == 0)
            example = first + i;
    }
    *same &= differing == 0;
    printf("%u of %u frame%s differ%s\n", differing, count, text_plural(count),
           differing == 1 ? "s" : "");
    return (differing == 0 && !diff->output) ||
           (render_frame(a, example, failure) && render_frame(b, example, failure) &&
            compare_sides(diff, same, failure));
}

static bool run_diff(struct diff *diff, bool *same, struct failure *failure)
{
    if (!outputs_spare_input(diff->output, diff->a.path, failure) ||
        !outputs_spare_input(diff->output, diff->b.path, failure) ||
        !open_side(&diff->a, failure) || !open_side(&diff->b, failure))
        return false;
    if (diff->a.tape && diff->b.tape)
        return compare_captures(diff, same, failure);
    struct side *capture = diff->a.tape ? &diff->a : &diff->b;
    return (!capture->tape || render_frame(capture, tape_last_frame(capture->tape), failure)) &&
           compare_sides(diff, same, failure);
}

int command_diff(int argc, char **argv)
{
    static const struct option_row rows[] = {
        { "output", "DIFF.png", "draw the differences; of captures, the first frame's",
          OPTION_PATH(struct diff, output), .letter = 'o' },
        { "tolerance", "N", "levels of 255 that a channel may differ by (0)",
          OPTION_NUMBER(struct diff, tolerance), 0, 255 },
        { 0 },
    };
    static const struct syntax syntax = {
        .usage = "diff A B [-o DIFF.png] [--tolerance N]",
        .about = "Compares two pictures, two captures frame by frame, or a picture with a\n"
                 "capture's last frame. A is what is expected.",
        .tables = { { .rows = rows } },
        .notes = "Exit status: 0 the same, 1 different, 2 bad usage, input or output.",
    };
    struct diff diff = { 0 };
    struct operands files;
    int status = options_parse(&syntax, &diff, argc, argv, &files);
    if (status != OPTIONS_PARSED)
        return status;
    if (files.count != 2)
        return command_error("diff takes two files: pvrsim %s", syntax.usage);
    diff.a.path = files.items[0];
    diff.b.path = files.items[1];

    bool same = true;
    struct failure failure;
    if (run_diff(&diff, &same, &failure))
        status = same ? EXIT_PASSED : EXIT_FAILED;
    else
        status = command_error("%s", failure.message);
    close_side(&diff.a);
    close_side(&diff.b);
    return status;
}
