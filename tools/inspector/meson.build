inspector_dep = declare_dependency()
