/*
 * RULE(identifier, name, topic, blame, severities, summary, when it is reported, what a console
 * does, how to fix it). After a change, regenerate the manual:
 *
 *     sed -i '/^## Rules$/,$d' docs/checks.md && pvrsim explain --markdown >> docs/checks.md
 */
/* clang-format off */
RULE(VRAM_EXHAUSTED, "vram-exhausted", MEMORY, PROGRAM, WARNING | ERROR,
     "an allocation is larger than all free video memory",
     "A warning when `pvr_mem_malloc()` fails for want of space, unless the program called `pvrsim_next_alloc_may_fail()`. An error when the NULL then reaches an upload, a drawn texture or a render target.",
     "NULL becomes offset 0, where the vertex buffers are, so an upload destroys them and a polygon shows them.",
     "Check the result. Use VQ or paletted textures, shrink `vertex_buf_size`, or free textures that are not on screen.")
RULE(VRAM_FRAGMENTED, "vram-fragmented", MEMORY, PROGRAM, WARNING,
     "there is enough free memory, but no hole is large enough",
     "`pvr_mem_malloc()` fails although the free bytes add up to the request.",
     "The call returns NULL. `pvr_mem_available()` gives the sum of the holes, so asking it first is no guard.",
     "Allocate what lives longest first, keep pools of one size, or call `pvr_mem_reset()` between levels.")
RULE(VRAM_LEAK, "vram-leak", MEMORY, PROGRAM, NOTE | WARNING,
     "blocks are allocated and never freed",
     "A warning when the memory that one line holds has reached a new peak in 16 different frames, and at least 8 of its blocks have not been drawn since the fourth last of those. Blocks that were never drawn count only if it is still growing when the run ends. A note for blocks still allocated at `pvr_shutdown()`.",
     "Allocations fail sooner or later.",
     "Free each texture once the last scene that draws it has rendered.")
RULE(BAD_FREE, "bad-free", MEMORY, PROGRAM, ERROR,
     "a pointer that is not a live block is freed",
     "`pvr_mem_free()` gets a pointer into the middle of a block, one that is already free or one from before a reset; or the heap is used before `pvr_init()`.",
     "The allocator's records are damaged without a word, and some later call fails.",
     "Free exactly what `pvr_mem_malloc()` returned, once.")
RULE(SAMPLE_INVALID_MEMORY, "sample-invalid-memory", MEMORY, PROGRAM, NOTE | WARNING | ERROR,
     "a polygon shows memory that is freed, another block's, or never written",
     "An error when a render fetches texels from freed memory, from past the end of their block or from under the tile accelerator's lists, or through a header whose block has since been replaced. A warning when nothing has written them since the block was allocated; only a note if the program seems to count on the zeros that `pvr_init()` left. Texels that no pixel fetches do not count. The warning needs the store hooks.",
     "Whatever the memory holds is drawn. A freed texture looks right until its space is used again.",
     "Keep the block while it is drawn, make it as large as the header says, and compile headers again when a texture moves.")
RULE(TEXTURE_IN_FLIGHT, "texture-in-flight", MEMORY, PROGRAM, WARNING | ERROR,
     "a texture changes or is freed while a scene still needs it",
     "An error when texels change, or their memory is allocated again, between a polygon and the end of its scene. A warning when they change after `pvr_scene_finish()` but before the program has waited for the render, or when the block is only freed. Writing the same values is fine, and so is a first upload that follows the polygon.",
     "Nothing is drawn until the whole scene has been sent, so earlier polygons get the new texels, or a mixture if the render is under way.",
     "Call `pvr_wait_ready()` and then `pvr_wait_render_done()` before the change, or alternate between two textures.")

RULE(UPLOAD_OVERRUN, "upload-overrun", UPLOADS, PROGRAM, ERROR,
     "a write leaves its block, or goes to memory that the program does not own",
     "An upload or a store runs past the end of its block, or lands in a freed block, in a part of the heap that is in no block, or in the buffers that `pvr_init()` reserved.",
     "The neighbouring texture is damaged, and so are the allocator's records, which lie between blocks.",
     "Allocate as many bytes as are written. Look for 4 bytes a texel in place of 2, a forgotten VQ codebook or the wrong depth flag.")
