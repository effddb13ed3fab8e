/*
 * The files of a frame dump. A .pvrdmp is its magic, a gzip member of video memory in the order of
 * the 32-bit view, and a gzip member of the registers. A raw pair is the same two, not compressed.
 */
#include "capture/frame_dump.h"

#include "pvr_sim/vram.h"
#include "pvr_sim/words.h"
#include "support/bytes.h"
#include "support/file.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#define ZLIB_CONST
#include <zlib.h>

#define MAGIC_BYTES (sizeof FRAME_DUMP_MAGIC - 1)
#define GZIP_WINDOW (16 + MAX_WBITS)
#define LARGEST_FILE (32U << 20)
#define MOST_REGISTER_BYTES 32768U
#define MOST_REGIONS 8192U

#define VRAM_WORD "vram"
#define REGISTERS_WORD "pvr_regs"

static bool out_of_memory(const char *path, struct failure *failure)
{
    return FAIL(failure, "%s: %s", path, strerror(ENOMEM));
}

void frame_dump_take(struct frame_dump *dump, const pvrsim_device *device)
{
    for (uint32_t i = 0; i < COUNT_OF(dump->registers); i++)
        dump->registers[i] = pvrsim_device_read_register(device, 4 * i);
    memcpy(dump->vram, sim_vram_bytes(device), sizeof dump->vram);
}

static bool deflate_member(z_stream *stream, const void *bytes, size_t size)
{
    stream->next_in = bytes;
    stream->avail_in = (uInt)size;
    return deflateReset(stream) == Z_OK && deflate(stream, Z_FINISH) == Z_STREAM_END;
}

bool frame_dump_save(const struct frame_dump *dump, const char *path, struct failure *failure)
{
    uint8_t *view32 = malloc(PVRSIM_VRAM_SIZE), *file = malloc(LARGEST_FILE);
    z_stream stream = { 0 };
    bool made = view32 && file &&
                deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MAX_MEM_LEVEL,
                             Z_DEFAULT_STRATEGY) == Z_OK;
    if (made) {
        for (uint32_t offset = 0; offset < PVRSIM_VRAM_SIZE; offset += 4)
            bytes_put32(view32 + offset, bytes_get32(dump->vram + sim_to_view64(offset)));
        stream.next_out = mempcpy(file, FRAME_DUMP_MAGIC, MAGIC_BYTES);
        stream.avail_out = LARGEST_FILE - MAGIC_BYTES;
        made = deflate_member(&stream, view32, PVRSIM_VRAM_SIZE) &&
               deflate_member(&stream, dump->registers, sizeof dump->registers);
        deflateEnd(&stream);
    }
    bool saved = made ? file_write(path, file, LARGEST_FILE - stream.avail_out, failure)
                      : out_of_memory(path, failure);
    free(view32);
    free(file);
    return saved;
}

/* Letter case counts only among several, since dumps come from other systems too. */
static bool find_file(const char *folder, const char *name, char path[PATH_MAX])
{
    if (snprintf(path, PATH_MAX, "%s%s", folder, name) >= PATH_MAX)
        return false;
    bool found = access(path, F_OK) == 0;
    DIR *files = found ? NULL : opendir(*folder ? folder : ".");
    for (const struct dirent *file; files && !found && (file = readdir(files));)
        if ((found = !strcasecmp(file->d_name, name)))
            memcpy(path + strlen(folder), file->d_name, strlen(name));
    if (files)
        closedir(files);
    return found;
}

/* The file beside `path` whose name has `other` in place of `word`. */
static bool find_partner(const char *path, const char *word, const char *other, char own[PATH_MAX],
                         char partner[PATH_MAX])
{
    const char *name = basename(path), *at = strcasestr(name, word);
    if (!at || strlen(path) >= PATH_MAX)
        return false;
    char folder[PATH_MAX], wanted[PATH_MAX + sizeof REGISTERS_WORD];
    snprintf(own, PATH_MAX, "%s", path);
    snprintf(folder, sizeof folder, "%.*s", (int)(name - path), path);
    snprintf(wanted, sizeof wanted, "%.*s%s%s", (int)(at - name), name, other, at + strlen(word));
    return find_file(folder, wanted, partner);
}

