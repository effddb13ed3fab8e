pvr_sim_sources = files('device.c', 'fault.c', 'heap.c', 'render.c', 'result.c', 'scene.c', 'state.c',
                        'surface.c', 'ta.c', 'ta_binner.c', 'ta_vertex.c', 'texture.c', 'vram.c', 'yuv.c')

pvr_sim_deps = [math_dep, threads_dep]
pvr_sim_lib = static_library('pvr_sim', pvr_sim_sources,
                             include_directories: internal_include,
                             dependencies: pvr_sim_deps,
                             gnu_symbol_visibility: 'hidden')
pvr_sim_dep = declare_dependency(link_with: pvr_sim_lib, dependencies: [texel_dep, pvr_sim_deps])

libpvrsim = both_libraries('pvrsim',
                           link_whole: [pvr_sim_lib, texel_lib],
                           dependencies: pvr_sim_deps,
                           version: meson.project_version(),
                           install: true)
pvrsim_dep = declare_dependency(link_with: libpvrsim, include_directories: public_include)
