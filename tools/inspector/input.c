#include "inspector/input.h"

#include <ctype.h>
#include <math.h>

#define DRAG_DISTANCE 4.0F
#define STALE_REPEAT_MS 50U

/* Printable keys come as text, so that they mean the same on any layout. */
static uint32_t translate_key(const SDL_Keysym *key)
{
    static const struct {
        SDL_Keycode code;
        uint32_t key;
    } named[] = {
        { SDLK_LEFT, KEY_LEFT },
        { SDLK_RIGHT, KEY_RIGHT },
        { SDLK_UP, KEY_UP },
        { SDLK_DOWN, KEY_DOWN },
        { SDLK_HOME, KEY_HOME },
        { SDLK_END, KEY_END },
        { SDLK_PAGEUP, KEY_PAGE_UP },
        { SDLK_PAGEDOWN, KEY_PAGE_DOWN },
        { SDLK_TAB, KEY_TAB },
        { SDLK_RETURN, KEY_ENTER },
        { SDLK_KP_ENTER, KEY_ENTER },
        { SDLK_ESCAPE, KEY_ESCAPE },
        { SDLK_BACKSPACE, KEY_BACKSPACE },
        { SDLK_F1, '?' },
    };
    uint32_t control = key->mod & KMOD_CTRL ? KEY_CONTROL : 0;
    if (key->mod & (KMOD_LALT | KMOD_GUI))
        return KEY_NONE;
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].code == key->sym)
            return control | named[i].key;
    return control && key->sym >= 'a' && key->sym <= 'z' ? control | (uint32_t)key->sym : KEY_NONE;
}

/* These two are true if the event needs a pass of its own. */
static bool take_key(struct app *app, struct pads *pads, const SDL_KeyboardEvent *event)
{
    bool down = event->type == SDL_KEYDOWN;
    bool for_game = app_game_has_keys(app) && !(event->keysym.mod & KMOD_CTRL);
    if (((!down || for_game) && pads_key(pads, event->keysym.scancode, down)) || !down)
        return false;

    /* Repeats that queued up behind a slow seek would go on stepping after the key is let go. */
    if (event->repeat && SDL_GetTicks() - event->timestamp > STALE_REPEAT_MS)
        return false;
    uint32_t key = translate_key(&event->keysym);
    app->closed |= key == (KEY_CONTROL | 'q');
    app->notice.shown &= key != KEY_ESCAPE;
    if (key == (KEY_CONTROL | 'v') && app->ui.editing) {
        char *pasted = SDL_GetClipboardText();
        SDL_utf8strlcpy(app->ui.input.typed, pasted, sizeof app->ui.input.typed);
        SDL_free(pasted);
    }
    app->ui.input.key = key;
    return key != KEY_NONE;
}

static bool take_text(struct app *app, const char *text)
{
    uint32_t key = (uint32_t)tolower((unsigned char)text[0]);
    if (app->ui.editing)
        snprintf(app->ui.input.typed, sizeof app->ui.input.typed, "%s", text);
    else if (!app_game_has_keys(app) || strchr(" ?12345", (int)key))
        app->ui.input.key = key;
    else
        return false;
    return true;
}

static void move_pointer(struct ui_input *input, int32_t x, int32_t y, float unit)
{
    struct point to = { (x + 0.5F) * unit, (y + 0.5F) * unit };
    struct point strayed = { to.x - input->pressed_at.x, to.y - input->pressed_at.y };
    input->motion.x += to.x - input->pointer.x;
    input->motion.y += to.y - input->pointer.y;
    input->pointer = to;
    if (input->held && !input->dragged && hypotf(strayed.x, strayed.y) > DRAG_DISTANCE) {
        input->dragged = true;
        input->motion = strayed;
    }
}

static void take_button(struct ui_input *input, const SDL_MouseButtonEvent *event)
{
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    if (down) {
        input->pressed_at = input->pointer;
        input->dragged = false;
    }
    input->held = input->pressed = down;
    input->released = !down && event->button == SDL_BUTTON_LEFT;
}

enum input_effect input_take(struct app *app, struct pads *pads, const SDL_Event *event, float unit)
{
    struct ui_input *input = &app->ui.input;
    switch (event->type) {
    case SDL_QUIT:
        app->closed = true;
        return INPUT_NOTHING;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !input->held)
            input->pointer = (struct point){ -1, -1 };
        return INPUT_REDRAW_SOON;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return take_key(app, pads, &event->key) ? INPUT_REDRAW_NOW : INPUT_NOTHING;
    case SDL_TEXTINPUT:
        return take_text(app, event->text.text) ? INPUT_REDRAW_NOW : INPUT_NOTHING;
    case SDL_MOUSEMOTION:
        move_pointer(input, event->motion.x, event->motion.y, unit);
        return INPUT_REDRAW_SOON;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(input, event->button.x, event->button.y, unit);
        take_button(input, &event->button);
        return INPUT_REDRAW_NOW;
    case SDL_MOUSEWHEEL:
        input->wheel += event->wheel.preciseY;
        return INPUT_REDRAW_SOON;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        return INPUT_NOTHING;
    default:
        if (!pads_event(pads, event))
            return INPUT_NOTHING;
        app->controllers = pads_controller_count(pads);
        return INPUT_REDRAW_SOON;
    }
}
