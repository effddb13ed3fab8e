command_sources += files('arguments.c', 'artwork.c', 'decode.c', 'describe_capture.c',
                         'describe_loading.c', 'describe_texture.c', 'encode.c',
                         'encode_options.c', 'info.c')
command_deps += [txfile_encode_dep, inspect_dep, jansson_dep]

magick_module = []
if magick_dep.found()
  magick_module = shared_module(
    'pvrsim-magick', 'magick.c',
    name_prefix: '',
    c_args: '-DMAGICK_MAJOR_VERSION=' + magick_dep.version().split('.')[0],
    dependencies: [support_dep, magick_dep],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: get_option('libdir') / 'pvrsim')
endif