RULE(UPLOAD_TRUNCATED, "upload-truncated", UPLOADS, PROGRAM, ERROR,
     "a transfer's size is not a multiple of 32",
     "The byte count of a store-queue copy, a DMA transfer or `pvr_prim()` is not a multiple of 32, as is usual for mip chains and VQ data.",
     "Store queues drop the last partial block. DMA copies nothing.",
     "Round the source buffer, the allocation and the count up to 32.")
RULE(MISALIGNED_TRANSFER, "misaligned-transfer", UPLOADS, PROGRAM, ERROR,
     "a transfer's source or destination is not aligned",
     "A store-queue or DMA destination is not a multiple of 32, a DMA source of 32, a store-queue source of 4, or the data of `pvr_prim()` of 8.",
     "Store queues round the destination down, DMA and `pvr_prim()` refuse, and a misaligned load stops the CPU.",
     "Use `aligned_alloc(32, size)` or `alignas(32)`, and widen partial updates to whole 32-byte blocks.")
RULE(NARROW_VRAM_ACCESS, "narrow-vram-access", UPLOADS, PROGRAM, NOTE | WARNING | ERROR,
     "video memory is written a byte at a time",
     "An error for a byte store, or for a `memcpy()`, `memmove()`, `fread()` or `read()` whose alignment or length makes newlib store bytes. A warning for a 64-bit store, for a copy that is aligned only to 2, for `memset()`, which always ends in byte stores, and for a loop that fills 12 or more bytes with one value, which the console's compiler makes a `memset()`. A note if the last bytes of a `memset()` already hold the value. Needs the store hooks.",
     "Only 16- and 32-bit stores are reliable. A byte store may be lost or may damage its neighbour; pvrsim just stores the byte.",
     "Build the image in main memory and upload it, or write whole 16-bit words through a `volatile` pointer. Fill with `pvr_sq_set32()`.")
RULE(DMA_IN_FLIGHT, "dma-in-flight", UPLOADS, PROGRAM, ERROR,
     "a DMA transfer is disturbed before it ends",
     "While a transfer that does not block is running, its source changes, its destination is freed or rendered, or another transfer starts.",
     "The texture is torn, or the second transfer is refused. `pvr_txr_load_kimg()` has its `PVR_TXRLOAD_NONBLOCK` flag backwards, so plain `PVR_TXRLOAD_DMA` returns early.",
     "Make the transfer block, or wait for its callback or for `pvr_dma_ready()`.")
RULE(QUEUE_NOT_LOCKED, "queue-not-locked", UPLOADS, PROGRAM, WARNING,
     "a store queue is flushed with no lock held",
     "`sq_flush()` runs outside `sq_lock()` and outside an open list.",
     "The block may go wherever the queues were last aimed.",
     "Put `sq_lock(destination)` and `sq_unlock()` around the stores.")

RULE(BAD_TEXTURE_SIZE, "bad-texture-size", TEXTURES, PROGRAM, ERROR,
     "a side is not a power of two from 8 to 1024",
     "A polygon context or `pvr_txr_load_ex()` is given such a side.",
     "Compiling the header asserts, except that 1, 2 and 4 silently become 256, 512 and 1024. The loader scatters the image over more memory than it should take.",
     "Pad the image to a legal size and scale the texture coordinates, or use a stride texture.")
RULE(NOT_A_TEXTURE_ADDRESS, "not-a-texture-address", TEXTURES, PROGRAM, ERROR,
     "a texture's address is not one that the chip can read",
     "A drawn texture's base is NULL, in main memory or not a multiple of 8; an upload goes to main memory; or texels were written through the 32-bit window and are sampled at the same offset.",
     "KallistiOS keeps bits 3 to 23 of any pointer, so unrelated video memory is drawn. The two windows order the same memory differently.",
     "Upload to a block from `pvr_mem_malloc()`, and give the header that pointer.")
RULE(TEXTURE_FILE_MISMATCH, "texture-file-mismatch", TEXTURES, PROGRAM, WARNING | ERROR,
     "a file's texture is drawn or uploaded as something that it is not",
     "The bytes are those of a texture file that the program opened. An error when the header has another format, order, VQ flag, mip flag, size or address than the file gives, when the file's own header was uploaded too, or when twiddled data goes through `pvr_txr_load_ex()`. A warning when the header is only smaller.",
     "The picture is scrambled, shifted or miscoloured.",
     "Take the format and size from the file's header, and upload the bytes that follow it.")
