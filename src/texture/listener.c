#include "texture/listener.h"

#include "texture/error.h"

#include <stdlib.h>

void dct_subscribe(dctex_texture *texture, struct subscription *subscription)
{
    struct subscription **link = &texture->subscriptions;
    while (*link)
        link = &(*link)->next;
    subscription->next = NULL;
    *link = subscription;
}

void dct_unsubscribe(dctex_texture *texture, struct subscription *subscription)
{
    struct subscription **link = &texture->subscriptions;
    while (*link != subscription)
        link = &(*link)->next;
    *link = subscription->next;
    if (texture->next_to_call == subscription)
        texture->next_to_call = subscription->next;
    if (!subscription->of_ticket)
        free(subscription);
}

dctex_result dctex_texture_add_listener(dctex_texture *texture, const dctex_listener *listener)
{
    TRY(dct_enter_texture(texture));
    if (!listener || !RESERVED_IS_ZERO(listener))
        return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "the listener is null or not zeroed");
    struct subscription *subscription = malloc(sizeof *subscription);
    if (!subscription)
        return NO_MEMORY(texture->ctx);
    *subscription = (struct subscription){ .listener = *listener };
    dct_subscribe(texture, subscription);
    return DCTEX_OK;
}

dctex_result dctex_texture_remove_listener(dctex_texture *texture, const dctex_listener *listener)
{
    if (!texture)
        return IS_NULL("texture");
    for (struct subscription *each = texture->subscriptions; listener && each; each = each->next) {
        if (!each->of_ticket && each->listener.user == listener->user &&
            each->listener.texture_changed == listener->texture_changed &&
            each->listener.should_stay_loaded == listener->should_stay_loaded) {
            dct_unsubscribe(texture, each);
            return DCTEX_OK;
        }
    }
    return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "the texture has no such listener");
}

/* Sends `event`, or without one asks whether to stay loaded. */
static bool call_listeners(dctex_texture *texture, const dctex_event *event)
{
    bool stay = false;
    texture->ctx->in_listener = true;
    texture->next_to_call = texture->subscriptions;
    while (texture->next_to_call && !stay) {
        dctex_listener listener = texture->next_to_call->listener;
        texture->next_to_call = texture->next_to_call->next;
        if (event && listener.texture_changed)
            listener.texture_changed(listener.user, event);
        if (!event && listener.should_stay_loaded)
            stay = listener.should_stay_loaded(listener.user, texture);
    }
    texture->next_to_call = NULL;
    texture->ctx->in_listener = false;
    return stay;
}

void dct_notify(dctex_texture *texture, dctex_reason reason)
{
    call_listeners(texture, &(dctex_event){ .texture = texture, .reason = reason });
}

void dct_notify_slice(const struct slice *slice, dctex_reason reason, dctex_result error)
{
    dctex_texture *texture = slice->texture;
    call_listeners(texture, &(dctex_event){ .texture = texture,
                                            .reason = reason,
                                            .slice = (uint32_t)(slice - texture->slices),
                                            .error = error });
}

bool dct_must_stay_loaded(dctex_texture *texture)
{
    return call_listeners(texture, NULL);
}
