project('pvrsim', 'c',
        version: '0.2.0',
        meson_version: '>=0.61',
        default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=2',
                          'buildtype=debugoptimized'])

cc = meson.get_compiler('c')

# Contraction into fused multiply-adds would change the low bits that the model gets exact.
add_project_arguments('-D_GNU_SOURCE', '-ffp-contract=off', '-Wstrict-prototypes',
                      '-Wmissing-prototypes', '-Wshadow', '-Wvla', '-Wwrite-strings', '-Wno-psabi',
                      '-DPVRSIM_VERSION="@0@"'.format(meson.project_version()),
                      language: 'c')

# Findings in the demos take their lines from it, and assembly the types of KOS's functions.
if not get_option('debug')
  add_project_arguments('-g', language: ['c', 'cpp'])
endif

public_include = include_directories('include')
internal_include = include_directories('include', 'src')

math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')

# Each folder is one private static library, named <folder>_lib, and a <folder>_dep to use it with.
subdir('src/texel')
subdir('src/pvr_sim')

if not get_option('model_only')
  # For 32-bit x86, only the libraries that a program links are built: see packaging/m32.
  libraries_only = host_machine.cpu_family() == 'x86'

  png_dep = dependency('libpng')
  zlib_dep = dependency('zlib')
  jpeg_dep = dependency('libjpeg')
  dw_dep = dependency('libdw')

  # Only the command calls these, so their headers are enough for the libraries.
  zstd_dep = dependency('libzstd', native: libraries_only)
  jansson_dep = dependency('jansson', native: libraries_only)
  inih_dep = dependency('inih', native: libraries_only)
  if libraries_only
    zstd_dep = zstd_dep.partial_dependency(compile_args: true)
  endif

  subdir('src/support')
  subdir('src/txfile')
  subdir('src/sh4')
  subdir('src/judge')
  subdir('src/cost')
  subdir('src/trace')
  subdir('src/capture')
  subdir('src/inspect')
  subdir('src/check')
  subdir('src/machine')
  subdir('src/run')
  subdir('src/native')
  subdir('src/kos')
  subdir('src/texture')
  if libraries_only
    subdir_done()
  endif

  add_languages('cpp', native: false)
  magick_dep = dependency('MagickWand', include_type: 'system', required: get_option('imagemagick'))
  subdir('tools/inspector')
  subdir('tools/pvrsim')
  subdir('examples')
  subdir('packaging')

  alias_target('product', pvrsim_exe, libpvrsim, libpvrsim_kos, libdctex, demos, magick_module,
               get_variable('window_module', []), get_variable('m32_runtime', []))
endif

if get_option('tests') and not meson.is_subproject()
  subdir('tests')
endif