bool frame_dump_find_pair(const char *path, struct frame_dump_pair *pair)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    if (!S_ISDIR(status.st_mode))
        return find_partner(path, VRAM_WORD, REGISTERS_WORD, pair->vram, pair->registers) ||
               find_partner(path, REGISTERS_WORD, VRAM_WORD, pair->registers, pair->vram);
    char folder[PATH_MAX];
    return snprintf(folder, sizeof folder, "%s/", path) < PATH_MAX &&
           find_file(folder, VRAM_WORD ".bin", pair->vram) &&
           find_file(folder, REGISTERS_WORD ".bin", pair->registers);
}

bool frame_dump_is_at(const char *path)
{
    return file_starts_with(path, FRAME_DUMP_MAGIC) ||
           frame_dump_find_pair(path, &(struct frame_dump_pair){ 0 });
}

/* One of the two, as its file or its member has it. */
struct part {
    const char *path;
    uint8_t *bytes;
    size_t size;
};

/* A size that is over the limit comes out as the limit plus 1. */
static bool inflate_member(z_stream *stream, struct part *part, size_t limit,
                           struct failure *failure)
{
    if (!(part->bytes = malloc(limit + 1)))
        return out_of_memory(part->path, failure);
    inflateReset(stream);
    stream->next_out = part->bytes;
    stream->avail_out = (uInt)limit + 1;
    int result = inflate(stream, Z_FINISH);
    part->size = limit + 1 - stream->avail_out;
    if (result == Z_STREAM_END || part->size > limit)
        return true;
    if (result == Z_DATA_ERROR)
        return FAIL(failure, "%s is damaged: %s", part->path, stream->msg);
    return result == Z_MEM_ERROR ? out_of_memory(part->path, failure)
                                 : FAIL(failure, "%s was cut short", part->path);
}

static bool check_vram_size(const struct part *vram, struct failure *failure)
{
    if (vram->size > PVRSIM_VRAM_SIZE)
        return FAIL(failure,
                    "%s has more than a Dreamcast's 8 MB of video memory; a NAOMI's dump cannot be "
                    "drawn",
                    vram->path);
    return vram->size == PVRSIM_VRAM_SIZE ||
           FAIL(failure, "%s has %zu bytes of video memory, not 8 MB", vram->path, vram->size);
}

static bool read_pvrdmp(const char *path, struct part *vram, struct part *registers,
                        struct failure *failure)
{
    uint8_t *file;
    size_t size;
    if (!file_read(path, LARGEST_FILE, &file, &size, failure))
        return false;
    size_t start = size < MAGIC_BYTES ? size : MAGIC_BYTES;
    z_stream stream = { .next_in = file + start, .avail_in = (uInt)(size - start) };
    vram->path = registers->path = path;
    bool read = (inflateInit2(&stream, GZIP_WINDOW) == Z_OK || out_of_memory(path, failure)) &&
                inflate_member(&stream, vram, PVRSIM_VRAM_SIZE, failure) &&
                check_vram_size(vram, failure) &&
                inflate_member(&stream, registers, MOST_REGISTER_BYTES, failure);
    inflateEnd(&stream);
    free(file);
    return read;
}

static bool read_raw(const char *path, struct part *part, struct failure *failure)
{
    struct stat status;
    part->path = path;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL(failure, "cannot read %s: a dump must be a regular file", path);
    return file_read(path, LARGEST_FILE, &part->bytes, &part->size, failure);
}

/* Some emulators keep 32 KB, of which the chip has the first 8, and some leave out the palette. */
static bool take_registers(struct frame_dump *dump, const struct part *registers,
                           struct failure *failure)
{
    size_t size = registers->size;
    if (size != PVRSIM_REG_PALETTE_RAM && size != PVRSIM_REGISTER_SPACE &&
        size != MOST_REGISTER_BYTES)
        return FAIL(failure, "%s does not have 4, 8 or 32 KB of registers", registers->path);
    memset(dump->registers, 0, sizeof dump->registers);
    memcpy(dump->registers, registers->bytes,
           size < sizeof dump->registers ? size : sizeof dump->registers);
    return true;
}

