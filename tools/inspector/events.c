#include "inspector/events.h"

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
        { SDLK_F2, KEY_F2 },
    };
    uint32_t control = key->mod & KMOD_CTRL ? KEY_CONTROL : 0;
    if (key->mod & (KMOD_LALT | KMOD_GUI))
        return KEY_NONE;
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].code == key->sym)
            return control | named[i].key;
    return control && key->sym >= 'a' && key->sym <= 'z' ? control | (uint32_t)key->sym : KEY_NONE;
}

/* What stays the inspector's while the game has the keys. A keyboard needs nearly all of them. */
static bool is_reserved(const struct app *app, const SDL_Keysym *key)
{
    if (app->live.device != LIVE_KEYBOARD)
        return key->mod & KMOD_CTRL;
    return key->sym == SDLK_TAB || key->sym == SDLK_F2;
}

/* The first line, without the blanks that a selection in a terminal brings along. */
static void paste(struct ui_input *input)
{
    char *pasted = SDL_GetClipboardText(), *first = pasted + strspn(pasted, " \t\r\n");
    char *end = first + strcspn(first, "\r\n");
    while (end > first && isblank((unsigned char)end[-1]))
        end--;
    *end = '\0';
    SDL_utf8strlcpy(input->typed, first, sizeof input->typed);
    SDL_free(pasted);
}

/* These two are true if the event needs a pass of its own. */
static bool take_key(struct app *app, const SDL_KeyboardEvent *event)
{
    bool down = event->type == SDL_KEYDOWN;
    bool for_game = app_game_has_keys(app) && !is_reserved(app, &event->keysym);
    if (((!down || for_game) && live_input_key(&app->live, event->keysym.scancode, down)) || !down)
        return false;

    /* Repeats that queued up behind a slow seek would go on stepping after the key is let go. */
    if (event->repeat && SDL_GetTicks() - event->timestamp > STALE_REPEAT_MS)
        return false;
    uint32_t key = translate_key(&event->keysym);
    app->closed |= key == (KEY_CONTROL | 'q');
    app->notice.shown &= key != KEY_ESCAPE;
    if (key == (KEY_CONTROL | 'v') && app->ui.editing)
        paste(&app->ui.input);
    app->ui.input.key = key;
    return key != KEY_NONE;
}

static bool take_text(struct app *app, const char *text)
{
    uint32_t key = (uint32_t)tolower((unsigned char)text[0]);
    if (app->ui.editing)
        snprintf(app->ui.input.typed, sizeof app->ui.input.typed, "%s", text);
    else if (!app_game_has_keys(app) ||
             (app->live.device != LIVE_KEYBOARD && strchr(" ?1234567", (int)key)))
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

/* Tells the game's mouse or gun which of its pixels the pointer is over. */
static void point_at_game(struct app *app)
{
    const struct viewport *view = &app->frame.view;
    struct point pointer = app->ui.input.pointer;
    uint32_t x = 0, y = 0;
    bool at_picture = app_game_has_keys(app) && app->page == PAGE_FRAME &&
                      app->selection.scene == INSPECT_SCREEN && rect_holds(view->rect, pointer) &&
                      viewport_texel(&app->ui, view, pointer, &x, &y);
    live_input_point(&app->live, at_picture, (int32_t)x, (int32_t)y);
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

enum event_effect event_take(struct app *app, const SDL_Event *event, float unit)
{
    struct ui_input *input = &app->ui.input;
    switch (event->type) {
    case SDL_QUIT:
        app->closed = true;
        return EVENT_NOTHING;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !input->held)
            input->pointer = (struct point){ -1, -1 };
        return EVENT_REDRAW_SOON;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return take_key(app, &event->key) ? EVENT_REDRAW_NOW : EVENT_NOTHING;
    case SDL_TEXTINPUT:
        return take_text(app, event->text.text) ? EVENT_REDRAW_NOW : EVENT_NOTHING;
    case SDL_MOUSEMOTION:
        move_pointer(input, event->motion.x, event->motion.y, unit);
        point_at_game(app);
        return EVENT_REDRAW_SOON;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(input, event->button.x, event->button.y, unit);
        point_at_game(app);
        if (live_input_click(&app->live, event->button.button, event->type == SDL_MOUSEBUTTONDOWN))
            return EVENT_NOTHING;
        take_button(input, &event->button);
        return EVENT_REDRAW_NOW;
    case SDL_MOUSEWHEEL:
        if (!live_input_wheel(&app->live, event->wheel.y))
            input->wheel += event->wheel.preciseY;
        return EVENT_REDRAW_SOON;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        return EVENT_NOTHING;
    default:
        return live_input_event(&app->live, event) ? EVENT_REDRAW_SOON : EVENT_NOTHING;
    }
}
