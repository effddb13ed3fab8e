/* Tries every way to the files beside it. Each line of output is one that got through. */
#include <kos.h>
#include <png/png.h>
#include <zlib/zlib.h>

#include <dirent.h>
#include <filesystem>
#include <fstream>
#include <ftw.h>
#include <glob.h>
#include <utime.h>

#define MUST_FAIL(succeeded) ((succeeded) ? puts("reached: " #succeeded) : 0)

static int visit(const char *, const struct stat *, int)
{
    return 0;
}

int main(int argc, char **argv)
{
    namespace fs = std::filesystem;
    if (argc > 1)
        return !fopen(argv[1], "r");

    struct stat status;
    std::error_code error;
    glob_t found;
    void *bytes;
    uint8_t rgb[3] = {};
    char pattern[] = "newXXXXXX", resolved[PATH_MAX];
    for (const char *path : { "kept", "./art/../kept", "art/kept", "../here/kept" }) {
        MUST_FAIL(fopen(path, "r") || fopen(path, "w") || fopen(path, "a"));
        MUST_FAIL(open(path, O_RDWR) >= 0 || openat(AT_FDCWD, path, O_RDONLY) >= 0);
        MUST_FAIL(creat(path, 0666) >= 0 || truncate(path, 0) == 0);
        MUST_FAIL(fs_open(path, O_WRONLY | O_TRUNC) >= 0 || fs_load(path, &bytes) >= 0);
        MUST_FAIL(stat(path, &status) == 0 || access(path, F_OK) == 0 || realpath(path, resolved));
        MUST_FAIL(gzopen(path, "wb") || png_write_file(path, rgb, 1, 1) == 0);
        MUST_FAIL(std::ifstream(path).is_open() || std::ofstream(path).is_open());
        MUST_FAIL(fs::exists(path, error) || fs::copy_file(path, "new", error));
        MUST_FAIL(chmod(path, 0) == 0 || utime(path, nullptr) == 0);
        MUST_FAIL(link(path, "new") == 0 || symlink(path, "new") == 0 || rename(path, "new") == 0);
        MUST_FAIL(unlink(path) == 0 || remove(path) == 0 || fs_unlink(path) == 0);
    }
    MUST_FAIL(opendir("art") || ftw("art", visit, 4) == 0 || glob("ke*", 0, nullptr, &found) == 0);
    MUST_FAIL(mkdir("new", 0777) == 0 || mkfifo("new", 0666) == 0 || mkstemp(pattern) >= 0);
    MUST_FAIL(fs::create_directories("new/deep", error) || mkdir("/no-such-mount", 0777) == 0);
    fs::remove_all("art", error);
    MUST_FAIL(fs::current_path() != "/");
    MUST_FAIL(chdir("art") == 0 && fopen("kept", "w"));
    const char *host_folder = getenv("PWD");
    MUST_FAIL(!host_folder || (chdir(host_folder) == 0 && fopen("kept", "w")));

    fs::current_path("/ram");
    std::ofstream("note") << "the console's own paths work\n";
    std::string line;
    std::getline(std::ifstream(fs::canonical("../ram/./note")), line);
    puts(line.c_str());
    return 0;
}
