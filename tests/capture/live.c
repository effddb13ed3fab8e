#include "live.h"

#include "harness.h"

#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

void live_start(struct live *live, uint32_t wants, const char *command)
{
    struct failure failure;
    *live = (struct live){ .link = link_create(&failure),
                           .reply = { .wants = wants, .input.pads[0].connected = true } };
    REQUIRE(live->link);

    char script[4096];
    snprintf(script, sizeof script, "ulimit -c 0; exec >output 2>&1; export BUILD='%s' %s=%s\n%s",
             TEST_BUILD_ROOT, LINK_VARIABLE, link_address(live->link), command);
    char *arguments[] = { (char[]){ "sh" }, (char[]){ "-c" }, script, NULL };
    assert_int_equal(posix_spawnp(&live->shell, "sh", NULL, NULL, arguments, environ), 0);
}

static void wait_for_news(struct live *live)
{
    int status;
    poll(&(struct pollfd){ .fd = link_fd(live->link), .events = POLLIN }, 1, 2);
    live->exited = waitpid(live->shell, &status, WNOHANG) == live->shell;
    if (live->exited)
        live->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool live_next(struct live *live, struct record *record)
{
    struct failure failure;
    link_reply(live->link, link_sender(live->link), &live->reply);
    for (;;) {
        enum link_status status = link_receive(live->link, record, &failure);
        if (status == LINK_ERROR ||
            (status == LINK_RECORD && !world_apply(&live->world, record, &failure)))
            fail_msg("%s", failure.message);
        if (status == LINK_RECORD)
            return true;
        if (status == LINK_EMPTY && live->exited)
            return false;
        if (status == LINK_EMPTY)
            wait_for_news(live);
    }
}

struct record live_until(struct live *live, enum record_type type)
{
    struct record record;
    do
        REQUIRE(live_next(live, &record));
    while (record.type != type);
    return record;
}

int live_finish(struct live *live)
{
    struct record record;
    while (live_next(live, &record))
        continue;
    return live->status;
}

void live_free(struct live *live)
{
    link_destroy(live->link);
    world_clear(&live->world);
}
