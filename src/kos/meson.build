kos_include = include_directories('../../include/kos')

subdir('system')

kos_sources = files('hooks.c', 'report.c',
                    'pvr/buffered.c', 'pvr/bus.c', 'pvr/context.c', 'pvr/dma.c', 'pvr/driver.c',
                    'pvr/fog.c', 'pvr/header.c', 'pvr/heap.c', 'pvr/layout.c', 'pvr/queue.c',
                    'pvr/registers.c', 'pvr/render.c', 'pvr/scene.c', 'pvr/statistics.c',
                    'pvr/texture.c', 'pvr/twiddler.c',
                    'video/video.c', 'video/mode.c', 'video/screenshot.c')

kos_lib = static_library('kos', kos_sources, kos_system_sources,
                         include_directories: [internal_include, kos_include],
                         dependencies: [kos_system_deps, zlib_dep],
                         gnu_symbol_visibility: 'hidden')

libpvrsim_kos = shared_library('pvrsim-kos',
                               link_whole: [kos_lib, host_lib],
                               dependencies: [host_dep, pvr_sim_dep, kos_system_deps],
                               link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
                               link_depends: 'exports.map',
                               version: meson.project_version(),
                               install: true)

kos_dep = declare_dependency(link_with: libpvrsim_kos,
                             include_directories: [public_include, kos_include],
                             link_args: kos_system_link_args,
                             dependencies: math_dep)
