/* `pvrsim test`: runs scenarios side by side, each in a process of its own, and joins the reports.
 */
#include "../commands.h"
#include "interrupt.h"
#include "run.h"

#include "run/outputs.h"
#include "run/scenarios.h"
#include "support/path.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct request {
    struct run_options reports; /* only those, and --update */
    uint32_t jobs;
};

struct job {
    struct scenario *scenario;
    bool started;
    pid_t pid;           /* while it runs */
    FILE *log, *outcome; /* what it prints; and the texts below, each ended by a zero */
    enum exit_status exit_status;
    char *texts[1 + OUTPUTS_FORMS]; /* the name of its status, then its part of each report */
};

struct suite {
    const struct request *request;
    struct job *jobs;
    size_t count, running;
};

static void write_outcome(FILE *outcome, const struct request *request,
                          const struct results *results)
{
    fprintf(outcome, "%s%c", results_status_name(results), '\0');
    for (size_t i = 0; i < OUTPUTS_FORMS; i++) {
        if (outputs_path(outputs_forms[i], &request->reports) &&
            !outputs_forms[i]->write_part(outcome, results))
            return;
        fputc('\0', outcome);
    }
}

static _Noreturn void work(const struct request *request, const struct job *job)
{
    const struct scenario *scenario = job->scenario;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(fileno(job->log), STDOUT_FILENO);
    dup2(fileno(job->log), STDERR_FILENO);

    struct review review;
    review_init(&review, &scenario->options, scenario->words.items);
    review.results.scenario = scenario->name;
    review.results.on_page |= request->reports.html != NULL;
    int status = run_once(&review);
    write_outcome(job->outcome, request, &review.results);
    review_close(&review);
    fflush(NULL);
    _exit(status);
}

/* False if it was cut short. */
static bool read_outcome(struct job *job)
{
    bool whole = job->outcome && fseek(job->outcome, 0, SEEK_SET) == 0;
    for (size_t i = 0; whole && i < COUNT_OF(job->texts); i++) {
        free(job->texts[i]);
        job->texts[i] = NULL;
        ssize_t length = getdelim(&job->texts[i], &(size_t){ 0 }, '\0', job->outcome);
        whole = length > 0 && job->texts[i][length - 1] == '\0';
    }
    return whole;
}

/* For a scenario whose process could not say how it went. */
static void give_up(struct job *job, const char *why)
{
    struct results results;
    results_init(&results, &job->scenario->options, job->scenario->words.items[0]);
    results.scenario = job->scenario->name;
    results_note_error(&results, why);
    results_end(&results, 0);
    command_error("%s: %s", results.scenario, why);
    job->exit_status = EXIT_USAGE;
    for (size_t i = 0; i < COUNT_OF(job->texts); i++) {
        free(job->texts[i]);
        job->texts[i] = i > 0 ? outputs_part(outputs_forms[i - 1], &results) : strdup("failed");
    }
    results_free(&results);
}

static void close_files(struct job *job)
{
    if (job->log)
        fclose(job->log);
    if (job->outcome)
        fclose(job->outcome);
}

static void start(struct suite *suite, struct job *job)
{
    job->started = true;
    fflush(NULL);
    if (!(job->log = tmpfile()) || !(job->outcome = tmpfile()) || (job->pid = fork()) < 0) {
        job->pid = 0;
        give_up(job, phrase_format("it could not be started: %s", strerror(errno)).text);
        close_files(job);
    } else if (job->pid == 0) {
        work(suite->request, job);
    } else {
        suite->running++;
    }
}

static void collect(struct suite *suite, struct job *job)
{
    int status;
    if (job->pid == 0 || waitpid(job->pid, &status, WNOHANG) != job->pid)
        return;
    job->pid = 0;
    suite->running--;
    text_print(stderr, "[", job->scenario->name, "]\n");
    rewind(job->log);
    char bytes[BUFSIZ];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, job->log)) > 0;)
        fwrite(bytes, 1, count, stderr);
    job->exit_status = WEXITSTATUS(status);
    if (!WIFEXITED(status) || job->exit_status > EXIT_CRASHED || !read_outcome(job))
        give_up(job, "the process that ran it failed, and its results are lost");
    fputc('\n', stderr);
    close_files(job);
}

static bool same_folder(const char *a, const char *b)
{
    char first[PATH_MAX] = "", second[PATH_MAX] = "";
    return a && b && path_absolute(a, first) && path_absolute(b, second) && !strcmp(first, second);
}

