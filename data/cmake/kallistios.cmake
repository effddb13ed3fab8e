# The functions that KallistiOS gives CMake projects, for pvrsim.toolchain.cmake.

cmake_policy(VERSION 3.19)

# kos_bin2o(INPUT SYMBOL [OUTPUT]): an object that holds a file. The default is SYMBOL.o.
function(kos_bin2o input symbol)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.o")
  if(ARGC GREATER 2)
    set(output "${ARGV2}")
  endif()
  add_custom_command(
    OUTPUT "${output}"
    DEPENDS "${input}"
    COMMAND "${KOS_BASE}/bin/bin2o" "${input}" ${symbol} "${output}"
    VERBATIM)
endfunction()

# kos_add_binary(TARGET INPUT SYMBOL): links a file into a target.
function(kos_add_binary target input symbol)
  get_filename_component(input "${input}" ABSOLUTE)
  kos_bin2o("${input}" ${symbol})
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.o")
endfunction()

# kos_add_romdisk(TARGET FOLDER [NAME]): links a folder into a target, as its /rd.
function(kos_add_romdisk target folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${target}-romdisk")
  add_custom_target(
    ${target}-romdisk
    BYPRODUCTS "${stem}.img"
    COMMAND "${PVRSIM}" make --genromfs -f "${stem}.img" -d "${folder}"
    VERBATIM)
  add_custom_command(
    OUTPUT "${stem}.o"
    DEPENDS "${stem}.img"
    COMMAND "${KOS_BASE}/bin/bin2o" "${stem}.img" romdisk_data "${stem}.o" romdisk_size
    VERBATIM)
  add_dependencies(${target} ${target}-romdisk)
  target_sources(${target} PRIVATE "${stem}.o")
endfunction()

# kos_run_target(TARGET [NAME]): a target, by default `run`, that runs a program under pvrsim.
function(kos_run_target target)
  set(name run)
  if(ARGC GREATER 1)
    set(name "${ARGV1}")
  endif()
  add_custom_target(${name} COMMAND "${PVRSIM}" run "$<TARGET_FILE:${target}>" USES_TERMINAL VERBATIM)
  add_dependencies(${name} ${target})
endfunction()