RULE(GARBLED_TEXTURE, "garbled-texture", TEXTURES, PROGRAM, WARNING,
     "another reading of a texture's bytes is clearly the picture",
     "Nothing says what layout the bytes have, but undoing one classic mistake turns them into a picture. The finding's `cause` is `rows-as-twiddled`, `twiddled-as-rows`, `twiddle-inverted`, `bytes-swapped`, `nibbles-swapped`, `pixel-format`, `palette-format`, `stride`, `size`, `offset`, `mip-offset` or `mip-order`.",
     "The same garbled picture.",
     "The finding gives the flag or the conversion to change.")
RULE(TWIDDLE_MISMATCH, "twiddle-mismatch", TEXTURES, PROGRAM, ERROR,
     "a texture is sampled in another order than it was uploaded in",
     "The header's order, texel size or shape disagrees with what a loader is known to have written, or data that is flagged as twiddled, and looks it, goes through `pvr_txr_load_ex()`. A raw copy is left to `texture-file-mismatch` and `garbled-texture`.",
     "The colours are right and the texels are shuffled. A format that names no order is twiddled, and `pvr_txr_load_ex()` twiddles whatever its flags say.",
     "Make the header and the upload agree on `PVR_TXRFMT_NONTWIDDLED`, the depth and the size.")
RULE(VQ_MISMATCH, "vq-mismatch", TEXTURES, PROGRAM, ERROR,
     "the VQ flag does not match the data",
     "The header's VQ bit disagrees with what a loader is known to have written, compressed data goes through `pvr_txr_load_ex()`, `PVR_TXRLOAD_VQ_LOAD` is used, or an index picks a codebook entry outside the block.",
     "Indices are read 2,048 bytes after the base whatever is there, which gives noise. KallistiOS cannot compress at run time, and asserts.",
     "Compress beforehand, copy the data with `pvr_txr_load()` and set `PVR_TXRFMT_VQ_ENABLE`. For a short codebook, move the base back by the bytes it lacks.")
RULE(MIPMAP_LAYOUT, "mipmap-layout", TEXTURES, PROGRAM, NOTE | WARNING | ERROR,
     "mipmapping is on, but the memory does not hold a mip chain",
     "An error when a fetched level was never uploaded or lies outside the block, when a lone image lies where the chain should be, or when the texture is not twiddled. A warning when it is not square. A note for a trilinear filter without mipmaps.",
     "The smallest level comes first and the full image last. Storage is square at the header's width, and a texture that is not twiddled has one level.",
     "Build the chain with `pvrsim encode --mipmap` or pvrtex, or turn mipmapping off.")
RULE(TRILINEAR_PASS_MISSING, "trilinear-pass-missing", TEXTURES, PROGRAM, WARNING,
     "a texture is drawn with one trilinear pass and not the other",
     "A scene draws a mipmapped texture with `PVR_FILTER_TRILINEAR1` or `PVR_FILTER_TRILINEAR2`, and never with both.",
     "Each pass draws one level, faded by its share, so the surface darkens in bands with distance.",
     "Use `PVR_FILTER_BILINEAR`, or draw the polygon twice and add the second pass to the first.")
RULE(LARGE_UV, "large-uv", TEXTURES, PROGRAM, WARNING,
     "texture coordinates are so large that the chip loses whole texels",
     "Every corner of a polygon that is drawn lies more than 65,536 texels from the origin, along an axis that is not clamped.",
     "A coordinate keeps 16 or 17 significant bits, so the texture turns to blocks and noise.",
     "Subtract the same whole number from each vertex, and wrap offsets that scroll.")
RULE(STRIDE_CONFLICT, "stride-conflict", TEXTURES, PROGRAM, ERROR,
     "a stride texture is rendered with another stride than it needs",
     "The stride is zero at the render, is not the one that was set when the polygon was sent, or is not the known length of the texture's rows.",
     "There is one stride register, and its last value holds for the whole scene, so other stride textures are sheared.",
     "Call `pvr_txr_set_stride()` with one value for each scene, and pad other textures to a power of two.")
