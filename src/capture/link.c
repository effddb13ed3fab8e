#include "capture/link.h"

#include "capture/wire.h"

#define REPLY_BYTES 256U

struct link {
    int own, shared;
    char address[WIRE_ADDRESS_BYTES];

    int channel; /* -1 between processes */
    struct wire_inbox inbox;
    bool awaits_reply;
    record_buffer reply; /* reserved at the start, so that replying cannot fail */
};

struct link *link_create(struct failure *failure)
{
    struct link *link = malloc(sizeof *link);
    if (link)
        *link = (struct link){ .own = -1, .shared = -1, .channel = -1 };
    if (!link || !ARRAY_RESERVE(&link->reply, REPLY_BYTES))
        failure_format(failure, "out of memory");
    else if (wire_listen(&link->own, &link->shared, link->address, failure))
        return link;
    link_destroy(link);
    return NULL;
}

void link_destroy(struct link *link)
{
    if (!link)
        return;
    wire_close(link->channel);
    wire_close(link->own);
    wire_close(link->shared);
    free(link->inbox.bytes.items);
    free(link->reply.items);
    free(link);
}

const char *link_address(const struct link *link)
{
    return link->address;
}

int link_fd(const struct link *link)
{
    return link->channel >= 0 ? link->channel : link->own;
}

static void drop_channel(struct link *link)
{
    wire_close(link->channel);
    link->channel = -1;
    link->inbox.bytes.count = link->inbox.position = 0;
    link->awaits_reply = false;
}

enum link_status link_receive(struct link *link, struct record *record, struct failure *failure)
{
    if (link->channel < 0)
        link->channel = wire_accept(link->own);
    if (link->channel < 0)
        return LINK_EMPTY;

    struct failure cause;
    enum wire_status status = wire_receive(link->channel, &link->inbox, false, record, &cause);
    if (status == WIRE_EMPTY)
        return LINK_EMPTY;
    if (status == WIRE_RECORD) {
        link->awaits_reply |= record->type == RECORD_BEGIN || record->type == RECORD_PRESENT ||
                              record->type == RECORD_IDLE;
        return LINK_RECORD;
    }
    drop_channel(link);
    if (status == WIRE_CLOSED)
        return LINK_CLOSED;
    failure_format(failure, "the link to the program broke: %s", cause.message);
    return LINK_ERROR;
}

bool link_awaits_reply(const struct link *link)
{
    return link->awaits_reply;
}

void link_reply(struct link *link, const struct record_reply *reply)
{
    if (!link->awaits_reply)
        return;
    link->awaits_reply = false;
    link->reply.count = 0;
    record_encode(&link->reply, &(struct record){ .type = RECORD_REPLY, .reply = *reply });

    /* If the process has gone, link_receive() says so. */
    wire_send(link->channel, link->reply.items, link->reply.count);
}
