# Builds libdctex.a. For a console: make CC=kos-cc AR=kos-ar
# With ZLIB=1 it loads gzipped files too, and programs link with -lz from kos-ports.

SOURCES := $(wildcard src/*/*.c)
ifdef ZLIB
DCTEX_FLAGS := -DDCTEX_HAVE_ZLIB
else
SOURCES := $(filter-out src/txfile/gzip.c src/support/failure.c,$(SOURCES))
endif

# texel, texture and txfile have files of the same name, which an archive would confuse.
object = $(subst /,-,$(1:src/%.c=%.o))
OBJECTS := $(call object,$(SOURCES))

libdctex.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

define compile
$(call object,$1): $1 $(wildcard src/*/*.h include/*/*.h)
	$$(CC) $$(CFLAGS) $$(DCTEX_FLAGS) -Iinclude -Isrc -c $$< -o $$@
endef
$(foreach source,$(SOURCES),$(eval $(call compile,$(source))))

clean:
	rm -f *.o libdctex.a

.PHONY: clean