/* Scenarios that share a folder in which one of them writes take turns, in the file's order. */
static bool must_wait(const struct suite *suite, const struct job *job)
{
    const struct run_options *own = &job->scenario->options;
    for (const struct job *earlier = suite->jobs; earlier < job; earlier++) {
        const struct run_options *other = &earlier->scenario->options;
        if ((earlier->pid || !earlier->started) &&
            (same_folder(own->vmu, other->vmu) ||
             ((own->update || other->update) && same_folder(own->golden, other->golden))))
            return true;
    }
    return false;
}

static void run_jobs(struct suite *suite)
{
    struct job *end = suite->jobs + suite->count;
    for (bool told = false;;) {
        for (struct job *job = suite->jobs; job < end; job++)
            collect(suite, job);
        /* Read once: a signal that comes during the loop must not count as passed on. */
        int signal = interrupt_signal();
        for (struct job *job = suite->jobs; job < end; job++) {
            if (signal && !told && job->pid)
                kill(job->pid, signal);
            else if (!signal && !job->started && suite->running < suite->request->jobs &&
                     !must_wait(suite, job))
                start(suite, job);
        }
        told = signal;
        if (suite->running == 0)
            break;
        interrupt_wait(-1, 1000);
    }
    for (struct job *job = suite->jobs; job < end; job++)
        if (!job->started)
            give_up(job, "it was not run, since the test was interrupted");
}

/* In the order in which a run's own status is chosen. */
static const struct job *worst_job(const struct suite *suite)
{
    static const uint8_t ranks[] = { [EXIT_FAILED] = 1, [EXIT_CRASHED] = 2, [EXIT_USAGE] = 3 };
    const struct job *worst = suite->jobs;
    for (const struct job *job = suite->jobs; job < suite->jobs + suite->count; job++)
        if (ranks[job->exit_status] > ranks[worst->exit_status])
            worst = job;
    return worst;
}

static const char *status_of(const struct job *job)
{
    return job->texts[0] ? job->texts[0] : "failed";
}

static bool write_reports(const struct suite *suite, struct failure *failure)
{
    struct report_part *parts = calloc(suite->count + 1, sizeof *parts);
    const struct report_whole whole = { parts, suite->count, true, status_of(worst_job(suite)) };
    bool written = parts || FAIL(failure, "%s", strerror(ENOMEM));
    for (size_t form = 0; written && form < OUTPUTS_FORMS; form++) {
        for (size_t i = 0; i < suite->count; i++) {
            const struct job *job = &suite->jobs[i];
            parts[i] =
                (struct report_part){ job->scenario->name, status_of(job), job->texts[1 + form] };
        }
        written =
            outputs_write_whole(outputs_forms[form], &suite->request->reports, &whole, failure);
    }
    free(parts);
    return written;
}

static void print_verdict(const struct suite *suite)
{
    size_t passed = 0;
    for (const struct job *job = suite->jobs; job < suite->jobs + suite->count; job++) {
        passed += job->exit_status == EXIT_PASSED;
        fprintf(stderr, "  %-8s", status_of(job));
        text_print(stderr, " ", job->scenario->name, "\n");
    }
    report_verdict(stderr, status_of(worst_job(suite)));
    fprintf(stderr, "%zu of %zu scenario%s passed\n", passed, suite->count,
            text_plural(suite->count));
}

static char *const file_words[] = { (char *)SCENARIOS_FILE, NULL };

/* No output may replace a file of any scenario, even of one that is not run this time. */
static bool check_outputs(const struct request *request, const struct scenarios *scenarios,
                          struct failure *failure)
{
    const struct scenario *first = scenarios->list.items, *end = first + scenarios->list.count;
    const struct run_options *reports = &request->reports;
    if (!outputs_check(reports, file_words, failure))
        return false;
    for (const struct scenario *a = first; a < end; a++) {
        if (!outputs_spare(reports, &a->options, a->words.items, failure) ||
            !outputs_spare(&a->options, reports, file_words, failure))
            return FAIL(failure, "[%s]: %s", a->name, failure->message);
        bool writes = run_next_path(&a->options, RUN_OUTPUT, &(const struct option_row *){ NULL });
        for (const struct scenario *b = first; writes && b < end; b++)
            if (a != b && !outputs_spare(&a->options, &b->options, b->words.items, failure))
                return FAIL(failure, "[%s] and [%s]: %s", b->name, a->name, failure->message);
    }
    return true;
}

static bool is_named(const struct scenario *scenario, const struct operands *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (!strcasecmp(scenario->name, names->items[i]))
            return true;
    return names->count == 0;
}

