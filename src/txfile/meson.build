txfile_console_sources = files()
txfile_dep = declare_dependency(include_directories: internal_include, dependencies: texel_dep)
