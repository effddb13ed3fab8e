/* pvrsim explain: the rule table, for a terminal or as the manual's reference. */
#include "../commands.h"
#include "../options.h"
#include "check/rule.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define COLUMNS 80U

/* Gravest first, such as "error or warning". */
static const char *severities(const struct rule *rule)
{
    static const char *const texts[] = {
        "",      "note",          "warning",          "warning or note",
        "error", "error or note", "error or warning", "error, warning or note",
    };
    return texts[rule->severities];
}

static const char *blame(const struct rule *rule)
{
    static const char *const texts[] = {
        [RULE_BLAME_PROGRAM] = "",
        [RULE_BLAME_KOS] = "; a defect in KallistiOS",
        [RULE_BLAME_MODEL] = "; a limit of the model",
        [RULE_BLAME_PVRSIM] = "; a failure of pvrsim",
    };
    return texts[rule->blame];
}

static void print_paragraph(const char *heading, const char *text)
{
    printf("\n%s\n ", heading);
    for (size_t column = 1; *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        if (column + 1 + length > COLUMNS) {
            fputs("\n ", stdout);
            column = 1;
        }
        column += (size_t)printf(" %.*s", (int)length, text);
        text += length;
    }
    putchar('\n');
}

static void print_rule(const struct rule *rule)
{
    printf("%s (%s%s)\n  %s\n", rule->name, severities(rule), blame(rule), rule->summary);
    print_paragraph("Reported", rule->trigger);
    print_paragraph("On a console", rule->console);
    print_paragraph("Fix", rule->fix);
    printf("\nTo silence it\n  pvrsim run --allow %s[:FILE[:LINE]] ...\n", rule->name);
}

/* The table keeps the rules of a topic together. */
static const char *new_topic(enum rule_id id)
{
    enum rule_topic topic = rule_get(id)->topic;
    return id == 0 || rule_get(id - 1)->topic != topic ? rule_topic_name(topic) : NULL;
}

static void print_list(void)
{
    for (enum rule_id id = 0; id < RULE_COUNT; id++) {
        if (new_topic(id))
            printf("%s%s\n", id ? "\n" : "", new_topic(id));
        printf("  %-23s %s\n", rule_get(id)->name, rule_get(id)->summary);
    }
    puts("\n`pvrsim explain RULE` says more about one.");
}

static void print_markdown(void)
{
    puts("## Rules\n\n| Rule | Severity | Meaning |\n|---|---|---|");
    for (enum rule_id id = 0; id < RULE_COUNT; id++) {
        const struct rule *rule = rule_get(id);
        printf("| [%s](#%s) | %s | %s |\n", rule->name, rule->name, severities(rule),
               rule->summary);
    }
    for (enum rule_id id = 0; id < RULE_COUNT; id++) {
        const struct rule *rule = rule_get(id);
        if (new_topic(id))
            printf("\n## %s\n", new_topic(id));
        printf("\n### %s\n\n%c%s (%s%s).\n\n", rule->name, toupper((unsigned char)*rule->summary),
               rule->summary + 1, severities(rule), blame(rule));
        printf("- **Reported:** %s\n- **On a console:** %s\n- **Fix:** %s\n", rule->trigger,
               rule->console, rule->fix);
    }
}

/* A name may be pasted from a finding with its brackets, or typed like a constant. */
static const struct rule *look_up(const char *typed)
{
    char name[64];
    size_t length = 0;
    for (const char *c = typed; *c && length + 1 < sizeof name; c++)
        if (*c != '[' && *c != ']')
            name[length++] = *c == '_' ? '-' : (char)tolower((unsigned char)*c);
    name[length] = '\0';

    const struct rule *rule = rule_find(name), *nearest = rule_nearest(name);
    if (!rule && nearest)
        command_error("no rule is named \"%s\"; did you mean \"%s\"?", typed, nearest->name);
    else if (!rule)
        command_error("no rule is named \"%s\"; `pvrsim explain` lists them", typed);
    return rule;
}

int command_explain(int argc, char **argv)
{
    static const struct option_row rows[] = {
        { "markdown", NULL, "write the whole reference as Markdown", .read = option_flag },
        { 0 },
    };
    static const struct syntax syntax = {
        .usage = "explain [RULE...]",
        .about = "Says when a rule is reported, what a console does and how to fix it. Without a\n"
                 "rule, lists them all.",
        .tables = { { .rows = rows } },
    };
    bool markdown = false;
    struct operands names;
    int status = options_parse(&syntax, &markdown, argc, argv, &names);
    if (status != OPTIONS_PARSED)
        return status;
    if (markdown && names.count > 0)
        return command_error("explain --markdown writes every rule, and takes no name");
    if (markdown)
        print_markdown();
    else if (names.count == 0)
        print_list();

    for (size_t i = 0; i < names.count; i++) {
        const struct rule *rule = look_up(names.items[i]);
        if (!rule)
            return EXIT_USAGE;
        if (i > 0)
            putchar('\n');
        print_rule(rule);
    }
    return EXIT_PASSED;
}
