# What other projects get: headers, archives, pkg-config files, Meson names and the manual.
pkgconfig = import('pkgconfig')
includedir = get_option('includedir')

install_subdir('../include/pvrsim', install_dir: includedir)
install_subdir('../include/kos', install_dir: includedir / 'pvrsim-kos', strip_directory: true)

if get_option('m32')
  subdir('m32')
endif

# The demos are built again, so that their findings name the installed copies of their sources.
examples_folder = get_option('prefix') / get_option('datadir') / 'pvrsim' / 'examples'
install_subdir('../examples', install_dir: examples_folder, strip_directory: true,
               exclude_files: 'meson.build', exclude_directories: 'sprites/build-pvrsim')

demo_folder = get_option('prefix') / get_option('libexecdir') / 'pvrsim'
relative = ['realpath', '--canonicalize-missing', '--no-symlinks', '--relative-to']
demo_to_libdir = run_command(relative, demo_folder, get_option('prefix') / get_option('libdir'),
                             check: true).stdout().strip()
build_to_examples = run_command(relative, meson.global_build_root(),
                                meson.project_source_root() / 'examples', check: true).stdout().strip()
installed_sources = '-fdebug-prefix-map=@0@=@1@'.format(build_to_examples, examples_folder)
foreach name, sources : demo_sources
  executable(name, sources,
             c_args: installed_sources,
             cpp_args: installed_sources,
             dependencies: [dctex_dep, store_hooks_dep],
             install: true,
             install_dir: demo_folder,
             install_rpath: '$ORIGIN' / demo_to_libdir)
endforeach

archives = {
  'pvrsim': ['--whole-archive', pvr_sim_lib, '--no-whole-archive', texel_lib],
  'pvrsim-kos': [kos_link_args, '--private=pvrsim_device_*', '--private=pvrsim_heap_*',
                 '--whole-archive', kos_lib, sh4_runtime_lib, native_lib, '--no-whole-archive', '--start-group',
                 run_lib, machine_lib, check_lib, inspect_lib, capture_lib, trace_lib, cost_lib,
                 judge_lib, txfile_host_lib, txfile_lib, support_lib, pvr_sim_lib, texel_lib,
                 '--end-group'],
  'dctex': ['--whole-archive', dctex_lib],
}
if get_option('b_lto')
  warning('No static libraries are built with b_lto, because their objects must hold machine code.')
else
  make_archive = [find_program('make-archive'), '@OUTPUT@']
  foreach tool : ['ld', 'objcopy', 'ar']
    make_archive += run_command(cc.cmd_array(), '-print-prog-name=' + tool, check: true).stdout().strip()
  endforeach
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
                   libraries: ['-L${libdir}', '-lpvrsim-kos', kos_link_args, '-lm'],
                   libraries_private: ['-ldl', '-lrt', '-pthread'],
                   requires_private: [png_dep, jpeg_dep, zlib_dep, dw_dep, 'libffi'])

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
