/* Packs a folder as a ROMFS image, with the options of the tool that KOS Makefiles call. */
#ifndef BUILDER_GENROMFS_H
#define BUILDER_GENROMFS_H

/* Returns an exit status. An image that would not change keeps its time stamp. */
int genromfs_main(int argc, char **argv);

#endif
