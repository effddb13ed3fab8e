/* One figure of the summary over the whole run. A click goes to that frame. */
#ifndef INSPECTOR_APP_CHART_H
#define INSPECTOR_APP_CHART_H

#include "inspector/app/app.h"

struct chart {
    const char *title;
    uint32_t (*value)(const struct inspect_sample *sample);
    struct phrase (*describe)(uint32_t value);
    struct phrase (*hint)(const struct inspect_sample *sample);
    uint32_t least_ceiling; /* doubled until the highest value fits */
    uint32_t mark;          /* a value to rule a line at, or 0 */
};

void chart_draw(struct app *app, struct rect rect, const struct chart *chart);

#endif
