#include "inspect/ledger.h"

struct inspect_spell inspect_spell_of(const struct inspect_frame *frame, size_t *next)
{
    struct inspect_spell spell = { .first_frame = frame->number, .last_frame = frame->number };
    uint64_t texture = frame->uses.items[*next].texture;
    for (; *next < frame->uses.count && frame->uses.items[*next].texture == texture; ++*next) {
        const struct inspect_use *use = &frame->uses.items[*next];
        if (use->draw == SIM_NO_DRAW) {
            spell.rendered_width = frame->scenes.items[use->scene].render.target.width;
            spell.rendered_height = frame->scenes.items[use->scene].render.target.height;
        }
        spell.drawn |= use->draw != SIM_NO_DRAW;
        spell.banks |= 1ULL << use->palette_first / 16;
    }
    return spell;
}

static uint32_t last_use(const struct inspect_account *account)
{
    return account->spells.items[account->spells.count - 1].last_frame;
}

static int compare_textures(const void *left, const void *right)
{
    const struct inspect_account *a = left, *b = right;
    return (a->texture > b->texture) - (a->texture < b->texture);
}

static int compare_recency(const void *left, const void *right)
{
    return (last_use(left) < last_use(right)) - (last_use(left) > last_use(right));
}

static bool add_spell(struct inspect_account *account, struct inspect_spell spell)
{
    struct inspect_spell *spells = account->spells.items,
                         *last = &spells[account->spells.count - 1];
    if (last->last_frame + 1 == spell.first_frame && last->banks == spell.banks &&
        last->drawn == spell.drawn && last->rendered_width == spell.rendered_width &&
        last->rendered_height == spell.rendered_height) {
        last->last_frame = spell.last_frame;
        return true;
    }
    if (account->spells.count == INSPECT_LEDGER_SPELLS)
        memmove(spells, spells + 1, --account->spells.count * sizeof *spells);
    return ARRAY_PUSH(&account->spells, spell);
}

static bool open_account(struct inspect_ledger *ledger, uint64_t texture,
                         struct inspect_spell spell)
{
    struct inspect_account account = { .texture = texture, .first_frame = spell.first_frame };
    if (ARRAY_PUSH(&account.spells, spell) && ARRAY_PUSH(&ledger->accounts, account))
        return true;
    free(account.spells.items);
    return false;
}

static bool add_uses(struct inspect_ledger *ledger, const struct inspect_frame *frame)
{
    size_t known = ledger->accounts.count, at = 0;
    bool done = true;
    for (size_t next = 0; next < frame->uses.count && done;) {
        uint64_t texture = frame->uses.items[next].texture;
        struct inspect_spell spell = inspect_spell_of(frame, &next);
        while (at < known && ledger->accounts.items[at].texture < texture)
            at++;
        done = at < known && ledger->accounts.items[at].texture == texture
                   ? add_spell(&ledger->accounts.items[at], spell)
                   : open_account(ledger, texture, spell);
    }
    if (ledger->accounts.count == known)
        return done;
    struct inspect_account *accounts = ledger->accounts.items;
    if (ledger->accounts.count > INSPECT_LEDGER_TEXTURES) {
        qsort(accounts, ledger->accounts.count, sizeof *accounts, compare_recency);
        while (ledger->accounts.count > INSPECT_LEDGER_TEXTURES * 3 / 4)
            free(accounts[--ledger->accounts.count].spells.items);
    }
    qsort(accounts, ledger->accounts.count, sizeof *accounts, compare_textures);
    return done;
}

static struct inspect_sample worse(struct inspect_sample a, struct inspect_sample b)
{
    return (struct inspect_sample){ a.heap_used > b.heap_used ? a.heap_used : b.heap_used,
                                    a.largest_hole < b.largest_hole ? a.largest_hole
                                                                    : b.largest_hole };
}

static void add_sample(struct inspect_ledger *ledger, uint32_t frame, struct inspect_sample sample)
{
    if (!ledger->sample_count) {
        ledger->first_frame = frame;
        ledger->stride = 1;
    }
    ledger->last_frame = frame;
    uint32_t index = (frame - ledger->first_frame) / ledger->stride;
    if (index < ledger->sample_count) {
        ledger->samples[index] = worse(ledger->samples[index], sample);
        return;
    }
    if (ledger->sample_count == INSPECT_LEDGER_SAMPLES) {
        ledger->sample_count /= 2;
        ledger->stride *= 2;
        for (uint32_t i = 0; i < ledger->sample_count; i++)
            ledger->samples[i] = worse(ledger->samples[2 * i], ledger->samples[2 * i + 1]);
    }
    ledger->samples[ledger->sample_count++] = sample;
}

bool inspect_ledger_add(struct inspect_ledger *ledger, const struct inspect_frame *frame,
                        const struct record_usage *usage)
{
    add_sample(ledger, frame->number,
               (struct inspect_sample){ usage->heap_used, usage->largest_hole });
    return add_uses(ledger, frame);
}

void inspect_ledger_clear(struct inspect_ledger *ledger)
{
    for (size_t i = 0; i < ledger->accounts.count; i++)
        free(ledger->accounts.items[i].spells.items);
    free(ledger->accounts.items);
    *ledger = (struct inspect_ledger){ 0 };
}

const struct inspect_spell *inspect_account_render(const struct inspect_account *account,
                                                   uint32_t first_frame, uint32_t last_frame)
{
    for (size_t i = account->spells.count;
         i-- > 0 && account->spells.items[i].last_frame >= first_frame;)
        if (account->spells.items[i].rendered_width &&
            account->spells.items[i].first_frame <= last_frame)
            return &account->spells.items[i];
    return NULL;
}

bool inspect_account_as_of(const struct inspect_account *account, uint32_t frame,
                           struct inspect_spell *spell)
{
    for (size_t i = account->spells.count; i-- > 0;)
        if (account->spells.items[i].first_frame <= frame) {
            *spell = account->spells.items[i];
            spell->last_frame = spell->last_frame < frame ? spell->last_frame : frame;
            return true;
        }
    return false;
}
