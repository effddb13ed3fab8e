# The demo subcommands add to command_sources and command_deps.
