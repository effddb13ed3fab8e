#include "capture/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define INBOX_BYTES (64U << 10)

/* One byte of data, with one descriptor attached. */
struct envelope {
    struct msghdr message;
    struct iovec data;
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static void envelope_init(struct envelope *envelope)
{
    memset(envelope, 0, sizeof *envelope);
    envelope->data = (struct iovec){ &envelope->byte, 1 };
    envelope->message.msg_iov = &envelope->data;
    envelope->message.msg_iovlen = 1;
    envelope->message.msg_control = envelope->control;
    envelope->message.msg_controllen = sizeof envelope->control;
}

/* The inode is part of it, because a process may inherit the variable without the descriptor. */
static bool describe_socket(int socket, char address[WIRE_ADDRESS_BYTES])
{
    struct stat status;
    if (fstat(socket, &status) != 0 || !S_ISSOCK(status.st_mode))
        return false;
    snprintf(address, WIRE_ADDRESS_BYTES, "%d:%" PRIuMAX, socket, (uintmax_t)status.st_ino);
    return true;
}

bool wire_listen(int *own, int *shared, char address[WIRE_ADDRESS_BYTES], struct failure *failure)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(failure, "cannot create a link to the program: %s", strerror(errno));
    fcntl(ends[1], F_SETFD, 0);
    describe_socket(ends[1], address);
    *own = ends[0];
    *shared = ends[1];
    return true;
}

int wire_connect(const char *address)
{
    int shared = (int)strtol(address, NULL, 10);
    char actual[WIRE_ADDRESS_BYTES];
    int ends[2];
    if (!describe_socket(shared, actual) || strcmp(actual, address) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;

    struct envelope envelope;
    envelope_init(&envelope);
    struct cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof(int));
    memcpy(CMSG_DATA(header), &ends[1], sizeof(int));
    bool passed = TEMP_FAILURE_RETRY(sendmsg(shared, &envelope.message, MSG_NOSIGNAL)) == 1;
    close(ends[1]);
    if (passed)
        return ends[0];
    close(ends[0]);
    return -1;
}

int wire_accept(int own)
{
    for (;;) {
        struct envelope envelope;
        envelope_init(&envelope);
        if (recvmsg(own, &envelope.message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) <= 0)
            return -1;
        const struct cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
        if (header && header->cmsg_type == SCM_RIGHTS) {
            int channel;
            memcpy(&channel, CMSG_DATA(header), sizeof channel);
            return channel;
        }
    }
}

void wire_close(int socket)
{
    if (socket >= 0)
        close(socket);
}

bool wire_send(int channel, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = TEMP_FAILURE_RETRY(
            send(channel, (const uint8_t *)bytes + done, size - done, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        done += (size_t)sent;
    }
    return true;
}

/* Moves what is unread to the front, with room for a record of `length`. */
static bool make_room(struct wire_inbox *inbox, size_t length)
{
    record_buffer *bytes = &inbox->bytes;
    if (inbox->position) {
        bytes->count -= inbox->position;
        memmove(bytes->items, bytes->items + inbox->position, bytes->count);
        inbox->position = 0;
    }
    return ARRAY_RESERVE(bytes, length > INBOX_BYTES ? length : INBOX_BYTES);
}

enum wire_status wire_receive(int channel, struct wire_inbox *inbox, bool wait,
                              struct record *record, struct failure *failure)
{
    record_buffer *bytes = &inbox->bytes;
    for (;;) {
        size_t unread = bytes->count - inbox->position;
        size_t length = unread < RECORD_HEADER_BYTES
                            ? RECORD_HEADER_BYTES
                            : record_length(bytes->items + inbox->position);
        if (length <= unread)
            return record_decode(bytes->items, bytes->count, &inbox->position, record, failure)
                       ? WIRE_RECORD
                       : WIRE_ERROR;
        if (!make_room(inbox, length)) {
            failure_format(failure, "out of memory");
            return WIRE_ERROR;
        }
        ssize_t received =
            TEMP_FAILURE_RETRY(recv(channel, bytes->items + bytes->count,
                                    bytes->capacity - bytes->count, wait ? 0 : MSG_DONTWAIT));
        if (received <= 0)
            return received < 0 && errno == EAGAIN ? WIRE_EMPTY : WIRE_CLOSED;
        bytes->count += (size_t)received;
    }
}
