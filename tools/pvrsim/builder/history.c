/* A header, the nodes, then the tasks, in the host's own layout. Both are numbered from 1. */
#include "history.h"

#include <limits.h>
#include <stdio.h>

struct saved_header {
    uint64_t identity, first_build;
    uint32_t nodes, tasks;
};

/* Its name follows. */
struct saved_node {
    uint64_t original, shown_time;
    uint32_t parent, maker;
    uint32_t state, name_size;
};

/* Its inputs and listings follow. */
struct saved_task {
    uint64_t settings;
    uint32_t make, target, folder;
    uint32_t inputs, listings;
    uint8_t has_failed, has_worked, is_excused, has_prerequisites;
};

struct saved_input {
    uint64_t version;
    uint32_t node, use;
};

static void keep_node(struct node *node)
{
    for (; node && !node->number; node = node->parent)
        node->number = 1;
}

static void keep_task(struct task *task)
{
    if (!task || task->number)
        return;
    task->number = 1;
    keep_node(task->target);
    keep_node(task->folder);
    for (size_t i = 0; i < task->inputs.count; i++)
        keep_node(task->inputs.items[i].key);
    for (size_t i = 0; i < task->listings.count; i++)
        keep_node(task->listings.items[i].key);
    keep_task(task->make);
}

/* Gives a number to all that is worth keeping. A make comes before the tasks under it. */
static void choose(struct tasks *tasks, struct saved_header *header)
{
    const struct tree *tree = &tasks->mirror->tree;
    for (size_t i = 0; i < tree->nodes.count; i++) {
        struct node *node = tree->nodes.items[i].node;
        if (node->state != NODE_UNSEEN || node->shown_time) {
            keep_node(node);
            keep_task(node->maker);
        }
        for (struct task *recipe = node->recipes; recipe; recipe = recipe->next)
            keep_task(recipe);
    }
    for (size_t i = 0; i < tree->nodes.count; i++)
        if (tree->nodes.items[i].node->number)
            tree->nodes.items[i].node->number = ++header->nodes;
    for (int is_recipe = 0; is_recipe < 2; is_recipe++)
        for (size_t i = 0; i < tasks->all.count; i++)
            if (tasks->all.items[i]->number && !!tasks->all.items[i]->target == is_recipe)
                tasks->all.items[i]->number = ++header->tasks;
}

static void write_node(FILE *stream, const struct node *node)
{
    struct saved_node saved = { .original = node->original,
                                .shown_time = node->shown_time,
                                .parent = node->parent ? node->parent->number : 0,
                                .maker = node->maker ? node->maker->number : 0,
                                .state = node->state,
                                .name_size = (uint32_t)strlen(node->name) };
    fwrite(&saved, sizeof saved, 1, stream);
    fputs(node->name, stream);
}

static void write_inputs(FILE *stream, const struct task_input *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct saved_input saved = { inputs[i].version, inputs[i].key->number, inputs[i].use };
        fwrite(&saved, sizeof saved, 1, stream);
    }
}

static void write_task(FILE *stream, const struct task *task)
{
    struct saved_task saved = { .settings = task->settings,
                                .make = task->make ? task->make->number : 0,
                                .target = task->target ? task->target->number : 0,
                                .folder = task->folder->number,
                                .inputs = (uint32_t)task->inputs.count,
                                .listings = (uint32_t)task->listings.count,
                                .has_failed = task->has_failed,
                                .has_worked = task->has_worked,
                                .is_excused = task->is_excused,
                                .has_prerequisites = task->has_prerequisites };
    fwrite(&saved, sizeof saved, 1, stream);
    write_inputs(stream, task->inputs.items, task->inputs.count);
    write_inputs(stream, task->listings.items, task->listings.count);
}

uint8_t *history_encode(struct tasks *tasks, const struct times *times, uint64_t identity,
                        size_t *size)
{
    struct saved_header header = { .identity = identity, .first_build = times->first_build };
    choose(tasks, &header);
    char *bytes;
    FILE *stream = tree_need(open_memstream(&bytes, size));
    fwrite(&header, sizeof header, 1, stream);
    const struct tree *tree = &tasks->mirror->tree;
    for (size_t i = 0; i < tree->nodes.count; i++)
        if (tree->nodes.items[i].node->number)
            write_node(stream, tree->nodes.items[i].node);
    for (int is_recipe = 0; is_recipe < 2; is_recipe++)
        for (size_t i = 0; i < tasks->all.count; i++)
            if (tasks->all.items[i]->number && !!tasks->all.items[i]->target == is_recipe)
                write_task(stream, tasks->all.items[i]);
    bool written = !ferror(stream);
    return tree_need(fclose(stream) == 0 && written ? bytes : NULL);
}

