pvr_sim_sources = files('fault.c', 'heap.c', 'number_set.c', 'result.c',
                        'scan_out.c', 'scene.c', 'state.c',
                        'surface.c', 'ta.c', 'ta_binner.c', 'ta_lists.c',
                        'ta_vertex.c', 'texture.c', 'vram.c',
                        'yuv.c')
pvr_sim_sources += files('core/autosorted_list.c', 'core/depth_order.c', 'core/device.c',
                         'core/fragment_counts.c', 'core/frame.c', 'core/kernel_choice.c',
                         'core/materials.c', 'core/object_lists.c', 'core/observation.c',
                         'core/output.c', 'core/pieces.c', 'core/presorted_list.c',
                         'core/preview.c', 'core/punch_through_list.c', 'core/regions.c',
                         'core/render.c', 'core/runs.c', 'core/tally.c', 'core/texture_cache.c',
                         'core/tile.c', 'core/workers.c')
pvr_sim_sources += files('reference/color.c', 'reference/isp.c', 'reference/kernels.c',
                         'reference/layers.c', 'reference/planes.c', 'reference/sampler.c',
                         'reference/setup.c', 'reference/shader.c')

# The vector kernels are one source, built for each instruction set and chosen at run time. They set
# the rounding mode themselves, and their loads of single texels are faster left as they are.
vector_sources = files('vector/blend.c', 'vector/bump.c', 'vector/combine.c', 'vector/copy.c',
                       'vector/cover.c', 'vector/depth.c', 'vector/divide.c', 'vector/fetch.c',
                       'vector/find_copies.c', 'vector/kernels.c', 'vector/layers.c',
                       'vector/planes.c', 'vector/sampler.c', 'vector/setup.c', 'vector/shader.c',
                       'vector/step.c')
vector_args = cc.get_supported_arguments('-frounding-math', '-fno-tree-vectorize',
                                         '-fno-tree-slp-vectorize')
instruction_sets = {'neon': []}
if host_machine.cpu_family() in ['x86', 'x86_64']
  instruction_sets = {'sse2': ['-mno-sse3'], 'avx2': ['-mavx2', '-mfma', '-mbmi', '-mbmi2']}
endif
vector_libs = []
foreach name, args : instruction_sets
  vector_libs += static_library('pvr_sim_' + name, vector_sources,
                                c_args: vector_args + args,
                                include_directories: internal_include,
                                gnu_symbol_visibility: 'hidden')
endforeach

pvr_sim_deps = [math_dep, threads_dep]
pvr_sim_lib = static_library('pvr_sim', pvr_sim_sources,
                             link_whole: vector_libs,
                             include_directories: internal_include,
                             dependencies: pvr_sim_deps,
                             gnu_symbol_visibility: 'hidden')
pvr_sim_dep = declare_dependency(link_with: pvr_sim_lib, dependencies: [texel_dep, pvr_sim_deps])

libpvrsim = shared_library('pvrsim',
                           link_whole: [pvr_sim_lib, texel_lib],
                           dependencies: pvr_sim_deps,
                           version: meson.project_version(),
                           install: true)
pvrsim_dep = declare_dependency(link_with: libpvrsim, include_directories: public_include)
