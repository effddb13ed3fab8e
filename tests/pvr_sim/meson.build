rig_lib = static_library('rig', 'random_scene.c', 'rig.c', dependencies: [pvr_sim_dep, harness_dep])
rig_dep = declare_dependency(link_with: rig_lib,
                             include_directories: '.',
                             dependencies: [pvr_sim_dep, harness_dep])

foreach name : ['console', 'equivalence']
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: rig_dep),
       suite: 'pvr_sim', timeout: 300)
endforeach
