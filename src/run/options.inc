/*
 * The one list of run options. A row makes a member of struct run_options, an option of the command
 * line with its help, a key of the scenario file and, with RUN_VARIABLE, a variable such as
 * PVRSIM_HEAP_LIMIT that carries it to the program's side.
 *
 * OPTION(kind, member, name, value, tags, help[, .low, .high])
 */
HEADING("Running")
OPTION(FLAG, headless, "headless", NULL, 0,
       "no window and no frame pacing; implied with no display")
OPTION(NUMBER, frames, "frames", "N", RUN_VARIABLE,
       "end the run at frame N, and fail if it ends sooner", .low = 1, .high = UINT32_MAX)
OPTION(NUMBER, max_frames, "max-frames", "N", RUN_VARIABLE,
       "end the run at frame N, if it gets that far", .low = 1, .high = UINT32_MAX)
OPTION(REAL, timeout, "timeout", "SECONDS", 0,
       "how long a headless run may go without a frame (10; 0 for ever)", .high = 1e9)
OPTION(FLAG, watch, "watch", NULL, RUN_LIVE | RUN_BY_HAND,
       "start again when the program or a mounted file changes")
OPTION(NUMBER, threads, "threads", "N", RUN_VARIABLE | RUN_INHERITED,
       "render threads; the picture does not depend on it", .low = 1, .high = 64)
OPTION(CHOICE, render, "render", "early|late", RUN_LIVE | RUN_VARIABLE,
       "late renders a scene only when a wait forces it")
OPTION(CHOICE, cable, "cable", "vga|rgb|composite", RUN_LIVE | RUN_VARIABLE,
       "what the console is plugged into (vga)")
OPTION(PATH, romdisk, "romdisk", "DIR", RUN_LIVE | RUN_VARIABLE | RUN_MOUNT, "what /rd/ means")
OPTION(PATH, cd, "cd", "DIR", RUN_LIVE | RUN_VARIABLE | RUN_MOUNT, "what /cd/ means")
OPTION(PATH, pc, "pc", "DIR", RUN_LIVE | RUN_VARIABLE | RUN_MOUNT, "what /pc/ means")
OPTION(PATH, vmu, "vmu", "DIR", RUN_LIVE | RUN_VARIABLE | RUN_MOUNT,
       "keep the files of the memory card, /vmu/a1/, there")
OPTION(PATH, input, "input", "FILE", RUN_LIVE, "play events, one a line, such as `30 press a`")
OPTION(PATH, record_input, "record-input", "FILE", RUN_LIVE | RUN_OUTPUT,
       "write the run's events in that form")

HEADING("Checking")
OPTION(FLAG, strict, "strict", NULL, RUN_VARIABLE, "fail on warnings too")
OPTION(LIST, allow, "allow", "RULE[:FILE[:LINE]]", RUN_VARIABLE,
       "silence a finding; may be repeated")
OPTION(FLAG, no_check, "no-check", NULL, RUN_VARIABLE, "turn checking off")
OPTION(FLAG, trap, "trap", NULL, RUN_LIVE | RUN_VARIABLE,
       "stop in the debugger at each finding that fails")
OPTION(BYTES, heap_limit, "heap-limit", "SIZE", RUN_LIVE | RUN_VARIABLE,
       "shrink the texture heap, such as 512K or 2M")
OPTION(NUMBER, fail_allocation, "fail-allocation", "N", RUN_LIVE | RUN_VARIABLE,
       "make the Nth pvr_mem_malloc fail", .low = 1, .high = UINT32_MAX)
OPTION(BYTES, vram_budget, "vram-budget", "SIZE", 0, "fail if the texture heap ever holds more")
OPTION(BYTES, vertex_budget, "vertex-budget", "SIZE", 0,
       "fail if a scene needs more of the vertex buffer")
OPTION(REAL, render_budget, "render-budget", "MS", 0,
       "fail if a frame's estimated render time is more", .low = 0.001, .high = 1e6)

HEADING("Golden pictures")
OPTION(PATH, golden, "golden", "DIR", 0, "compare frames with DIR/frame-000030.png")
OPTION(FRAMES, at, "at", "1,30,40-45", 0, "which frames (those that DIR has, and the last)")
OPTION(FLAG, targets, "targets", NULL, 0, "also compare all that those frames render to textures")
OPTION(NUMBER, tolerance, "tolerance", "N", 0,
       "levels of 255 that a channel may differ by (0)", .high = 255)
OPTION(FLAG, update, "update", NULL, 0, "write the golden pictures instead")
OPTION(PATH, out, "out", "DIR", 0, "where mismatch pictures go (" RUN_DEFAULT_OUT ")")

HEADING("Results")
OPTION(PATH, screenshot, "screenshot", "FILE.png", RUN_OUTPUT,
       "the last frame, however the run ended")
OPTION(PATH, capture, "capture", "FILE.pvrcap", RUN_OUTPUT, "record the run")
OPTION(PATH, dump, "dump", "FILE.pvrdmp", RUN_OUTPUT,
       "the last frame's video memory and registers, for another renderer")
OPTION(PATH, report, "report", "FILE.json", RUN_OUTPUT, "results as JSON")
OPTION(PATH, junit, "junit", "FILE.xml", RUN_OUTPUT, "results as JUnit XML")
OPTION(PATH, html, "html", "FILE.html", RUN_OUTPUT, "results as one self-contained page")
