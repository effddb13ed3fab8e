#include "capture/link.h"

#include "capture/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#define REPLY_BYTES 4096U

struct connection {
    struct link_channel channel;
    struct wire_inbox inbox;
    struct connection *next;
};

struct link {
    int own, shared, watcher;
    char address[WIRE_ADDRESS_BYTES];
    struct connection *oldest;
    struct connection *sender; /* no longer in the list if its socket is -1 */
    record_buffer reply;       /* reserved at the start, so that replying cannot fail */
};

static bool watch(const struct link *link, int socket, struct failure *failure)
{
    struct epoll_event event = { .events = EPOLLIN };
    return epoll_ctl(link->watcher, EPOLL_CTL_ADD, socket, &event) == 0 ||
           FAIL(failure, "cannot watch the link to the program: %s", strerror(errno));
}

struct link *link_create(struct failure *failure)
{
    struct link *link = malloc(sizeof *link);
    if (link)
        *link = (struct link){ .own = -1, .shared = -1, .watcher = epoll_create1(EPOLL_CLOEXEC) };
    if (!link || !ARRAY_RESERVE(&link->reply, REPLY_BYTES))
        failure_format(failure, "out of memory");
    else if (wire_listen(&link->own, &link->shared, link->address, failure) &&
             watch(link, link->own, failure))
        return link;
    link_destroy(link);
    return NULL;
}

static void forget_closed_sender(struct link *link)
{
    if (link->sender && link->sender->channel.socket < 0) {
        free(link->sender->inbox.bytes.items);
        free(link->sender);
        link->sender = NULL;
    }
}

static void close_connection(struct link *link, struct connection **place)
{
    link->sender = *place;
    *place = link->sender->next;
    struct link_channel *channel = &link->sender->channel;
    epoll_ctl(link->watcher, EPOLL_CTL_DEL, channel->socket, NULL);
    wire_close(channel->socket);
    channel->socket = -1;
    channel->awaits_reply = false;
}

void link_destroy(struct link *link)
{
    if (!link)
        return;
    for (forget_closed_sender(link); link->oldest; forget_closed_sender(link))
        close_connection(link, &link->oldest);
    wire_close(link->own);
    wire_close(link->shared);
    wire_close(link->watcher);
    free(link->reply.items);
    free(link);
}

void link_tie(int socket, pid_t pid)
{
    fcntl(socket, F_SETOWN, pid);
    fcntl(socket, F_SETSIG, SIGKILL);
    fcntl(socket, F_SETFL, O_ASYNC);
}

void link_adopt(const struct link *link, pid_t pid)
{
    link_tie(link->shared, pid);
}

const char *link_address(const struct link *link)
{
    return link->address;
}

int link_fd(const struct link *link)
{
    return link->watcher;
}

static bool add_connection(struct link *link, int socket, struct connection **place,
                           struct failure *failure)
{
    struct ucred peer = { 0 };
    getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){ sizeof peer });
    if (!(*place = malloc(sizeof **place))) {
        wire_close(socket);
        return FAIL(failure, "out of memory");
    }
    **place = (struct connection){ .channel = { .socket = socket, .pid = peer.pid } };
    return watch(link, socket, failure);
}

static enum link_status receive_on(struct link *link, struct connection **place,
                                   struct record *record, struct failure *failure)
{
    struct link_channel *channel = &(*place)->channel;
    enum wire_status status =
        wire_receive(channel->socket, &(*place)->inbox, false, record, failure);
    if (status == WIRE_EMPTY)
        return LINK_EMPTY;
    if (status == WIRE_RECORD) {
        link->sender = *place;
        channel->awaits_reply |= record->type == RECORD_BEGIN || record->type == RECORD_PRESENT ||
                                 record->type == RECORD_IDLE;
        return LINK_RECORD;
    }
    close_connection(link, place);
    if (status == WIRE_CLOSED)
        return LINK_CLOSED;
    failure_format(failure, "the link to the program broke: %s", failure->message);
    return LINK_ERROR;
}

enum link_status link_receive(struct link *link, struct record *record, struct failure *failure)
{
    forget_closed_sender(link);
    for (;;) {
        struct connection **place = &link->oldest;
        for (; *place; place = &(*place)->next) {
            enum link_status status = receive_on(link, place, record, failure);
            if (status != LINK_EMPTY)
                return status;
        }
        /* The older ones are then asked again, since one may have ended just before this began. */
        int socket = wire_accept(link->own);
        if (socket < 0)
            return LINK_EMPTY;
        if (!add_connection(link, socket, place, failure))
            return LINK_ERROR;
    }
}

struct link_channel *link_sender(const struct link *link)
{
    return link->sender ? &link->sender->channel : NULL;
}

bool link_is_busy(const struct link *link)
{
    return link->oldest != NULL;
}

void link_reply(struct link *link, struct link_channel *channel, const struct record_reply *reply)
{
    if (!channel || !channel->awaits_reply)
        return;
    channel->awaits_reply = false;
    link->reply.count = 0;
    record_encode(&link->reply, &(struct record){ .type = RECORD_REPLY, .reply = *reply });

    /* If the process has gone, link_receive() says so. */
    wire_send(channel->socket, link->reply.items, link->reply.count);
}
