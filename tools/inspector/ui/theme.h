/* The window's colours, as ARGB, and its measures, in units that the screen's density scales. */
#ifndef INSPECTOR_UI_THEME_H
#define INSPECTOR_UI_THEME_H

#include <stdint.h>

/* Surfaces, from the deepest to the nearest. */
#define COLOR_WELL 0xFF0E1014U
#define COLOR_BAR 0xFF13161BU
#define COLOR_PANEL 0xFF191C23U
#define COLOR_RAISED 0xFF232730U
#define COLOR_HOVER 0xFF2F3541U
#define COLOR_BORDER 0xFF2A2F39U
#define COLOR_SELECTED 0xFF35291FU

#define COLOR_TEXT 0xFFE6E9EEU
#define COLOR_MUTED 0xFF9EA7B6U
#define COLOR_FAINT 0xFF6F798AU
#define COLOR_WHITE 0xFFFFFFFFU
#define COLOR_BLACK 0xFF000000U

#define COLOR_ACCENT 0xFFFF9147U
#define COLOR_LINK 0xFF74B9FFU
#define COLOR_GOOD 0xFF62D394U
#define COLOR_WARNING 0xFFF2C75CU
#define COLOR_ERROR 0xFFFF7373U

#define COLOR_CHECKER_DARK 0xFF2B2E35U
#define COLOR_CHECKER_LIGHT 0xFF3B3F48U

#define GAP 8.0F
#define PAD 14.0F
#define LINE_HEIGHT 20.0F
#define CONTROL_HEIGHT 26.0F
#define TOOLBAR_HEIGHT 42.0F
#define RADIUS 5.0F

static inline uint32_t color_alpha(uint32_t color, uint32_t alpha)
{
    return (color & 0xFFFFFF) | alpha << 24;
}

/* `weight` is that of `to`, out of 256. */
static inline uint32_t color_mix(uint32_t from, uint32_t to, uint32_t weight)
{
    uint32_t even = (from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight;
    uint32_t odd = (from >> 8 & 0xFF00FF) * (256 - weight) + (to >> 8 & 0xFF00FF) * weight;
    return (even >> 8 & 0xFF00FF) | (odd & 0xFF00FF00);
}

/* `color` laid over an opaque one. */
static inline uint32_t color_over(uint32_t under, uint32_t color)
{
    return color_mix(under, color | 0xFF000000, (color >> 24) + (color >> 31));
}

#endif
