rig_lib = static_library('rig', 'kernel_pair.c', 'random_scene.c', 'rig.c',
                         dependencies: [pvr_sim_dep, harness_dep])
rig_dep = declare_dependency(link_with: rig_lib,
                             include_directories: '.',
                             dependencies: [pvr_sim_dep, harness_dep])

wrapped_allocators = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc'
foreach name : ['arithmetic', 'console', 'equivalence', 'heap', 'isp_kernels', 'lists', 'output',
                'robustness', 'shading', 'stage_values', 'ta', 'tsp_kernels', 'vram_lists',
                'watching']
  test(name,
       executable('test_' + name, 'test_' + name + '.c',
                  link_args: name == 'robustness' ? wrapped_allocators : [],
                  dependencies: rig_dep),
       suite: 'pvr_sim', timeout: 300)
endforeach
