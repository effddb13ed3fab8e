timing_dep = declare_dependency(link_with: static_library('timing', 'timing.c'),
                                dependencies: [texel_dep, harness_dep])

benchmarks = {'texels': executable('bench_texels', 'bench_texels.c', dependencies: timing_dep)}
programs = []

if not get_option('model_only')
  # The scenes are built without store hooks: making them is not what is timed.
  scenes_dep = declare_dependency(link_with: static_library('scenes', 'scenes.c',
                                                            dependencies: timing_dep),
                                  dependencies: timing_dep)
  kos_scene = executable('kos_scene', 'kos_scene.c',
                         dependencies: [kos_dep, store_hooks_dep, scenes_dep])
  programs = [pvrsim_exe, kos_scene]

  benchmarks += {'captures': executable('bench_captures', 'bench_captures.c',
                                        dependencies: [timing_dep, capture_dep])}

  osmesa_dep = dependency('osmesa', required: false)
  if osmesa_dep.found()
    benchmarks += {'render': executable('bench_render', 'bench_render.c', 'llvmpipe.c',
                                        dependencies: [scenes_dep, support_dep, osmesa_dep])}
  endif
endif

foreach name, program : benchmarks
  if meson.version().version_compare('>=0.62')
    benchmark(name, program, depends: programs, timeout: 600, verbose: true)
  else
    benchmark(name, program, depends: programs, timeout: 600)
  endif
endforeach
