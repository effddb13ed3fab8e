# The libraries that `pvrsim cc -m32` links, from a second build of this project inside this one.
assert(host_machine.cpu_family() == 'x86_64', '-Dm32=true is only for x86-64')

m32_cross_file = configure_file(
  input: 'x86.ini.in',
  output: 'x86.ini',
  configuration: {'COMPILER': '[\'' + '\', \''.join(cc.cmd_array()) + '\']'})

m32_build = meson.current_build_dir() / 'build'
if not import('fs').exists(m32_build / 'build.ninja')
  m32_setup = run_command('meson', 'setup', m32_build, meson.project_source_root(),
                          '--cross-file', m32_cross_file, '--prefix=/', '--libdir=lib',
                          '-Dtests=false', '-Doptimization=' + get_option('optimization'),
                          '-Dwerror=@0@'.format(get_option('werror')), check: false)
  assert(m32_setup.returncode() == 0,
         '-Dm32=true needs a compiler and libraries for 32 bits, which docs/install.md lists:\n' +
         m32_setup.stdout())
endif

m32_stage = find_program('stage')
m32_runtime = custom_target('m32-runtime',
                            output: 'lib',
                            command: [m32_stage, m32_build, meson.current_build_dir()],
                            build_always_stale: true,
                            build_by_default: true)
meson.add_install_script(m32_stage, m32_build,
                         get_option('prefix') / get_option('libdir') / 'pvrsim' / 'm32')
