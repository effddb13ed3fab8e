inspector_include = include_directories('..')

inspector_deps = [dependency('sdl2', required: get_option('inspector')),
                  dependency('SDL2_ttf', version: '>=2.0.18', required: get_option('inspector')),
                  dependency('fontconfig', required: get_option('inspector'))]
inspector_built = true
foreach dep : inspector_deps
  inspector_built = inspector_built and dep.found()
endforeach

if inspector_built
  inspector_sources = files(
    'app.c', 'chrome.c', 'display.c', 'export.c', 'help.c', 'pads.c', 'parts.c', 'thumbnails.c',
    'timeline.c', 'window.c',
    'pages/findings.c', 'pages/frame.c', 'pages/frame_details.c', 'pages/palette.c',
    'pages/texture_details.c', 'pages/textures.c', 'pages/vram.c', 'pages/vram_map.c',
    'ui/canvas.c', 'ui/sheet.c', 'ui/text.c', 'ui/ui.c', 'ui/viewport.c', 'ui/widgets.c')
  inspector_deps += inspect_dep
else
  inspector_sources = files('absent.c')
  inspector_deps = [support_dep]
endif

inspector_lib = static_library('inspector', inspector_sources,
                               include_directories: inspector_include,
                               dependencies: inspector_deps)
inspector_dep = declare_dependency(link_with: inspector_lib,
                                   include_directories: inspector_include,
                                   dependencies: support_dep)
