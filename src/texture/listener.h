/* Telling listeners what happens to a texture. */
#ifndef TEXTURE_LISTENER_H
#define TEXTURE_LISTENER_H

#include "texture/objects.h"

void dct_subscribe(dctex_texture *texture, struct subscription *subscription);
void dct_unsubscribe(dctex_texture *texture, struct subscription *subscription);
void dct_notify(dctex_texture *texture, dctex_reason reason);
void dct_notify_slice(const struct slice *slice, dctex_reason reason, dctex_result error);
bool dct_must_stay_loaded(dctex_texture *texture);

#endif
