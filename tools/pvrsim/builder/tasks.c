#include "tasks.h"

#include "../compile/words.h"
#include "support/file.h"

#define HEADER_LIST_LIMIT (64U << 20)

static const char *const header_list_names = "*.d *.dep *.deps *.md *.P *.Po *.Plo .depend";

struct task *tasks_add(struct tasks *tasks, struct node *target, struct node *folder)
{
    struct task *task = tree_need(calloc(1, sizeof *task));
    tree_need(ARRAY_PUSH(&tasks->all, task) ? task : NULL);
    task->target = target;
    task->folder = folder;
    if (target) {
        task->next = target->recipes;
        target->recipes = task;
    }
    return task;
}

void tasks_free(struct tasks *tasks)
{
    for (size_t i = 0; i < tasks->all.count; i++) {
        TABLE_RELEASE(&tasks->all.items[i]->inputs);
        TABLE_RELEASE(&tasks->all.items[i]->listings);
        free(tasks->all.items[i]);
    }
    free(tasks->all.items);
    *tasks = (struct tasks){ .mirror = tasks->mirror };
}

struct task_input *tasks_add_input(task_inputs *inputs, struct node *node)
{
    return tree_need(TABLE_ADD(inputs, &node)); /* NOLINT(bugprone-sizeof-expression) */
}

static struct task_input *find_input(task_inputs *inputs, struct node *node)
{
    return TABLE_FIND(inputs, &node); /* NOLINT(bugprone-sizeof-expression) */
}

struct task *tasks_find_recipe(const struct node *target, const struct node *folder)
{
    struct task *recipe = target->recipes;
    while (recipe && recipe->folder != folder)
        recipe = recipe->next;
    return recipe;
}

struct task *tasks_begin_make(struct tasks *tasks, struct task *recipe, struct node *folder,
                              uint64_t settings)
{
    struct task *make = tasks_add(tasks, NULL, folder);
    make->parent = recipe;
    make->make = recipe && recipe->target ? recipe->make : recipe;
    make->settings = settings;
    make->has_run = make->has_failed = true;
    tasks->makes++;
    return make;
}

static bool has_lost_an_input(struct tasks *tasks, const struct task *task)
{
    for (size_t i = 0; i < task->inputs.count; i++) {
        const struct task_input *input = &task->inputs.items[i];
        if (input->use == USE_CONTENT && input->version != VERSION_ABSENT &&
            input->key->is_mirrored && mirror_version(tasks->mirror, input->key) == VERSION_ABSENT)
            return true;
    }
    return false;
}

/* The recipe may have made a file of each source, and nothing else would remove the odd one. */
static void drop_outputs(struct tasks *tasks, const struct task *recipe)
{
    for (size_t i = 0; i < recipe->inputs.count; i++) {
        struct node *node = recipe->inputs.items[i].key;
        if (node->maker == recipe && node->state == NODE_MADE &&
            mirror_version(tasks->mirror, node) != VERSION_FOLDER)
            mirror_drop(tasks->mirror, node);
    }
}

struct task *tasks_begin_recipe(struct tasks *tasks, struct task *make, struct node *target)
{
    struct task *recipe = tasks_find_recipe(target, make->folder);
    /* A Makefile may hand its target on to another, which is then the same task. */
    for (const struct task *task = make; recipe && task; task = task->parent)
        if (task == recipe || recipe->make == make)
            return recipe;

    if (!recipe)
        recipe = tasks_add(tasks, target, make->folder);
    else if (!recipe->has_run && has_lost_an_input(tasks, recipe))
        drop_outputs(tasks, recipe);
    recipe->was_outdated = target->is_outdated;
    /* ar, for one, would add to it. */
    if (target->is_outdated && mirror_version(tasks->mirror, target) != VERSION_FOLDER &&
        (target->state == NODE_MADE || mirror_is_code(tasks->mirror, target)))
        mirror_drop(tasks->mirror, target);

    TABLE_CLEAR(&recipe->inputs);
    TABLE_CLEAR(&recipe->listings);
    recipe->parent = recipe->make = make;
    make->latest = recipe;
    recipe->has_run = recipe->is_current = recipe->has_failed = true;
    tasks->mirror->tree.changes++;
    return recipe;
}

