kos_system_sources = files('bfont.c', 'clock.c', 'fmath.c', 'font.c', 'fs.c', 'libc_files.c',
                           'libc_folders.c', 'listing.c', 'loaders.c', 'log.c', 'matrix.c',
                           'mounts.c', 'pad.c', 'random.c', 'romfs.c', 'store.c', 'system.c',
                           'vec3f.c')
kos_system_deps = [support_dep, png_dep, zlib_dep, math_dep, cc.find_library('dl', required: false)]

# For a program's own link, so that it alone gets virtual time. The last two are std::chrono's.
kos_system_link_args = []
foreach name : ['time', 'clock', 'gettimeofday', 'clock_gettime', 'timespec_get', 'sleep', 'usleep',
                'nanosleep', '_ZNSt6chrono3_V212steady_clock3nowEv',
                '_ZNSt6chrono3_V212system_clock3nowEv']
  kos_system_link_args += '-Wl,--wrap=' + name
endforeach
