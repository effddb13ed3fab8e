/* pvrsim query */
#include "answers.h"

#include "../commands.h"
#include "../options.h"

#include <strings.h>

struct request {
    uint32_t frame;
};

static const struct option_row rows[] = {
    { "frame", "N", "ask about this frame (default: the last)",
      OPTION_NUMBER(struct request, frame), 1, UINT32_MAX },
    { 0 },
};

static const struct syntax syntax = {
    .usage = "query CAPTURE WHAT [--frame N]",
    .about = "Answers a question about a capture, as JSON on the standard output.\n\n"
             "  textures               every texture in video memory\n"
             "  draws                  the frame's draws, with their lines and textures\n"
             "  blocks                 the blocks of the texture heap\n"
             "  palette                the palette's format and colours\n"
             "  findings               what the checks found, in the whole run\n"
             "  pixel X,Y              the draws that covered a pixel, and their texels\n"
             "  writes ADDRESS         who wrote a byte, or with palette:N an entry\n"
             "  compare NAME PICTURE   how a texture differs from the artist's picture\n"
             "  cost                   the frame's work, and its estimated render time\n"
             "  timeline               the heap and the render time over the whole run",
    .tables = { { .rows = rows } },
};

static const struct question {
    const char *name, *arguments;
    size_t argument_count;
    query_answer *answer;
} questions[] = {
    { "textures", "", 0, answer_textures },
    { "draws", "", 0, answer_draws },
    { "blocks", "", 0, answer_blocks },
    { "palette", "", 0, answer_palette },
    { "findings", "", 0, answer_findings },
    { "pixel", " X,Y", 1, answer_pixel },
    { "writes", " ADDRESS", 1, answer_writes },
    { "compare", " NAME PICTURE", 2, answer_compare },
    { "cost", "", 0, answer_cost },
    { "timeline", "", 0, answer_timeline },
};

bool query_print(json_t *answer, struct failure *failure)
{
    json_t *whole = json_merge(json_pack("{si}", "version", QUERY_VERSION), answer);
    if (!whole)
        return FAIL(failure, "out of memory");

    /* main() reports an output that could not be written. */
    json_dumpf(whole, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(whole);
    return true;
}

static bool ask(struct query *query, const struct question *question, uint32_t frame)
{
    struct inspect_run *run = query->subject.run;
    struct failure *failure = &query->failure;
    frame = frame ? frame : inspect_run_last_frame(run);

    /* A run that ended before its first frame still has blocks and findings to ask about. */
    bool ready = (frame <= inspect_run_last_frame(run) ||
                  FAIL(failure, "there is no frame %u: the capture ends with frame %u", frame,
                       inspect_run_last_frame(run))) &&
                 inspect_run_scan(run, UINT32_MAX, failure) &&
                 (!frame || inspect_run_show(run, frame, failure)) &&
                 inspect_run_observe(run, true, failure) &&
                 inspect_subject_refresh(&query->subject, failure);
    if (!ready)
        return false;
    failure_format(failure, "out of memory");
    json_t *answer = question->answer(query);
    return answer && query_print(json_merge(json_pack("{si}", "frame", frame), answer), failure);
}

int command_query(int argc, char **argv)
{
    struct request request = { 0 };
    struct operands operands;
    int status = options_parse(&syntax, &request, argc, argv, &operands);
    if (status != OPTIONS_PARSED)
        return status;
    if (operands.count < 2)
        return command_error("query needs a capture and a question; see `pvrsim query --help`");
    const struct question *question = questions;
    while (strcasecmp(question->name, operands.items[1]) != 0)
        if (++question == questions + COUNT_OF(questions))
            return command_error("no question is called \"%s\"; `pvrsim query --help` lists them",
                                 operands.items[1]);
    if (operands.count != 2 + question->argument_count)
        return command_error("this question goes: pvrsim query CAPTURE %s%s", question->name,
                             question->arguments);
    struct query query = { .arguments = operands.items + 2 };
    bool done = (query.subject.run = inspect_run_open(operands.items[0], &query.failure)) &&
                ask(&query, question, request.frame);
    inspect_subject_clear(&query.subject);
    return done ? EXIT_PASSED : command_error("%s", query.failure.message);
}
