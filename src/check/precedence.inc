/* Which finding silences which. One mistake looks wrong in many ways, and only its cause is told. */
/* clang-format off */

/*
 * SILENCES(cause, rule, severities): while the cause stands, the rule reports nothing at these
 * severities. report.h says how long each cause stands.
 */
#ifdef SILENCES
SILENCES(OUT_OF_STEP, MALFORMED_STREAM, ANY)
SILENCES(OUT_OF_STEP, UNTERMINATED_STRIP, ANY)
SILENCES(OUT_OF_STEP, LIST_MISMATCH, ANY)
SILENCES(OUT_OF_STEP, LIST_REOPENED, ANY)
SILENCES(OUT_OF_STEP, LIST_NOT_ENABLED, ANY)
SILENCES(OUT_OF_STEP, LIST_NOT_FINISHED, ANY)
SILENCES(OUT_OF_STEP, TILE_CLIP_HAZARD, ANY)
SILENCES(OUT_OF_STEP, FACE_COLOR_UNSET, ANY)
SILENCES(OUT_OF_STEP, NOT_SUPPORTED, ANY)
SILENCES(OUT_OF_STEP, BAD_VERTEX, ANY)
SILENCES(OUT_OF_STEP, ALPHA_IGNORED, ANY)
SILENCES(OUT_OF_STEP, PUNCH_THROUGH_SURPRISE, ANY)
SILENCES(OUT_OF_STEP, STRIDE_FLAG_IGNORED, ANY)
SILENCES(OUT_OF_STEP, MIPMAP_LAYOUT, ANY)
SILENCES(OUT_OF_STEP, TRILINEAR_PASS_MISSING, ANY)
SILENCES(LIST_REFUSED, MALFORMED_STREAM, ERROR)
SILENCES(LIST_REFUSED, LIST_MISMATCH, ANY)
SILENCES(LIST_WITHOUT_BINS, LIST_NOT_FINISHED, ANY)
SILENCES(BANK_REFUSED, PALETTE_BANK_CLOBBERED, ERROR)
SILENCES(RESERVED_FORMAT, INEXACT_RESULT, WARNING)
SILENCES(STRIDE_REFUSED, STRIDE_CONFLICT, ANY)
SILENCES(MODE_TOO_TALL, BAD_TILE_GRID, ANY)
SILENCES(MODE_TOO_TALL, BAD_OBJECT_LIST, ANY)
SILENCES(MODE_TOO_TALL, OBJECT_LIST_OVERFLOW, ANY)
#undef SILENCES
#endif

/*
 * SAMPLE_RULE(concern, function): each texture that a render read is judged by these in turn. A
 * mistake silences all that follow, except that one in the PALETTE leaves the TEXELS to be judged.
 */
#ifdef SAMPLE_RULE
SAMPLE_RULE(TEXELS, bounds_judge_header)
SAMPLE_RULE(TEXELS, bounds_judge_lists)
SAMPLE_RULE(TEXELS, changes_judge_dma)
SAMPLE_RULE(PALETTE, changes_judge_palette)
SAMPLE_RULE(TEXELS, changes_judge_texture)
SAMPLE_RULE(TEXELS, bounds_judge_freed_since)
SAMPLE_RULE(TEXELS, bounds_judge_stale)
SAMPLE_RULE(TEXELS, order_judge_stride)
SAMPLE_RULE(TEXELS, order_judge_writer)
SAMPLE_RULE(TEXELS, files_judge_sample)
SAMPLE_RULE(TEXELS, bounds_judge_texels)
SAMPLE_RULE(LOOKS, color_judge_palette)
SAMPLE_RULE(LOOKS, contents_judge)
SAMPLE_RULE(LOOKS, bounds_judge_fringe)
SAMPLE_RULE(LOOKS, color_judge_texel_alpha)
SAMPLE_RULE(LOOKS, edges_judge_wrapping)
SAMPLE_RULE(LOOKS, edges_judge_padding)
#undef SAMPLE_RULE
#endif
/* clang-format on */