RULE(STRIDE_FLAG_IGNORED, "stride-flag-ignored", TEXTURES, PROGRAM, ERROR,
     "a stride is asked for in a way that has no effect",
     "`PVR_TXRFMT_X32_STRIDE` is set on a twiddled texture, bit 21 stands in for it as it did in KallistiOS 2.2, or the stride is not a multiple of 32 from 32 to 992.",
     "The flag is ignored, or KallistiOS asserts.",
     "Use `PVR_TXRFMT_NONTWIDDLED | PVR_TXRFMT_X32_STRIDE`, with powers of two in the header.")
RULE(EDGE_BLEED, "edge-bleed", TEXTURES, PROGRAM, NOTE | WARNING,
     "filtering reaches past the edge of an image",
     "A warning when the filter mixes in texels beside the image that were never written or lie outside its block. A note when it wraps to a different opposite edge although all coordinates lie from 0 to 1, or mixes in padding of zeros.",
     "Dark fringes or seams appear. Textures repeat by default, and clamping acts at the edge of the texture, not of the image inside it.",
     "Set `txr.uv_clamp`, repeat the border in the padding, or move the coordinates in by half a texel.")
RULE(ALPHA_IGNORED, "alpha-ignored", TEXTURES, PROGRAM, NOTE | WARNING,
     "transparent texels or colours are drawn solid",
     "Alpha below full is drawn in the opaque list, or is switched off in a header that blends by it. Only a note if every fetched texel has alpha 0, since such data probably has no alpha. Not reported for vertex alpha 0, nor if the scene reads destination alpha.",
     "Sprites get solid boxes around them. Note that `txr.alpha = true` turns texture alpha off.",
     "Use the punch-through list for cut-outs and the translucent list for blending. Where solid is meant, set `txr.alpha = PVR_TXRALPHA_DISABLE` in the opaque list.")
RULE(PUNCH_THROUGH_SURPRISE, "punch-through-surprise", TEXTURES, PROGRAM, NOTE | WARNING,
     "the punch-through list does not do what the header suggests",
     "A warning when partial alpha is drawn there and the threshold was never set. A note for a depth test other than greater or greater-or-equal.",
     "KallistiOS leaves the threshold as it finds it, normally 255, so only full alpha is drawn. The nearer polygon always wins in this list.",
     "Set the threshold with `PVR_SET(0x11C, value)`, and use the translucent list for fades.")
RULE(PALETTE_IN_FLIGHT, "palette-in-flight", TEXTURES, PROGRAM, WARNING | ERROR,
     "a palette entry changes while a scene still needs it",
     "An error when an entry that a polygon reads, or the palette format, changes between that polygon and the end of its scene. A warning after `pvr_scene_finish()`, until the program has waited for the render.",
     "A scene has one palette, so earlier polygons get the later colours. A change during the render splits the picture.",
     "Give each palette of a scene its own bank, and change entries after `pvr_wait_ready()` and `pvr_wait_render_done()`.")
RULE(PALETTE_UNSET, "palette-unset", TEXTURES, PROGRAM, WARNING | ERROR,
     "a palette entry or the palette format was never set",
     "A warning when a fetched texel picks an entry never written, when the format was never set, or when an entry has more than 16 bits under a 16-bit format. An error for an index above 1023.",
     "KallistiOS sets neither entries nor format, so they hold what the last program left. A bad index writes outside the table.",
     "Call `pvr_set_pal_format()` once, then fill entries from bank x 16, or bank x 256 at 8 bits.")
RULE(PALETTE_BANK_CLOBBERED, "palette-bank-clobbered", TEXTURES, PROGRAM, WARNING | ERROR,
     "a palette bank is out of range, or changed by a layout flag",
     "An error when the bank number spills into the pixel format. A warning when `PVR_TXRFMT_NONTWIDDLED` or the stride flag seems to have moved a paletted texture to a bank that was never written.",
     "Paletted textures are always twiddled, and the bits of those two flags are part of the bank number.",
     "Twiddle the indices and drop the flag. There are 64 banks at 4 bits and 4 banks at 8.")
RULE(LINEAR_BUMP_FILTERED, "linear-bump-filtered", TEXTURES, PROGRAM, ERROR,
     "a bump map that is not twiddled is filtered",
     "A bump texture is drawn with `PVR_TXRFMT_NONTWIDDLED` and bilinear filtering.",
     "The render stops after a few such polygons, counted across frames.",
     "Twiddle the bump map, or use `PVR_FILTER_NEAREST`.")

