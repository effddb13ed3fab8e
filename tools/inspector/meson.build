inspector_include = include_directories('..')

window_deps = [dependency('sdl2', version: '>=2.0.18', required: get_option('inspector')),
               dependency('SDL2_ttf', version: '>=2.0.18', required: get_option('inspector')),
               dependency('fontconfig', required: get_option('inspector'))]
window_built = true
foreach dep : window_deps
  window_built = window_built and dep.found()
endforeach

if window_built
  window_deps += run_dep
  window_lib = static_library(
    'window',
    'chrome.c', 'display.c', 'events.c', 'help.c', 'timeline.c', 'window.c',
    'pages/audit.c', 'pages/cost.c', 'pages/findings.c', 'pages/frame.c', 'pages/frame_details.c',
    'pages/frame_list.c', 'pages/palette.c', 'pages/read_as.c', 'pages/texture_details.c',
    'pages/texture_verdict.c', 'pages/textures.c', 'pages/vram.c', 'pages/vram_map.c',
    'app/app.c', 'app/chart.c', 'app/export.c', 'app/live_input.c', 'app/parts.c',
    'app/thumbnails.c',
    'ui/canvas.c', 'ui/sheet.c', 'ui/text.c', 'ui/ui.c', 'ui/viewport.c', 'ui/widgets.c',
    include_directories: inspector_include,
    dependencies: window_deps,
    gnu_symbol_visibility: 'hidden')
  window_dep = declare_dependency(link_with: window_lib,
                                  include_directories: inspector_include,
                                  dependencies: window_deps)
  window_module = shared_module('pvrsim-window',
                                name_prefix: '',
                                link_whole: window_lib,
                                dependencies: window_deps,
                                install: true,
                                install_dir: get_option('libdir') / 'pvrsim')
endif

# For the command, which loads the module when it opens a window.
inspector_dep = declare_dependency(include_directories: inspector_include,
                                   compile_args: '-DWINDOW_BUILT=@0@'.format(window_built.to_int()),
                                   dependencies: support_dep)
