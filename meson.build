project('pvrsim', 'c',
        version: '0.1.0',
        meson_version: '>=0.61',
        default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=2',
                          'buildtype=debugoptimized'])

cc = meson.get_compiler('c')

# Contraction into fused multiply-adds would change the low bits that the model gets exact.
add_project_arguments('-D_GNU_SOURCE', '-ffp-contract=off', '-Wstrict-prototypes',
                      '-Wmissing-prototypes', '-Wshadow', '-Wvla', '-Wwrite-strings', '-Wno-psabi',
                      '-DPVRSIM_VERSION="@0@"'.format(meson.project_version()),
                      language: 'c')

public_include = include_directories('include')
internal_include = include_directories('include', 'src')

math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')

# Each folder is one private static library, named <folder>_lib, and a <folder>_dep to use it with.
subdir('src/texel')
subdir('src/pvr_sim')

if not get_option('model_only')
  add_languages('cpp', native: false)

  png_dep = dependency('libpng')
  zlib_dep = dependency('zlib')
  stb_dep = dependency('stb')
  zstd_dep = dependency('libzstd')
  jansson_dep = dependency('jansson')
  dw_dep = dependency('libdw')

  subdir('src/support')
  subdir('src/txfile')
  subdir('src/capture')
  subdir('src/inspect')
  subdir('src/check')
  subdir('src/host')
  subdir('src/kos')
  subdir('src/texture')
  subdir('tools/inspector')
  subdir('tools/pvrsim')
  subdir('examples')
  subdir('packaging')

  alias_target('product', pvrsim_exe, libpvrsim, libpvrsim_kos, libdctex, demos,
               get_variable('window_module', []))
endif

if get_option('tests') and not meson.is_subproject()
  subdir('tests')
endif
