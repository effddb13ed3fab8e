/* Reads a CSV file of reference data row by row. Anything unexpected fails the test. */
#ifndef TESTS_CSV_H
#define TESTS_CSV_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct csv_row {
    char text[4096];
    const char *fields[40];
    size_t count;
};

struct csv {
    FILE *file;
    struct csv_row header, row;
    uint32_t rows_read;
};

/* Skips the test if the data is absent. */
void csv_open(struct csv *csv, const char *relative_path);

/* Closes the file after the last row. */
bool csv_next(struct csv *csv);

const char *csv_text(const struct csv *csv, const char *column);
uint32_t csv_decimal(const struct csv *csv, const char *column);
uint32_t csv_hex(const struct csv *csv, const char *column);

#endif
