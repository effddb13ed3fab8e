# The fuzzer of input scripts builds this one by itself.
input_script_sources = files('keys.c', 'script.c', 'script_play.c')

run_deps = [capture_dep, check_dep, cost_dep, inspect_dep, support_dep]
run_lib = static_library('run', input_script_sources,
                         'backlog.c', 'controls.c', 'dumper.c', 'ending.c', 'golden.c',
                         'golden_folder.c', 'golden_result.c', 'holdback.c', 'options.c',
                         'outputs.c', 'regression.c', 'report_html.c', 'report_json.c',
                         'report_junit.c', 'report_terminal.c', 'results.c', 'scenarios.c',
                         'suspects.c', 'watch.c',
                         dependencies: [run_deps, inih_dep.partial_dependency(compile_args: true),
                                        jansson_dep.partial_dependency(compile_args: true)],
                         gnu_symbol_visibility: 'hidden')

# A program's side links no report and no scenario, and so needs neither of those two libraries.
run_dep = declare_dependency(link_with: run_lib, dependencies: run_deps)
