txfile_dep = declare_dependency(include_directories: internal_include)