static void note_once(struct tasks *tasks, struct task *task, struct node *node, enum use use)
{
    const struct task_input *known = find_input(&task->inputs, node);
    if (known && known->use >= use)
        return;
    struct task_input *input = tasks_add_input(&task->inputs, node);
    input->use = use;
    input->version = use == USE_OUTPUT ? VERSION_ABSENT : mirror_version(tasks->mirror, node);
}

void tasks_note(struct tasks *tasks, struct task *task, struct node *node, enum use use)
{
    if (!task || node->is_ignored)
        return;
    /* A makefile would only be noted here to be excused later, and there may be thousands. */
    bool is_header_list = !task->target && word_matches(node->name, "*.d") &&
                          node->state != NODE_STAND_IN && node->state != NODE_COPY;
    if (!is_header_list)
        note_once(tasks, task, node, use);
    for (task = task->parent; task; task = task->parent)
        if (task->target)
            note_once(tasks, task, node, use);
}

void tasks_note_listing(struct tasks *tasks, struct task *task, struct node *folder)
{
    for (; task && !folder->is_ignored; task = task->parent) {
        if (task->target && !find_input(&task->listings, folder)) {
            struct task_input *input = tasks_add_input(&task->listings, folder);
            input->version = mirror_listing(tasks->mirror, folder);
        }
    }
}

void tasks_note_makefile(struct task *make, const struct node *node)
{
    if (!make->has_all_makefiles && node->is_mirrored && node->original > VERSION_FOLDER &&
        !word_matches(node->name, header_list_names))
        make->settings = hash_text(make->settings, node->path);
}

/* It reads them all before it asks whether one is up to date. Later reads are for $(file). */
void tasks_note_question(struct task *make, struct node *node)
{
    const struct task_input *input = find_input(&make->inputs, node);
    make->has_all_makefiles |=
        input && input->use == USE_CONTENT && input->version > VERSION_FOLDER;
}

/* Without these signs a makefile has neither a variable nor a recipe. */
static bool only_lists_prerequisites(const char *path)
{
    uint8_t *bytes;
    size_t size;
    struct failure failure;
    if (!file_read(path, HEADER_LIST_LIMIT, &bytes, &size, &failure))
        return false;
    bool only = (size == 0 || strchr((char *)bytes, ':')) && !strpbrk((char *)bytes, "=$;\t");
    free(bytes);
    return only;
}

bool tasks_is_header_list(const struct tasks *tasks, const struct node *node)
{
    return node->is_mirrored && word_matches(node->name, header_list_names) &&
           only_lists_prerequisites(mirror_original(tasks->mirror, node));
}

/* Makefiles look at what their own recipes make, in ways that set no flag. */
static bool is_harmless_to_make(const struct tasks *tasks, const struct task_input *input,
                                uint64_t version)
{
    const struct node *node = input->key;
    if (input->use == USE_OUTPUT)
        return true;
    if (node->state != NODE_MADE)
        return false;
    if (input->use == USE_PRESENCE &&
        (version == VERSION_FOLDER || mirror_is_code(tasks->mirror, node)))
        return true;
    return node->maker && node->maker->target && node->maker->target != node &&
           only_lists_prerequisites(node->path);
}

static bool still_holds(struct tasks *tasks, const struct task *task,
                        const struct task_input *input)
{
    struct node *node = input->key;
    uint64_t version = mirror_version(tasks->mirror, node);
    bool holds = true;
    if (input->use == USE_PRESENCE)
        holds = (version == VERSION_ABSENT) == (input->version == VERSION_ABSENT);
    else if (input->use == USE_CONTENT)
        holds = version == input->version;
    else if (input->use == USE_OUTPUT)
        holds =
            version != VERSION_ABSENT && (version == VERSION_FOLDER || node->state == NODE_MADE);

    if (!task->target)
        return holds || is_harmless_to_make(tasks, input, version);
    bool needs_maker =
        input->use == USE_INTERMEDIATE ||
        (input->use == USE_CONTENT && node->state == NODE_MADE && version != VERSION_FOLDER);
    return holds && (!needs_maker || !node->maker || !node->maker->target ||
                     tasks_is_valid(tasks, node->maker));
}

