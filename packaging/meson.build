# What other projects get: headers, archives, pkg-config files, Meson names and the manual.
pkgconfig = import('pkgconfig')
includedir = get_option('includedir')

install_subdir('../include/pvrsim', install_dir: includedir)
install_subdir('../include/kos', install_dir: includedir / 'pvrsim-kos', strip_directory: true)

archives = {
  'pvrsim': ['--whole-archive', pvr_sim_lib, '--no-whole-archive', texel_lib],
  'pvrsim-kos': [kos_system_link_args, '--private=pvrsim_device_*', '--private=pvrsim_heap_*',
                 '--whole-archive', kos_lib, host_lib, '--no-whole-archive', '--start-group',
                 check_lib, capture_lib, support_lib, pvr_sim_lib, texel_lib, '--end-group'],
  'dctex': ['--whole-archive', dctex_lib],
}
if get_option('b_lto')
  warning('No static libraries are built with b_lto, because their objects must hold machine code.')
else
  make_archive = [find_program('make-archive'), '@OUTPUT@', find_program('ld'),
                  find_program('objcopy'), find_program('ar')]
  foreach name, contents : archives
    custom_target(name + '-archive',
                  output: 'lib@0@.a'.format(name),
                  command: [make_archive, contents],
                  install: true,
                  install_dir: get_option('libdir'))
  endforeach
endif

# The same numbers on every host, and a line for every call.
kos_flags = ['-D__PVRSIM__=1', '-fsigned-char', '-ffp-contract=off', '-fno-optimize-sibling-calls']

pkgconfig.generate(name: 'pvrsim',
                   description: 'A model of the Dreamcast\'s PowerVR2',
                   libraries: ['-L${libdir}', '-lpvrsim'],
                   libraries_private: ['-lm', '-pthread'])

pkgconfig.generate(name: 'pvrsim-kos',
                   description: 'The KallistiOS graphics API, on a model of the PowerVR2',
                   subdirs: ['.', 'pvrsim-kos'],
                   extra_cflags: kos_flags,
                   libraries: ['-L${libdir}', '-lpvrsim-kos', kos_system_link_args, '-lm'],
                   libraries_private: [stb_dep, '-ldl', '-lrt', '-pthread'],
                   requires_private: [png_dep, zlib_dep, zstd_dep, dw_dep])

pkgconfig.generate(name: 'dctex',
                   description: 'Textures, palettes, render targets and readback for the Dreamcast',
                   libraries: ['-L${libdir}', '-ldctex'],
                   requires: 'pvrsim-kos',
                   requires_private: zlib_dep)

public_kos_dep = declare_dependency(dependencies: kos_dep, compile_args: kos_flags)
meson.override_dependency('pvrsim', pvrsim_dep)
meson.override_dependency('pvrsim-kos', public_kos_dep)
meson.override_dependency('dctex', declare_dependency(link_with: libdctex,
                                                      dependencies: public_kos_dep))
meson.override_find_program('pvrsim', pvrsim_exe)

install_data('completion.bash',
             rename: 'pvrsim',
             install_dir: get_option('datadir') / 'bash-completion' / 'completions')

if meson.can_run_host_binaries()
  custom_target('manual',
                input: 'pvrsim.1.in',
                output: 'pvrsim.1',
                command: [find_program('make-manual'), pvrsim_exe, '@INPUT@'],
                capture: true,
                install: true,
                install_dir: get_option('mandir') / 'man1')
endif