static bool choose(struct suite *suite, const struct scenarios *scenarios,
                   const struct operands *names, struct failure *failure)
{
    for (size_t i = 0; i < names->count; i++)
        if (!scenarios_find(scenarios, names->items[i]))
            return FAIL(failure, SCENARIOS_FILE " has no scenario [%s]", names->items[i]);
    if (!(suite->jobs = calloc(scenarios->list.count + 1, sizeof *suite->jobs)))
        return FAIL(failure, "%s", strerror(ENOMEM));
    for (size_t i = 0; i < scenarios->list.count; i++)
        if (is_named(&scenarios->list.items[i], names))
            suite->jobs[suite->count++].scenario = &scenarios->list.items[i];

    const struct request *request = suite->request;
    uint32_t at_once = request->jobs < suite->count ? request->jobs : (uint32_t)suite->count;
    for (size_t i = 0; i < suite->count; i++) {
        struct run_options *options = &suite->jobs[i].scenario->options;
        options->update |= request->reports.update && options->golden;
        if (!options->threads && at_once > 1)
            options->threads = (run_threads(options) + at_once - 1) / at_once;
    }
    return true;
}

static int run_suite(struct suite *suite)
{
    const struct run_options *reports = &suite->request->reports;
    struct failure failure;
    outputs_retract(reports, file_words, "the test did not finish");
    run_jobs(suite);
    if (!write_reports(suite, &failure))
        return run_refuse(reports, file_words, failure.message);
    print_verdict(suite);
    return worst_job(suite)->exit_status;
}

static int test(struct request *request, const struct operands *names, int status)
{
    struct scenarios scenarios = { 0 };
    struct suite suite = { .request = request };
    struct run_options *reports = &request->reports;
    struct failure failure;
    bool loaded = scenarios_load(&scenarios, SCENARIOS_FILE, &failure);
    reports->report = reports->report ? reports->report : scenarios.reports.report;
    reports->junit = reports->junit ? reports->junit : scenarios.reports.junit;
    reports->html = reports->html ? reports->html : scenarios.reports.html;
    for (size_t i = 0; i < scenarios.list.count; i++)
        if (is_named(&scenarios.list.items[i], names))
            outputs_retract(&scenarios.list.items[i].options, file_words,
                            "the scenario was not run");
    if (status == EXIT_USAGE)
        outputs_retract(reports, file_words, "an option was refused");
    else if (loaded && interrupt_catch(false, &failure) &&
             check_outputs(request, &scenarios, &failure) &&
             choose(&suite, &scenarios, names, &failure))
        status = run_suite(&suite);
    else
        status = run_refuse(reports, file_words, failure.message);

    for (size_t i = 0; i < suite.count; i++)
        for (size_t text = 0; text < COUNT_OF(suite.jobs->texts); text++)
            free(suite.jobs[i].texts[text]);
    free(suite.jobs);
    scenarios_free(&scenarios);
    return status;
}

int command_test(int argc, char **argv)
{
    static const struct option_row rows[] = {
        { "update", NULL, "write the golden pictures instead",
          OPTION_FLAG(struct request, reports.update) },
        { "jobs", "N", "how many scenarios run at once (one for each processor, up to 8)",
          OPTION_NUMBER(struct request, jobs), 1, 256, .letter = 'j' },
        { "report", "FILE.json", "all results as JSON",
          OPTION_PATH(struct request, reports.report) },
        { "junit", "FILE.xml", "as JUnit XML, with a suite for each scenario",
          OPTION_PATH(struct request, reports.junit) },
        { "html", "FILE.html", "as one self-contained page",
          OPTION_PATH(struct request, reports.html) },
        { 0 },
    };
    static const struct syntax syntax = {
        .usage = "test [SCENARIO...] [OPTIONS]",
        .about =
            "Runs the scenarios of this folder's " SCENARIOS_FILE ", or those that are named. A\n"
            "section is a scenario. A key is `program`, `args` or an option of `pvrsim run`\n"
            "without its dashes, and keys before the first section apply to all:\n\n"
            "    program = build-pvrsim/game.elf\n"
            "    [title]\n"
            "    frames = 60\n"
            "    golden = tests/golden/title",
        .tables = { { .rows = rows } },
        .notes = "Exit status: as for `pvrsim run`, of the worst scenario.",
    };
    struct request request = { .jobs = run_threads(&RUN_OPTIONS_NONE) };
    struct operands names;
    int status = options_parse(&syntax, &request, argc, argv, &names);
    return status == EXIT_PASSED ? status : test(&request, &names, status);
}
