#include "tree.h"

#include "../commands.h"
#include "../compile/words.h"

#include <limits.h>
#include <stdio.h>

void *tree_need(void *pointer)
{
    if (!pointer)
        exit(command_error("out of memory"));
    return pointer;
}

struct node *tree_child(struct tree *tree, struct node *parent, const char *name)
{
    uint64_t key = hash_text((uintptr_t)parent, name);
    struct tree_entry *entry = tree_need(TABLE_ADD(&tree->nodes, &key));
    if (entry->node)
        return entry->node;

    struct node *node = entry->node = tree_need(calloc(1, sizeof *node));
    node->path = parent ? word_format("%s/%s", parent->path, name) : word_format("%s", "");
    node->name = basename(node->path);
    if (parent) {
        node->parent = parent;
        node->next_sibling = parent->first_child;
        node->is_mirrored = parent->is_mirrored;
        node->is_ignored = parent->is_ignored;
        parent->first_child = node;
    }
    return node;
}

struct node *tree_find(struct tree *tree, const char *absolute_path)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", absolute_path);
    struct node *node = tree_child(tree, NULL, "");
    for (char *rest = path, *name; (name = strtok_r(rest, "/", &rest));)
        node = tree_child(tree, node, name);
    return node;
}

void tree_free(struct tree *tree)
{
    for (size_t i = 0; i < tree->nodes.count; i++) {
        free(tree->nodes.items[i].node->path);
        free(tree->nodes.items[i].node);
    }
    TABLE_RELEASE(&tree->nodes);
}

bool node_status(const struct node *node, struct stat *status)
{
    return lstat(node->parent ? node->path : "/", status) == 0;
}
