#include "objects.h"

#include "../compile/lacks.h"
#include "../compile/process.h"

struct symbol {
    uint64_t key;
    const char *name;
    bool is_defined;
};

/* Each line is a name, a space and a letter; or else the name of a file. */
static void read_symbols(char *text, struct words *lacks)
{
    TABLE(struct symbol) symbols = { 0 };
    for (char *line; (line = strtok_r(text, "\n", &text));) {
        char *space = strchr(line, ' ');
        if (!space)
            continue;
        *space = '\0';
        uint64_t key = hash_text(0, line);
        struct symbol *symbol = tree_need(TABLE_ADD(&symbols, &key));
        symbol->name = line;
        symbol->is_defined |= space[1] != 'U';
    }
    for (size_t i = 0; i < symbols.count; i++)
        if (!symbols.items[i].is_defined)
            lacks_add(lacks, LACK_UNDECLARED, symbols.items[i].name);
    TABLE_RELEASE(&symbols);
}

void objects_add_lacks(const struct tree *tree, struct words *lacks)
{
    struct words command = { 0 };
    words_split(&command, "nm --portability --extern-only");
    size_t options = command.count;
    for (size_t i = 0; i < tree->nodes.count; i++) {
        const struct node *node = tree->nodes.items[i].node;
        if (node->is_mirrored && node->state == NODE_MADE && word_matches(node->name, "*.o *.obj"))
            words_add(&command, node->path);
    }
    char *text;
    if (command.count > options && process_output(&command, &text, &(struct failure){ "" })) {
        read_symbols(text, lacks);
        free(text);
    }
    words_free(&command);
}
