# From the PNGs in art/ to a program.
#
#     pvrsim make && pvrsim run build-pvrsim/sprites.elf     on this computer
#     make DCTEX=PREFIX/share/pvrsim/dctex                   for a console

TARGET = sprites.elf
OBJS = main.o romdisk.o
KOS_ROMDISK_DIR = romdisk
ART = $(wildcard art/*.png)

all: $(TARGET)

include $(KOS_BASE)/Makefile.rules

# One run writes a .dt for each picture, and the palette that they share.
romdisk/palette.pal: $(ART)
	pvrsim encode $(ART) -o romdisk --format pal8 --shared-palette --pad

romdisk.img: romdisk/palette.pal

$(TARGET): $(OBJS)
	kos-cc -o $@ $(OBJS) $(LDFLAGS) -ldctex -lm

# pvrsim has a dctex of its own. A console's is built here, from a copy of the sources.
ifdef DCTEX
CFLAGS += -I$(DCTEX)/include
LDFLAGS += -Lbuild-dctex
$(TARGET): build-dctex/libdctex.a

build-dctex/libdctex.a:
	mkdir -p build-dctex && cp -R $(DCTEX)/. build-dctex
	$(MAKE) -C build-dctex CC=kos-cc AR=kos-ar
endif

clean:
	rm -rf $(TARGET) $(OBJS) romdisk.img romdisk build-dctex

.PHONY: all clean
