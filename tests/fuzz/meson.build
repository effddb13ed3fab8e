# libFuzzer targets. tests/fuzz/run links and runs them in a build of its own; in any other they
# are only compiled, so that they keep up with the code.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')

fuzz_args = ['-DVERSION_1_CAPTURE="@0@"'.format(meson.project_source_root() /
                                                'tests/capture/version1.pvrcap')]

# Tracing every comparison finds a file's magic numbers, but takes most of a render's time.
untraced = []
foreach hook : ['cmp1', 'cmp2', 'cmp4', 'cmp8', 'const_cmp1', 'const_cmp2', 'const_cmp4', 'const_cmp8']
  untraced += ['-Wl,--wrap=__sanitizer_cov_trace_' + hook,
               '-Wl,--defsym=__wrap___sanitizer_cov_trace_@0@=stage_ignore_comparison'.format(hook)]
endforeach
stage_dep = declare_dependency(dependencies: pvr_sim_dep, link_args: untraced)

# Not kos_dep, whose virtual sleep() would be libFuzzer's too.
kos_calls_dep = declare_dependency(link_with: libpvrsim_kos, include_directories: kos_include)

fuzzers = {
  'assembly': {'sources': 'assembly.c', 'deps': sh4_dep},
  'ta': {'sources': ['ta.c', 'stage.c'], 'deps': stage_dep},
  'registers': {'sources': ['registers.c', 'stage.c'], 'deps': stage_dep},
  'capture': {'sources': 'capture.c', 'deps': capture_dep},
  'records': {'sources': 'records.c', 'deps': capture_dep},
  'dump': {'sources': 'dump.c', 'deps': capture_dep},
  'document': {'sources': 'document.c', 'deps': [txfile_host_dep, zlib_dep]},
  'prs': {'sources': 'prs.c', 'deps': txfile_host_dep},
  'raw_palette': {'sources': 'raw_palette.c', 'deps': txfile_dep},
  'loaders': {'sources': 'loaders.c', 'deps': kos_calls_dep},
  'vmu': {'sources': 'vmu.c', 'deps': kos_calls_dep},
  'scenarios': {'sources': 'scenarios.c', 'deps': [run_dep, inih_dep]},
  'script': {'sources': ['script.c', input_script_sources]},
}
foreach container : ['pvr', 'pvm', 'dt', 'dtex', 'kmg', 'raw', 'pvp', 'dpal']
  fuzzers += {container: {'sources': 'texture.c', 'deps': txfile_dep,
                          'args': '-DCONTAINER=TXFILE_' + container.to_upper()}}
endforeach

fuzz_lib = static_library('fuzz', 'fuzz.c', dependencies: support_dep)
fuzz_targets = []
foreach name, fuzzer : fuzzers
  fuzz_targets += build_target('fuzz_' + name, fuzzer['sources'],
                               target_type: fuzzing ? 'executable' : 'static_library',
                               c_args: [fuzz_args, fuzzer.get('args', [])],
                               include_directories: include_directories('../../tools/pvrsim'),
                               link_args: fuzzing ? '-fsanitize=fuzzer' : [],
                               link_with: fuzz_lib,
                               dependencies: [support_dep, fuzzer.get('deps', [])])
endforeach
alias_target('fuzzers', fuzz_targets)
