#include "csv.h"

#include "harness.h"

static bool read_row(FILE *file, struct csv_row *row)
{
    if (!fgets(row->text, sizeof row->text, file))
        return false;
    row->text[strcspn(row->text, "\r\n")] = '\0';
    char *out = row->text;
    bool quoted = false;
    row->fields[0] = out;
    row->count = 1;
    for (const char *in = row->text; *in; in++) {
        if (*in == '"') {
            quoted = !quoted;
        } else if (*in == ',' && !quoted) {
            REQUIRE(row->count < COUNT_OF(row->fields));
            *out++ = '\0';
            row->fields[row->count++] = out;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return true;
}

void csv_open(struct csv *csv, const char *relative_path)
{
    csv->file = fopen(reference_data(relative_path), "r");
    csv->rows_read = 0;
    REQUIRE(csv->file && read_row(csv->file, &csv->header));
}

bool csv_next(struct csv *csv)
{
    if (read_row(csv->file, &csv->row)) {
        csv->rows_read++;
        return true;
    }
    fclose(csv->file);
    assert_true(csv->rows_read > 0);
    return false;
}

const char *csv_text(const struct csv *csv, const char *column)
{
    size_t i = 0;
    while (i < csv->header.count && strcmp(csv->header.fields[i], column) != 0)
        i++;
    REQUIRE(i < csv->header.count && i < csv->row.count);
    return csv->row.fields[i];
}

uint32_t csv_decimal(const struct csv *csv, const char *column)
{
    return (uint32_t)strtoul(csv_text(csv, column), NULL, 10);
}

uint32_t csv_hex(const struct csv *csv, const char *column)
{
    return (uint32_t)strtoul(csv_text(csv, column), NULL, 16);
}