static uint32_t word_at(const uint8_t *vram, bool view32, uint32_t offset32)
{
    offset32 &= PVRSIM_VRAM_SIZE - 4;
    return bytes_get32(vram + (view32 ? offset32 : sim_to_view64(offset32)));
}

/* What lies where the registers say that the region array does. */
enum regions {
    REGIONS_NONE,          /* it does not end, or most of its entries are not well formed */
    REGIONS_WITHOUT_LISTS, /* each list starts with a word that draws and ends nothing */
    REGIONS_WHOLE,
};

static enum regions look_at_regions(const uint32_t *registers, const uint8_t *vram, bool view32)
{
    const uint32_t fields = SIM_MASK(REGION_LAST) | SIM_MASK(REGION_Z_KEEP) |
                            SIM_MASK(REGION_PRE_SORT) | SIM_MASK(REGION_NO_WRITE_OUT) |
                            SIM_MASK(REGION_TILE_Y) | SIM_MASK(REGION_TILE_X);
    uint32_t lists = FPU_PARAM_CFG_REGION_TYPE(registers[PVRSIM_REG_FPU_PARAM_CFG / 4]) ? 5 : 4;
    uint32_t at = registers[PVRSIM_REG_REGION_BASE / 4], well_formed = 0, named = 0, written = 0;
    for (uint32_t count = 1; count <= MOST_REGIONS; count++, at += 4 * (1 + lists)) {
        uint32_t control = word_at(vram, view32, at), any_pointer = 0;
        for (uint32_t list = 1; list <= lists; list++) {
            uint32_t pointer = word_at(vram, view32, at + 4 * list);
            uint32_t first = word_at(vram, view32, pointer);
            any_pointer |= pointer;
            named += !REGION_LIST_EMPTY(pointer);
            written += !REGION_LIST_EMPTY(pointer) && (ENTRY_NOT_STRIP(first) || ENTRY_MASK(first));
        }
        well_formed += !(control & ~fields) && any_pointer;
        if (REGION_LAST(control))
            return 2 * well_formed <= count ? REGIONS_NONE
                   : named && !written      ? REGIONS_WITHOUT_LISTS
                                            : REGIONS_WHOLE;
    }
    return REGIONS_NONE;
}

/* No file says which view's order it has, but only one of them shows a region array. */
static bool take_vram(struct frame_dump *dump, const struct part *vram, struct failure *failure)
{
    enum regions as32 = look_at_regions(dump->registers, vram->bytes, true);
    enum regions as64 = look_at_regions(dump->registers, vram->bytes, false);
    if (as32 == REGIONS_NONE && as64 == REGIONS_NONE)
        return FAIL(failure,
                    "%s has no region array at REGION_BASE, 0x%06x; were the memory and the "
                    "registers saved together, as a render started?",
                    vram->path, dump->registers[PVRSIM_REG_REGION_BASE / 4]);
    if (as32 != REGIONS_WHOLE && as64 != REGIONS_WHOLE)
        return FAIL(failure,
                    "%s cannot be drawn: the object lists are not in video memory, where an "
                    "emulator that draws with the host's GPU does not write them",
                    vram->path);
    for (uint32_t offset = 0; offset < PVRSIM_VRAM_SIZE; offset += 4)
        bytes_put32(dump->vram + sim_to_view64(offset),
                    word_at(vram->bytes, as32 == REGIONS_WHOLE, offset));
    return true;
}

bool frame_dump_load(struct frame_dump *dump, const char *path, struct failure *failure)
{
    struct frame_dump_pair pair;
    struct part vram = { 0 }, registers = { 0 };
    bool raw = !file_starts_with(path, FRAME_DUMP_MAGIC) && frame_dump_find_pair(path, &pair);
    bool read = raw ? read_raw(pair.vram, &vram, failure) && check_vram_size(&vram, failure) &&
                          read_raw(pair.registers, &registers, failure)
                    : read_pvrdmp(path, &vram, &registers, failure);
    bool loaded =
        read && take_registers(dump, &registers, failure) && take_vram(dump, &vram, failure);
    free(vram.bytes);
    free(registers.bytes);
    return loaded;
}
