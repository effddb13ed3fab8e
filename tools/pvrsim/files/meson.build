command_sources += files('arguments.c', 'decode.c', 'describe_capture.c', 'describe_loading.c',
                         'describe_texture.c', 'encode.c', 'encode_options.c', 'info.c')
command_deps += [txfile_encode_dep, capture_dep, jansson_dep]
