kos_include = include_directories('../../include/kos')

kos_sources = files('init_flags.c', 'report.c')
foreach folder, names : {
  'debug': ['dbgio', 'log'],
  'device': ['absent', 'flashrom'],
  'font': ['bfont', 'font', 'screen_console'],
  'fs': ['devices', 'file_system', 'fs', 'handles', 'mounts', 'paths', 'pc', 'program', 'ramdisk',
         'romdisk', 'romfs'],
  'image': ['image', 'kmg', 'pcx', 'pictures', 'zlib'],
  'irq': ['asic', 'irq'],
  'libc': ['descriptors', 'files', 'folders', 'host_files', 'random', 'reads', 'sockets', 'writes'],
  'maple': ['bus', 'controller', 'frames', 'keyboard', 'rumble'],
  'math': ['bits', 'fmath', 'matrix', 'vec3f'],
  'memory': ['alignment', 'channels', 'heap_block', 'main_memory', 'units'],
  'pvr': ['buffered', 'context', 'dma', 'driver', 'fog', 'header', 'heap', 'layout', 'queue',
          'registers', 'render', 'scene', 'statistics', 'texture', 'twiddler'],
  'sound': ['aica', 'effects', 'memory', 'streams'],
  'system': ['arch', 'boot', 'counters', 'process'],
  'thread': ['c11', 'locks', 'posix', 'scheduler', 'thread'],
  'time': ['clock', 'timers'],
  'video': ['mode', 'screenshot', 'video'],
  'vmu': ['card', 'files', 'package', 'screen'],
}
  foreach name : names
    kos_sources += files(folder / name + '.c')
  endforeach
endforeach
kos_needs = [support_dep, txfile_dep, png_dep, zlib_dep, math_dep,
             cc.find_library('dl', required: false)]

# For a program's own link, so that it alone gets virtual time. The mangled names are std::chrono's
# clocks, and istream's read, whose writes are checked.
kos_link_args = []
foreach name : ['time', 'clock', 'gettimeofday', 'clock_gettime', 'timespec_get', 'sleep', 'usleep',
                'nanosleep', 'clock_nanosleep', 'thrd_sleep',
                '_ZNSt6chrono3_V212steady_clock3nowEv',
                '_ZNSt6chrono3_V212system_clock3nowEv', '_ZNSi4readEPcl', '_ZNSi4readEPci']
  kos_link_args += '-Wl,--wrap=' + name
endforeach
foreach name : ['malloc', 'calloc', 'realloc', 'memalign', 'aligned_alloc', 'posix_memalign', 'free',
                'sbrk']
  kos_link_args += '-Wl,--wrap=' + name
endforeach
kos_link_args += ['-Wl,--wrap=getpid', '-Wl,--wrap=kill']
kos_link_args += '-Wl,--wrap=__libc_start_main' # for a stack below 2 GB
# Operators new and delete. If a program has its own, the wrappers must be able to find them.
foreach name : ['_Znwm', '_Znam', '_Znwj', '_Znaj', '_ZdlPv', '_ZdaPv', '_ZdlPvm', '_ZdaPvm',
                '_ZdlPvj', '_ZdaPvj']
  kos_link_args += ['-Wl,--wrap=' + name, '-Wl,--export-dynamic-symbol=' + name]
endforeach

# A C++ exception may pass through, from a callback.
kos_lib = static_library('kos', kos_sources,
                         c_args: '-fexceptions',
                         include_directories: [internal_include, kos_include],
                         dependencies: kos_needs,
                         gnu_symbol_visibility: 'hidden')

libpvrsim_kos = shared_library('pvrsim-kos',
                               link_whole: [kos_lib, sh4_runtime_lib, native_lib],
                               dependencies: [native_dep, pvr_sim_dep, sh4_runtime_deps,
                                              kos_needs],
                               link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
                               link_depends: 'exports.map',
                               version: meson.project_version(),
                               install: true)

kos_dep = declare_dependency(link_with: libpvrsim_kos,
                             include_directories: [public_include, kos_include],
                             link_args: kos_link_args,
                             dependencies: math_dep)