RULE(RTT_TARGET_TOO_SMALL, "rtt-target-too-small", TARGETS, PROGRAM, ERROR,
     "a scene does not fit its target texture",
     "The rows that a scene renders leave the target's block, or KallistiOS refuses the target: NULL, an empty size, or a stride below the width or not a multiple of 4.",
     "The next block is overwritten, or no scene begins. `pvr_scene_begin_txr()` renders at the screen's size whatever it is given.",
     "Use `pvr_scene_begin_rtt()`, check its result, and allocate stride x height x 2 bytes.")
RULE(RTT_FORMAT_MISMATCH, "rtt-format-mismatch", TARGETS, PROGRAM, WARNING | ERROR,
     "a rendered texture is read in another format than it was written in",
     "An error when rendering to a texture in a 24- or 32-bit video mode. A warning when the result is sampled as twiddled, with another row length or in another pixel format.",
     "The output is row by row in the frame buffer's format, and KallistiOS always spaces rows for 16 bits a pixel.",
     "Use a 16-bit mode, and sample with `PVR_TXRFMT_RGB565 | PVR_TXRFMT_NONTWIDDLED` at the target's stride.")
RULE(RTT_NOT_PRESERVED, "rtt-not-preserved", TARGETS, PROGRAM, NOTE,
     "a second render to a texture erases the first",
     "Within one frame a target is rendered twice, nothing samples it in between, and the second scene leaves background showing.",
     "Every scene starts from the background colour, not from what the target holds.",
     "Alternate between two targets, and draw the old one into the new one first.")
RULE(READ_IN_FLIGHT, "read-in-flight", TARGETS, PROGRAM, WARNING,
     "the CPU reads a target whose render may not be over",
     "A load, a library call such as `memcpy()` or an upload reads a render target between `pvr_scene_finish()` and the wait for that render. All but uploads need the store hooks.",
     "The old texels come back, or a mixture.",
     "Call `pvr_wait_ready()` and then `pvr_wait_render_done()` first.")
RULE(SAMPLES_OWN_TARGET, "samples-own-target", TARGETS, PROGRAM, WARNING,
     "a scene samples the memory that it renders to",
     "A texture overlaps the rows that the same render writes.",
     "The picture may depend on the order of the tiles and on the texture cache, so it may differ from pvrsim's.",
     "Alternate between two targets.")

RULE(VERTEX_BUFFER_OVERFLOW, "vertex-buffer-overflow", GEOMETRY, PROGRAM, NOTE | ERROR,
     "a scene does not fit the vertex buffer",
     "An error when the stored geometry and the 60 bytes of the background pass `vertex_buf_size`, or a buffered list outgrows half of its `pvr_set_vertbuf()` buffer. A note above 90%.",
     "`pvr_prim()` still succeeds, the rest of the scene is lost, and the render may never finish.",
     "Raise `vertex_buf_size`, send longer strips, or cull before sending.")
RULE(OBJECT_LIST_OVERFLOW, "object-list-overflow", GEOMETRY, PROGRAM, ERROR,
     "the tiles' polygon lists do not fit their memory",
     "The lists need more blocks than the bins and `opb_overflow_count` provide.",
     "Lists overwrite each other, so geometry vanishes from single 32x32 tiles, or the render never ends.",
     "Raise `opb_overflow_count`, which old initialisers leave at 0, or the list's entry in `opb_sizes`.")
RULE(LIST_NOT_ENABLED, "list-not-enabled", GEOMETRY, PROGRAM, ERROR,
     "a list with no bins is used",
     "A list whose entry in `opb_sizes` is `PVR_BINSIZE_0` is begun. `pvr_init_defaults()` enables only the opaque and translucent lists.",
     "Its bins overwrite another list's, and KallistiOS may never start the render.",
     "Call `pvr_init()` with a bin size for that list.")
RULE(LIST_MISMATCH, "list-mismatch", GEOMETRY, PROGRAM, WARNING | ERROR,
     "a header was compiled for another list than the open one",
     "An error for the first header after `pvr_list_begin()`, a warning for later ones.",
     "The first header picks the list, so the one that was begun never ends and the chip hangs. Later headers join the open list.",
     "Compile a header for each list that uses it.")
RULE(LIST_REOPENED, "list-reopened", GEOMETRY, PROGRAM, ERROR,
     "a list is begun twice in one scene",
     "A list that the scene has closed is begun again. Beginning another list closes the open one.",
     "KallistiOS refuses, and the polygons are lost. Without its checks, the chip discards the first part.",
     "Group draws by list, or buffer them with `pvr_set_vertbuf()` and `pvr_list_prim()`.")
