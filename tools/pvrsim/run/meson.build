# The tests and the fuzzer of input scripts build this one by itself.
input_script_sources = files('script.c')

command_sources += input_script_sources + files(
  'backlog.c', 'child.c', 'diff.c', 'ending.c', 'environment.c', 'golden.c', 'interrupt.c',
  'options.c', 'outputs.c', 'pads.c', 'regression.c', 'replay.c', 'report_html.c', 'report_json.c',
  'report_junit.c', 'report_terminal.c', 'results.c', 'review.c', 'run.c', 'suspects.c', 'text.c')
command_deps += [capture_dep, check_dep, inspect_dep, inspector_dep, jansson_dep]
