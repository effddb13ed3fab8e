#include "run/ending.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 3))) static void say(struct ending *ending, const char *format,
                                                      ...)
{
    size_t length = strlen(ending->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ending->message + length, sizeof ending->message - length, format, arguments);
    va_end(arguments);
}

static void say_signal(struct ending *ending, const char *lead)
{
    const char *name = sigabbrev_np((int)ending->code);
    if (name)
        say(ending, "%s SIG%s", lead, name);
    else
        say(ending, "%s signal %u", lead, ending->code);
}

static void say_how(struct ending *ending)
{
    switch (ending->kind) {
    case ENDING_EXITED:
        say(ending, "exited with status %u", ending->code);
        break;
    case ENDING_STOPPED:
        say(ending, "was stopped");
        break;
    case ENDING_SIGNALED:
        say_signal(ending, "crashed with");
        break;
    case ENDING_PANICKED:
        say(ending, "aborted");
        break;
    case ENDING_HUNG:
        say(ending, "hung");
        break;
    case ENDING_INTERRUPTED:
        say_signal(ending, "was ended by");
        break;
    case ENDING_CUT_SHORT:
        say(ending, "was cut short");
        break;
    }
}

struct ending ending_of(const struct world *world, int interrupt)
{
    static const enum ending_kind kinds[] = {
        [RECORD_ENDING_EXITED] = ENDING_EXITED,     [RECORD_ENDING_STOPPED] = ENDING_STOPPED,
        [RECORD_ENDING_SIGNALED] = ENDING_SIGNALED, [RECORD_ENDING_PANICKED] = ENDING_PANICKED,
        [RECORD_ENDING_HUNG] = ENDING_HUNG,
    };
    struct record_end end = { .message = "" };
    struct ending ending = { .kind = ENDING_CUT_SHORT };
    if (interrupt) {
        ending = (struct ending){ .kind = ENDING_INTERRUPTED, .code = (uint32_t)interrupt };
    } else if (world->ended) {
        end = world->end;
        ending = (struct ending){ .kind = kinds[end.how], .code = end.code };
    }
    ending.place = world_site(world, end.site);

    say_how(&ending);
    if (*ending.place.file)
        say(&ending, " at %s:%u", ending.place.file, ending.place.line);
    if (world->frames > 0)
        say(&ending, " after frame %u", world->frames);
    else if (!world->begin.program || strcmp(world->begin.program, ENDING_UNNAMED) != 0)
        say(&ending, " before its first frame");
    size_t length = strlen(end.message);
    while (length > 0 && end.message[length - 1] == '\n')
        length--;
    if (length > 0)
        say(&ending, ": %.*s", (int)length, end.message);
    return ending;
}