RULE(LIST_NOT_FINISHED, "list-not-finished", GEOMETRY, PROGRAM, ERROR,
     "a render reads a list that was not sent or not ended",
     "An enabled list has had no end-of-list packet when the render starts, and no other finding explains why.",
     "KallistiOS waits for the list for ever. A render started by hand walks stale memory.",
     "End every enabled list in every scene, as `pvr_scene_finish()` does.")
RULE(WAIT_INSIDE_SCENE, "wait-inside-scene", GEOMETRY, PROGRAM, WARNING,
     "a wait can only time out",
     "`pvr_wait_ready()` is called while the open scene holds the tile accelerator.",
     "It returns -1 after 100 ms, which holds the program to 10 frames a second.",
     "Wait before `pvr_scene_begin()`, or after `pvr_scene_finish()`.")
RULE(UNTERMINATED_STRIP, "unterminated-strip", GEOMETRY, PROGRAM, WARNING | ERROR,
     "a strip has no last vertex, or fewer than three",
     "An error when a header or the end of a list arrives before `PVR_CMD_VERTEX_EOL`, or a strip ends after one or two vertices. A warning for a clip rectangle inside a strip.",
     "The header or the end of the list is ignored, so the strip swallows what follows or the list never completes. A short strip is dropped.",
     "Flag the last vertex of every strip, also on paths that clip or skip vertices.")
RULE(MALFORMED_STREAM, "malformed-stream", GEOMETRY, PROGRAM, WARNING | ERROR,
     "the tile accelerator is sent something that it cannot parse",
     "An error for data outside a list, a vertex before any header, an undefined command, a vertex of the wrong size or kind, a stray end of list, or a sprite in a modifier list. A warning for a modifier volume that is not closed properly.",
     "Once out of step the chip reads coordinates as commands. Some of those stop it, and then the CPU hangs.",
     "Send a header first, then the vertex structure that goes with it.")
RULE(BAD_VERTEX, "bad-vertex", GEOMETRY, PROGRAM, WARNING | ERROR,
     "a vertex is not finite, or lies behind the viewer or the background",
     "An error for NaN or infinity in a position or a texture coordinate in use. A warning when z, which is 1/w, is not positive, or when everything under a header lies behind the background.",
     "Nothing clips at the near plane, so such polygons vanish or smear across the screen.",
     "Clip before dividing by w, and give 2D work a z above the background's 0.0001, such as 1.")
RULE(TILE_CLIP_HAZARD, "tile-clip-hazard", GEOMETRY, PROGRAM, NOTE | WARNING,
     "user clipping may use the wrong rectangle",
     "A warning when a header turns user clipping on in a scene that has sent no rectangle, when a rectangle comes straight after a clipped polygon, or when the clip mode changes straight after a large one. A note when the list ends straight after a large one.",
     "The rectangle is left over from an earlier scene, or is the first tile alone. A large polygon may be clipped by the rectangle or the mode that follows it.",
     "Send a rectangle in every scene, and a polygon that is never drawn ahead of each change.")
RULE(SHADOW_MISMATCH, "shadow-mismatch", GEOMETRY, PROGRAM, ERROR,
     "a header's modifier mode disagrees with the cheap-shadow setting",
     "A polygon with one set of parameters reacts to volumes while cheap shadows are off, or one with two sets is drawn while they are on or without reacting to volumes.",
     "The chip reads colours as coordinates, and draws garbage or nothing.",
     "Call `pvr_set_shadow_scale(true, scale)` for cheap shadows. Leave it off for `pvr_poly_mod_compile()` headers.")
RULE(FACE_COLOR_UNSET, "face-color-unset", GEOMETRY, PROGRAM, WARNING,
     "intensity colour uses a face colour that the scene never sent",
     "A header with `PVR_CLRFMT_INTENSITY_PREV` comes before any header that carries a face colour.",
     "The colour is left over from an earlier scene or program.",
     "Send a `PVR_CLRFMT_INTENSITY` header first.")
