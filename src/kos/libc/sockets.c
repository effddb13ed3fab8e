/* A console with no adapter has no network, so a program does not reach the host's. */
#include "user.h"

#include <netdb.h>
#include <sys/socket.h>

int console_socket(int family, int type, int protocol) EXPORTED_AS("socket");
int console_getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                        struct addrinfo **found) EXPORTED_AS("getaddrinfo");
struct hostent *console_gethostbyname(const char *host) EXPORTED_AS("gethostbyname");

int console_socket(int family, int type, int protocol)
{
    return mounts_keep_host_files(current_user()) ? LIBC(socket)(family, type, protocol)
                                                  : fail_with(EPROTONOSUPPORT);
}

int console_getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                        struct addrinfo **found)
{
    if (mounts_keep_host_files(current_user()))
        return LIBC(getaddrinfo)(host, service, hints, found);
    errno = ENETDOWN;
    return EAI_SYSTEM;
}

struct hostent *console_gethostbyname(const char *host)
{
    if (mounts_keep_host_files(current_user()))
        return LIBC(gethostbyname)(host);
    h_errno = NO_RECOVERY;
    return NULL;
}
