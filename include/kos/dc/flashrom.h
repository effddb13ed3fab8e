/* The console's settings: a US one, in English, that has never been online. */
#ifndef __DC_FLASHROM_H
#define __DC_FLASHROM_H

#include <arch/types.h>
#include <kos/cdefs.h>
#include <kos/regfield.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

#define FLASHROM_REGION_UNKNOWN 0
#define FLASHROM_REGION_JAPAN 1
#define FLASHROM_REGION_US 2
#define FLASHROM_REGION_EUROPE 3

#define FLASHROM_LANG_JAPANESE 0
#define FLASHROM_LANG_ENGLISH 1
#define FLASHROM_LANG_GERMAN 2
#define FLASHROM_LANG_FRENCH 3
#define FLASHROM_LANG_SPANISH 4
#define FLASHROM_LANG_ITALIAN 5

#define FLASHROM_PT_SYSTEM 0
#define FLASHROM_PT_RESERVED 1
#define FLASHROM_PT_BLOCK_1 2
#define FLASHROM_PT_SETTINGS 3
#define FLASHROM_PT_BLOCK_2 4

#define FLASHROM_ERR_NONE 0
#define FLASHROM_ERR_NOT_FOUND (-1)
#define FLASHROM_ERR_NO_PARTITION (-2)
#define FLASHROM_ERR_READ_PART (-3)

/* `method` */
#define FLASHROM_ISP_DIALUP 0
#define FLASHROM_ISP_DHCP 1
#define FLASHROM_ISP_PPPOE 2
#define FLASHROM_ISP_STATIC 3

/* `valid_fields` */
#define FLASHROM_ISP_IP 0x000001U
#define FLASHROM_ISP_NETMASK 0x000002U
#define FLASHROM_ISP_BROADCAST 0x000004U
#define FLASHROM_ISP_GATEWAY 0x000008U
#define FLASHROM_ISP_DNS 0x000010U
#define FLASHROM_ISP_HOSTNAME 0x000020U
#define FLASHROM_ISP_EMAIL 0x000040U
#define FLASHROM_ISP_SMTP 0x000080U
#define FLASHROM_ISP_POP3 0x000100U
#define FLASHROM_ISP_POP3_USER 0x000200U
#define FLASHROM_ISP_POP3_PASS 0x000400U
#define FLASHROM_ISP_PROXY_HOST 0x000800U
#define FLASHROM_ISP_PROXY_PORT 0x001000U
#define FLASHROM_ISP_PPP_USER 0x002000U
#define FLASHROM_ISP_PPP_PASS 0x004000U
#define FLASHROM_ISP_OUT_PREFIX 0x008000U
#define FLASHROM_ISP_CW_PREFIX 0x010000U
#define FLASHROM_ISP_REAL_NAME 0x020000U
#define FLASHROM_ISP_MODEM_INIT 0x040000U
#define FLASHROM_ISP_AREA_CODE 0x080000U
#define FLASHROM_ISP_LD_PREFIX 0x100000U
#define FLASHROM_ISP_PHONE1 0x200000U
#define FLASHROM_ISP_PHONE2 0x400000U

/* `flags` */
#define FLASHROM_ISP_DIAL_AREACODE 0x01U
#define FLASHROM_ISP_USE_PROXY 0x02U
#define FLASHROM_ISP_PULSE_DIAL 0x04U
#define FLASHROM_ISP_BLIND_DIAL 0x08U

typedef struct flashrom_syscfg {
    int language;
    int audio; /* 1 for stereo */
    int autostart;
} flashrom_syscfg_t;

typedef struct flashrom_ispcfg {
    int method;
    uint32_t valid_fields, flags;
    uint8_t ip[4], nm[4], bc[4], gw[4], dns[2][4];
    int proxy_port;
    char hostname[24], email[64], smtp[31], pop3[31], pop3_login[20], pop3_passwd[32];
    char proxy_host[31], ppp_login[29], ppp_passwd[20], out_prefix[9], cw_prefix[9];
    char real_name[31], modem_init[33], area_code[4], ld_prefix[21];
    char p1_areacode[4], phone1[26], p2_areacode[4], phone2[26];
} flashrom_ispcfg_t;

int flashrom_get_region(void);
int flashrom_get_syscfg(flashrom_syscfg_t *settings);

/* Both give -1. */
int flashrom_get_ispcfg(flashrom_ispcfg_t *settings);
int flashrom_get_pw_ispcfg(flashrom_ispcfg_t *settings);

/* The 128 KB are erased, but for the factory's codes. The second returns `size`; failure is -1. */
int flashrom_info(int partition, int *start, int *size);
int flashrom_read(int offset, void *bytes, int size);

PVRSIM_KOS_END

#endif
