check_sources = files('allocations.c', 'allow.c', 'banks.c', 'bounds.c', 'buffers.c', 'changes.c',
                      'checker.c', 'color.c', 'contents.c', 'describe.c', 'diagnostic.c', 'dma.c',
                      'draw_features.c', 'draws.c', 'edges.c', 'failed_calls.c', 'faults.c',
                      'file_mismatch.c', 'files.c', 'flight.c', 'headers.c', 'leaks.c', 'lists.c',
                      'memory.c', 'order.c', 'registers.c', 'render.c', 'report.c', 'rule.c',
                      'sample.c', 'sequence.c', 'speed.c', 'targets.c', 'uploads.c', 'uv_box.c',
                      'vertices.c', 'visibility.c', 'watch.c', 'widths.c', 'writes.c')

check_deps = [trace_dep, cost_dep, judge_dep, txfile_dep, math_dep]
check_lib = static_library('check', check_sources,
                           dependencies: check_deps,
                           gnu_symbol_visibility: 'hidden')
check_dep = declare_dependency(link_with: check_lib, dependencies: check_deps)
