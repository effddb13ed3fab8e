bench_lib = static_library('bench', 'packets.c', 'scenes.c', 'timing.c', dependencies: rig_dep)
bench_dep = declare_dependency(link_with: bench_lib, dependencies: rig_dep)

benchmarks = {}
programs = []

osmesa_dep = dependency('osmesa', required: false)
if osmesa_dep.found()
  benchmarks += {'render': executable('bench_render', 'bench_render.c', 'llvmpipe.c',
                                      dependencies: [bench_dep, osmesa_dep])}
endif

benchmarks += {'texels': executable('bench_texels', 'bench_texels.c', dependencies: bench_dep)}

if not get_option('model_only')
  kos_scene = executable('kos_scene', 'kos_scene.c', 'packets.c', 'scenes.c',
                         include_directories: '../pvr_sim',
                         dependencies: [kos_dep, store_hooks_dep, texel_dep, harness_dep])
  programs = [pvrsim_exe, kos_scene]
  benchmarks += {'checks': executable('bench_checks', 'bench_checks.c', dependencies: bench_dep)}
endif

foreach name, program : benchmarks
  if meson.version().version_compare('>=0.62')
    benchmark(name, program, depends: programs, timeout: 600, verbose: true)
  else
    benchmark(name, program, depends: programs, timeout: 600)
  endif
endforeach