RULE(NOTHING_VISIBLE, "nothing-visible", GEOMETRY, PROGRAM, NOTE,
     "a line of the program never draws a pixel",
     "At the end of the run, everything sent under the headers of one line, for one chain of callers, was culled, lost a depth tie, or was blended with a vertex alpha of 0.",
     "Contexts cull counter-clockwise polygons and reject equal depth by default, and multiply by vertex alpha outside the opaque list.",
     "Reverse the winding or set `PVR_CULLING_NONE`, raise z, or give the colour an alpha.")

RULE(SETTING_IN_FLIGHT, "setting-in-flight", REGISTERS, PROGRAM, WARNING,
     "a setting changes while a render that reads it may be running",
     "The stride, the fog, the colour clamp, the punch-through threshold, the shadow scale, dithering or another register that a finished scene uses changes before the program has waited for its render.",
     "The picture changes part of the way down.",
     "Call `pvr_wait_ready()` and then `pvr_wait_render_done()` before the change.")
RULE(MODE_AFTER_INIT, "mode-after-init", REGISTERS, PROGRAM, ERROR,
     "the video mode no longer fits the buffers that pvr_init laid out",
     "A scene renders after `vid_set_mode()` has made the picture taller, deeper or of another width than it was at `pvr_init()`.",
     "The render overwrites the first textures, shears the picture, or leaves part of the screen undrawn.",
     "Call `pvr_shutdown()` before `vid_set_mode()`, and `pvr_init()` after it.")
RULE(BAD_REGISTER, "bad-register", REGISTERS, PROGRAM, NOTE | ERROR,
     "a register offset is outside the chip",
     "`PVR_SET()` or `PVR_GET()` gets an offset that is not a multiple of 4 below 0x2000. Only a note if it is the address of a register, as GLdc passes.",
     "The access goes to some other address, or stops the CPU.",
     "Pass the offset from 0x005F8000, not the address.")
RULE(BAD_TILE_GRID, "bad-tile-grid", REGISTERS, PROGRAM, ERROR,
     "the tile grid is too large for the tile accelerator",
     "The grid is 64 tiles wide, 16 or more high, or more than 608 in all. Every video mode of over 480 lines is too high.",
     "Lists are left without ends, or the last tiles lose their geometry.",
     "Use a smaller video mode, or turn anti-aliasing off.")
RULE(BAD_REGION_ARRAY, "bad-region-array", REGISTERS, PROGRAM, WARNING | ERROR,
     "a hand-built region array is unsafe",
     "An error when it has no last entry, or an empty entry that keeps depth follows one that was written out. A warning when it does not start with an empty entry.",
     "Tiles get each other's pictures, or the render hangs.",
     "Start with an entry whose lists are all empty, and set bit 31 in the last.")
RULE(BAD_OBJECT_LIST, "bad-object-list", REGISTERS, PROGRAM, ERROR,
     "a hand-built object list does not end, or points outside video memory",
     "A render follows such a list, or its parameters lie past 8 MB.",
     "The render never ends, or draws nothing.",
     "End each list with 0xF0000000, and check `PARAM_BASE` and the links.")
RULE(SPAN_SORT_HANG, "span-sort-hang", REGISTERS, PROGRAM, ERROR,
     "SPAN_SORT_CFG has a value that hangs the chip",
     "A render starts with 0x100 or 0x10001 in the register.",
     "The chip hangs until the power is switched off.",
     "Leave it at 0x101.")
RULE(SORT_CACHE_TOO_SMALL, "sort-cache-too-small", REGISTERS, PROGRAM, ERROR,
     "the translucent sort cache is too small",
     "A render sorts translucent polygons with a cache size below 64 in `ISP_FEED_CFG`.",
     "They are blended in the wrong order.",
     "Leave the register as `pvr_init()` sets it.")
RULE(SCALER_CHANGED, "scaler-changed", REGISTERS, PROGRAM, WARNING,
     "SCALER_CTL changes between renders",
     "The register differs from the last render's, and the core was not reset in between.",
     "The next render may stop after its first tile.",
     "Set the scale before the first scene, or pulse bit 1 of `SOFTRESET` after changing it.")

RULE(BAD_CALL, "bad-call", LIMITS, PROGRAM, ERROR,
     "KallistiOS cannot carry out a call",
     "A call comes before `pvr_init()`, has an argument that KallistiOS asserts on, or is one that KallistiOS declares and does not implement. The message says which.",
     "The program stops at an assertion, or crashes if KallistiOS was built without them. pvrsim skips the call and goes on.",
     "Meet the condition that the message names.")
