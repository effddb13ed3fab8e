/* Dial-up. With no modem, dialling and connecting fail. */
#ifndef __PPP_PPP_H
#define __PPP_PPP_H

#include <kos/net.h>

PVRSIM_KOS_BEGIN

int ppp_init(void);
int ppp_shutdown(void);
int ppp_set_login(const char *user, const char *password);
int ppp_modem_init(const char *number, int blind, int *rate);
int ppp_connect(void);

PVRSIM_KOS_END

#endif