bool tasks_is_valid(struct tasks *tasks, struct task *task)
{
    if (task->has_run)
        return true;
    /* A make has read its makefiles before it writes anything. */
    uint64_t now = 1 + (task->target ? tasks->mirror->tree.changes : 0) + tasks->makes;
    if (task->valid_at == now)
        return task->is_valid;
    task->valid_at = now;
    task->is_valid = true; /* for an input that leads back here */

    bool valid = !task->target || !task->has_failed;
    for (size_t i = 0; valid && i < task->inputs.count; i++)
        valid = still_holds(tasks, task, &task->inputs.items[i]);
    for (size_t i = 0; valid && i < task->listings.count; i++)
        valid = task->listings.items[i].version ==
                mirror_listing(tasks->mirror, task->listings.items[i].key);
    task->is_valid = valid && (!task->make || tasks_is_valid(tasks, task->make));
    return task->is_valid;
}

bool tasks_would_fail_again(struct tasks *tasks, const struct task *recipe)
{
    for (size_t i = 0; i < recipe->inputs.count; i++) {
        const struct task_input *input = &recipe->inputs.items[i];
        if (input->key != recipe->target && input->use != USE_OUTPUT &&
            !still_holds(tasks, recipe, input))
            return false;
    }
    return tasks_is_valid(tasks, recipe->make);
}

void tasks_refresh(struct tasks *tasks)
{
    struct mirror *mirror = tasks->mirror;
    ARRAY(struct node *) doomed = { 0 };
    for (size_t i = 0; i < mirror->tree.nodes.count; i++) {
        struct node *node = mirror->tree.nodes.items[i].node;
        struct task *maker = node->maker;
        if (!node->is_mirrored || node->state != NODE_MADE || !maker ||
            tasks_is_valid(tasks, maker))
            continue;
        bool is_folder = mirror_version(mirror, node) == VERSION_FOLDER;
        if (is_folder && node->original == VERSION_FOLDER)
            mirror_reveal(mirror, node);
        else if ((node->original != VERSION_ABSENT && !mirror_is_code(mirror, node)) ||
                 (!is_folder && maker->target == node && has_lost_an_input(tasks, maker)))
            tree_need(ARRAY_PUSH(&doomed, node) ? node : NULL);
    }
    for (size_t i = 0; i < doomed.count; i++)
        mirror_reveal(mirror, doomed.items[i]);
    free(doomed.items);
}

/* False if the task does not rely on it after all. */
static bool settle_input(struct tasks *tasks, const struct task *task, struct task_input *input)
{
    const struct node *node = input->key;
    if (!node->is_written)
        return true;
    uint64_t version = mirror_version(tasks->mirror, input->key);
    if (!task->target) /* one that started again was only remaking its makefiles */
        return !task->has_restarted || version == input->version;
    if (!node->is_mirrored && !node->maker)
        return false; /* a scratch file or a log */
    if (node->state == NODE_MADE)
        return true;
    if (input->use == USE_CONTENT && node->maker)
        input->use = USE_INTERMEDIATE;
    return input->use != USE_OUTPUT;
}

/* A folder that the task both listed and wrote in counts as the task left it. */
static void settle_listings(struct tasks *tasks, struct task *task)
{
    for (size_t i = 0; i < task->inputs.count; i++) {
        const struct task_input *input = &task->inputs.items[i];
        struct task_input *listing = find_input(&task->listings, input->key->parent);
        if (listing && input->use == USE_OUTPUT)
            listing->version = mirror_listing(tasks->mirror, listing->key);
    }
}

void tasks_settle(struct tasks *tasks)
{
    for (size_t i = 0; i < tasks->all.count; i++) {
        struct task *task = tasks->all.items[i];
        if (!task->has_run)
            continue;
        settle_listings(tasks, task);
        if (task->target) {
            task->has_worked |= !task->has_failed && task->target->state == NODE_MADE;
            /* No process shows that a later line's program was missing, but make then stops. */
            task->has_failed |= task == task->make->latest;
            task->has_failed &= task->make->has_failed; /* make may have been told to ignore it */
            task->is_excused &= task->has_failed;
            struct task_input *own = tasks_add_input(&task->inputs, task->target);
            own->version = mirror_version(tasks->mirror, task->target);
            own->use = task->target->state == NODE_MADE || !task->target->is_written ? USE_CONTENT
                                                                                     : USE_OUTPUT;
        }
        size_t count = task->inputs.count;
        TABLE_CLEAR(&task->inputs);
        for (size_t j = 0; j < count; j++) {
            struct task_input input = task->inputs.items[j];
            if (settle_input(tasks, task, &input))
                *tasks_add_input(&task->inputs, input.key) = input;
        }
    }
}
