/* Records over a socket, for both ends of the link. The only socket calls are in wire.c. */
#ifndef CAPTURE_WIRE_H
#define CAPTURE_WIRE_H

#include "capture/codec.h"

#define WIRE_ADDRESS_BYTES 40U

/* The inherited socket: the runner keeps `own`, and programs find `shared` by the address. */
bool wire_listen(int *own, int *shared, char address[WIRE_ADDRESS_BYTES], struct failure *failure);

/* Passes a fresh channel over the socket at `address`. Returns its own end, or -1. */
int wire_connect(const char *address);

/* The next channel that was passed, or -1 if there is none yet. */
int wire_accept(int own);

void wire_close(int socket);

/* Blocks until all is sent. False if the other end has gone. Safe in a signal handler. */
bool wire_send(int channel, const void *bytes, size_t size);

/* Zeroed, it is empty. Release it with free(inbox.bytes.items). */
struct wire_inbox {
    record_buffer bytes;
    size_t position;
};

enum wire_status {
    WIRE_RECORD,
    WIRE_EMPTY,
    WIRE_CLOSED, /* a record that was cut off is dropped */
    WIRE_ERROR,
};

/* It allocates only for a record larger than any before it. */
enum wire_status wire_receive(int channel, struct wire_inbox *inbox, bool wait,
                              struct record *record, struct failure *failure);

#endif