RULE(DCTEX_CALL_FAILED, "dctex-call-failed", LIMITS, PROGRAM, WARNING,
     "a dctex call failed, and the program went on without its result",
     "A dctex call fails, and by the end of the next frame the program has neither used its result nor asked `dctex_check_errors()`. The message names the call and the reason.",
     "The same: the texture is missing or keeps its old image, and nothing says why.",
     "Remove the cause that the message names, or test the call's result.")
RULE(HOST_PATH, "host-path", LIMITS, PROGRAM, WARNING,
     "a path exists only on the host",
     "The program names a file outside the console's mounts, such as one relative to the project's folder.",
     "There is no such file, so the call fails. It fails under pvrsim too.",
     "Put the file in the romdisk and open it under `/rd`, or use `/cd` or `/pc`.")
RULE(HOST_LAYOUT, "host-layout", LIMITS, MODEL, ERROR,
     "a file is read into a type that has another layout on a console",
     "Bytes of a file land in a pointer, `long` or `size_t`, which have 64 bits on this host, or in padding that only this host puts in a struct. The type must show in a variable, or in a pointer to the place. Files that the program wrote itself are left out.",
     "Those have 32 bits, and no member is aligned to more, so a file that is right for the console is misread here.",
     "On x86-64, build with `-m32`, which gives the console's sizes: `pvrsim cc -m32`, or `PVRSIM_CFLAGS=-m32 pvrsim make`. Or use types of exact width, such as `uint32_t`, in whatever is read from a file.")
RULE(CONSOLE_DIFFERS, "console-differs", LIMITS, PROGRAM, WARNING,
     "something works here, and fails on a console",
     "The program uses more than a console's main memory, makes a misaligned access, or meets a defect of KallistiOS or of a library. The message says which.",
     "The call or access fails, or gives a wrong result. pvrsim lets the program go on.",
     "Avoid what the message names.")
RULE(LOADER_TRAP, "loader-trap", LIMITS, KOS, WARNING,
     "an upload meets a defect in KallistiOS",
     "`PVR_TXRLOAD_INVERT_Y` is used at 4 or 8 bits, or one store-queue copy moves more than 1 MiB from a source aligned to 8.",
     "The flip leaves the two rows of each pair in their old order. The long copy may read the wrong memory after its first MiB; pvrsim copies it correctly.",
     "Flip the image or its coordinates yourself, and upload at most 1 MiB in a call.")
RULE(SLOW_PATH, "slow-path", LIMITS, PROGRAM, NOTE,
     "the program works in a way that was measured to be slow",
     "A scene draws 200,000 pixels through an ARGB8888 palette, from a filtered texture that is YUV or not twiddled, or from one shrunk to a quarter without mipmaps; or has the chip sort 32 translucent layers in a tile and 4,000 in all; or 60 frames in a row wait for their own render.",
     "Those pixels take at least twice as long, sorting grows faster than the layers do, and the CPU is idle while it waits.",
     "The finding names the change. It matters only if the frame rate is too low.")
RULE(NOT_SUPPORTED, "not-supported", LIMITS, MODEL, ERROR,
     "the program uses something that pvrsim does not model",
     "It builds a scene beyond the model's limits. The rest of that scene is neither drawn nor checked, so the run does not pass.",
     "The result may differ from pvrsim's.",
     "Test that part on a console.")
RULE(INEXACT_RESULT, "inexact-result", LIMITS, MODEL, NOTE | WARNING,
     "pvrsim cannot promise the console's pixels for this input",
     "A note for coordinates so large or small that the chip's arithmetic is not known. A warning for a reserved texture format, pack mode or scale.",
     "The picture may differ from pvrsim's.",
     "Clip geometry to a sensible range, and keep to documented modes.")
RULE(CHECK_INCOMPLETE, "check-incomplete", LIMITS, PVRSIM, NOTE | WARNING | ERROR,
     "pvrsim could not check or report everything",
     "An error when the host runs out of memory or a scene passes one of the checks' limits, so that a run never passes half checked. Also when a rule has had 256 different findings of one severity, after which it shows no more of them; then it has that severity.",
     "Nothing: this is no fault of the program.",
     "Deal with the findings that were shown, and run again. To pass a run that is checked only in part, allow this rule.")
/* clang-format on */
