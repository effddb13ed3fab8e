/* Saving into the working directory, under names that are still free. Each leaves a notice. */
#ifndef INSPECTOR_APP_EXPORT_H
#define INSPECTOR_APP_EXPORT_H

#include "inspector/app/app.h"

void export_capture(struct app *app);
void export_picture(struct app *app, const struct picture *picture, enum picture_channels channels,
                    const char *name);

#endif