struct reader {
    const uint8_t *next;
    size_t left;
    struct tasks *tasks;
    struct read_node {
        struct node *node;
        uint32_t maker;
    } * nodes;
    uint32_t node_count;
};

static bool take(struct reader *reader, void *into, size_t size)
{
    if (size > reader->left)
        return false;
    memcpy(into, reader->next, size);
    reader->next += size;
    reader->left -= size;
    return true;
}

static struct node *node_at(const struct reader *reader, uint32_t number)
{
    return number && number <= reader->node_count ? reader->nodes[number - 1].node : NULL;
}

static struct task *task_at(const struct reader *reader, uint32_t number)
{
    return number && number <= reader->tasks->all.count ? reader->tasks->all.items[number - 1]
                                                        : NULL;
}

static bool read_node(struct reader *reader)
{
    struct saved_node saved;
    char name[PATH_MAX] = "";
    if (!take(reader, &saved, sizeof saved) || saved.name_size >= sizeof name ||
        !take(reader, name, saved.name_size) || saved.state > NODE_MADE)
        return false;
    struct node *parent = node_at(reader, saved.parent);
    bool is_name = *name && !strchr(name, '/') && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    if (parent ? !is_name || strlen(parent->path) >= 2 * PATH_MAX : *name)
        return false;

    struct mirror *mirror = reader->tasks->mirror;
    struct node *node = tree_child(&mirror->tree, parent, name);
    if (node != mirror->root) {
        node->original = saved.original;
        node->shown_time = saved.shown_time;
        node->state = saved.state;
    }
    reader->nodes[reader->node_count++] = (struct read_node){ node, saved.maker };
    return true;
}

static bool read_input(struct reader *reader, struct task *task, bool is_listing)
{
    struct saved_input saved;
    if (!take(reader, &saved, sizeof saved))
        return false;
    struct node *node = node_at(reader, saved.node);
    if (!node || saved.use > USE_INTERMEDIATE)
        return false;
    struct task_input *input = tasks_add_input(is_listing ? &task->listings : &task->inputs, node);
    input->version = saved.version;
    input->use = saved.use;
    return true;
}

static bool read_task(struct reader *reader)
{
    struct saved_task saved;
    if (!take(reader, &saved, sizeof saved))
        return false;
    struct node *target = node_at(reader, saved.target), *folder = node_at(reader, saved.folder);
    struct task *make = task_at(reader, saved.make);
    if (!folder || (target && !make) || (make && make->target))
        return false;
    struct task *task = tasks_add(reader->tasks, target, folder);
    task->make = make;
    task->settings = saved.settings;
    task->has_failed = saved.has_failed;
    task->has_worked = saved.has_worked;
    task->is_excused = saved.is_excused;
    task->has_prerequisites = saved.has_prerequisites;
    bool read = true;
    for (uint64_t i = 0; read && i < (uint64_t)saved.inputs + saved.listings; i++)
        read = read_input(reader, task, i >= saved.inputs);
    return read;
}

bool history_decode(struct tasks *tasks, struct times *times, uint64_t identity,
                    const uint8_t *bytes, size_t size)
{
    struct reader reader = { .next = bytes, .left = size, .tasks = tasks };
    struct saved_header header;
    if (!take(&reader, &header, sizeof header) || header.identity != identity ||
        header.nodes > size / sizeof(struct saved_node))
        return false;
    reader.nodes = tree_need(calloc(header.nodes + 1, sizeof *reader.nodes));
    bool read = true;
    for (uint32_t i = 0; read && i < header.nodes; i++)
        read = read_node(&reader);
    for (uint32_t i = 0; read && i < header.tasks; i++)
        read = read_task(&reader);
    for (uint32_t i = 0; i < reader.node_count; i++)
        reader.nodes[i].node->maker = task_at(&reader, reader.nodes[i].maker);
    free(reader.nodes);
    if (!read || reader.left)
        return false;
    times->first_build = header.first_build;
    return true;
}
