# The steps of tests/install/run that review the installed headers and symbols.
# shellcheck shell=bash disable=SC2154

# Each header gets only the include path of its own package.
compile_alone() {
    local package=$1 folder=$2 compiler
    shift 2
    for header in $(cd "$folder" && find "$@" -name '*.h'); do
        printf '#include <%s>\n#include <%s>\nextern int not_empty;\n' "${header#./}" \
            "${header#./}" >"$package${header//[.\/]/_}.c"
    done
    for compiler in 'gcc -std=c11' 'g++ -std=c++11 -xc++' 'clang -std=c11' 'clang++ -std=c++17 -xc++'; do
        [[ $compiler != clang* ]] || command -v clang || continue
        # shellcheck disable=SC2046
        $compiler -fsyntax-only -Wall -Wextra -Wpedantic -Wundef -Werror \
            $(pkg-config --cflags "$package") "$package"_*.c
    done
}

step_headers() {
    compile_alone pvrsim "$prefix/include" ./pvrsim
    compile_alone dctex "$prefix/include" ./dctex
    compile_alone pvrsim-kos "$prefix/include/pvrsim-kos" .
}

exported() {
    case $1 in
    *.so) nm --dynamic --defined-only "$prefix/lib/$1" ;;
    *) nm --extern-only --defined-only "$prefix/lib/$1" ;;
    esac | awk 'NF == 3 { print $3 }' | sort -u
}

# Every function and variable that the installed headers leave to a library.
declared() {
    (cd "$prefix/include" && find . -name '*.h' ! -name store_hooks.h) |
        sed -E 's|^\./(pvrsim-kos/)?(.*)|#include <\2>|' >all.c
    # shellcheck disable=SC2046
    gcc $(pkg-config --cflags dctex) -fsyntax-only -aux-info prototypes all.c
    {
        grep -F "/* $prefix/include/" prototypes | grep -F ':NC */ extern' |
            sed -E 's/^[^(]*[ *]([A-Za-z_0-9]+) \(.*/\1/'
        grep -rhE '^extern [^("]*;' "$prefix/include" | sed -E 's/(\[.*)?;.*//; s/.*[ *]//'
    } | grep -vxE '__kos_(init_flags|romdisk)' | # programs define those two
        sed -E 's/^sem_(init|destroy|wait|trywait)$/pvrsim_&/' | sort -u # POSIX has these names
}

expect_none() {
    [[ -z $2 ]] || fail "$1:"$'\n'"$2"
}

step_symbols() {
    declared >declared
    for library in pvrsim pvrsim-kos dctex; do
        exported "lib$library.so" >"$library.symbols"
        expect_none "lib$library.a and lib$library.so differ" \
            "$(exported "lib$library.a" | comm -3 - "$library.symbols")"
    done
    sort -u ./*.symbols >all
    grep -vE '^(#|$)' "$here/undeclared-symbols" >patterns
    expect_none "declared, but not exported" "$(comm -23 declared all)"
    expect_none "exported, but not declared" "$(comm -13 declared all | grep -vxEf patterns || true)"
    expect_none "not libpvrsim's" "$(grep -v ^pvrsim_ pvrsim.symbols || true)"
    expect_none "not libdctex's" "$(grep -v ^dctex_ dctex.symbols || true)"
}
