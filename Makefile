# make            the libraries and the examples, into build/
# make classifier Lime's classifier alone, which needs only rustc
# make test       all tests that need only cargo and a C compiler
# make bench      the classifier benchmark; ARGS="--peer lib.so" passes arguments
# make install    honours PREFIX, LIBDIR, INCLUDEDIR and DESTDIR, as make uninstall does
# make dist       a source archive with the crates in it, which builds and tests offline
# make notices    refreshes the third-party notices after a change to Cargo.lock
# make headers    refreshes include/ after a change to the exports
#
# To cross-compile, give TARGET=rust-triple and CC=its-compiler. RUNNER runs its programs.

# Other tools leave these names in the environment, so only the command line sets them.
BUILD = build
TARGET =
NOTICES = THIRD-PARTY.yml
prefix = $(PREFIX)
libdir = $(LIBDIR)
includedir = $(INCLUDEDIR)

CARGO ?= cargo
RUSTC ?= rustc
CFLAGS ?= -O2
PREFIX ?= /usr/local
LIBDIR ?= lib
INCLUDEDIR ?= include
INSTALL_NAME_TOOL ?= install_name_tool

override BUILD := $(patsubst ~/%,$(HOME)/%,$(BUILD))
ifneq (1,$(words $(BUILD)))
$(error BUILD must be one path with no space in it, not '$(BUILD)')
endif

quote = '$(subst ','\'',$(1))'

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
MAJOR := $(firstword $(subst ., ,$(VERSION)))
SYSTEM := $(shell $(CC) -dumpmachine 2>/dev/null)
POINTER_SIZE = $(shell echo __SIZEOF_POINTER__ | $(CC) -E -P -x c -)

# SHARED_NAMES lists the library, then each link to the name before it.
ifneq (,$(findstring apple,$(SYSTEM)))
SHARED_NAMES := liblime_simd.$(VERSION).dylib liblime_simd.$(MAJOR).dylib liblime_simd.dylib
LINK_SHARED := -L$(BUILD) -llime_simd -Wl,-rpath,@loader_path -Wl,-rpath,@loader_path/..
STATIC_LIBS :=
else ifneq (,$(findstring mingw,$(SYSTEM))$(findstring windows,$(SYSTEM)))
EXE := .exe
DLL_NAMES := lime_simd.dll liblime_simd.dll.a
LINK_SHARED := -DLSIMD_DLL $(BUILD)/liblime_simd.dll.a
STATIC_LIBS := -lkernel32 -lntdll -luserenv -lws2_32 -ldbghelp
else
SHARED_NAMES := liblime_simd.so.$(VERSION) liblime_simd.so.$(MAJOR) liblime_simd.so
LINK_SHARED := -L$(BUILD) -llime_simd -Wl,-rpath,'$$ORIGIN:$$ORIGIN/..' -ldl
STATIC_LIBS := -lpthread -ldl
ELF_TESTS := $(addprefix $(BUILD)/tests/dispatch-,pie no-pie archive)
endif

LIBRARY := $(BUILD)/liblime_simd.a
CLASSIFIER := $(BUILD)/lime_simd_classifier.o
SHARED_FILES := $(addprefix $(BUILD)/,$(SHARED_NAMES) $(DLL_NAMES))
MISSING_FILES := $(filter-out $(wildcard $(SHARED_FILES)),$(SHARED_FILES))
BUILD_MARK := $(BUILD)/.lime-simd-build
HEADERS := $(wildcard include/*.h)
RUST_SOURCES := Cargo.toml Cargo.lock build.rs packaging/freestanding.args $(shell find src -type f)
PROGRAMS := $(patsubst %.c,$(BUILD)/%$(EXE),$(notdir $(wildcard c_examples/*.c benches/*.c)))
PROGRAM_INPUTS := $(wildcard c_examples/*.h benches/*.h) $(HEADERS) $(LIBRARY)
C_TESTS := $(patsubst tests/c/%.c,$(BUILD)/tests/%$(EXE),$(wildcard tests/c/*.c)) $(ELF_TESTS)
TEST_INPUTS := $(wildcard tests/c/*.h tests/c/lime/*.h adapter/*.c) $(HEADERS) $(LIBRARY)
MAKE_BUILD_DIRECTORY = [ -n "$$(ls -A $(BUILD) 2>/dev/null)" ] || { mkdir -p $(BUILD) && touch $(BUILD_MARK); }
COMPILE = $(CC) -std=c99 -Wall -Wextra -pedantic -Iinclude $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)

.PHONY: all lib classifier test test-programs test-rust test-c test-products bench dist notices headers \
	install uninstall clean always
.DELETE_ON_ERROR:

all: $(LIBRARY) $(CLASSIFIER) $(PROGRAMS)

lib: $(LIBRARY)

classifier: $(CLASSIFIER)

# The archive is written last, so it stands for all the libraries, unless one has been deleted.
$(LIBRARY): $(RUST_SOURCES) $(wildcard packaging/build-*.sh) $(if $(MISSING_FILES),always)
	@$(MAKE_BUILD_DIRECTORY)
	CC=$(call quote,$(CC)) CARGO=$(call quote,$(CARGO)) TARGET=$(call quote,$(TARGET)) \
		sh packaging/build-libs.sh $(BUILD)

$(CLASSIFIER): $(RUST_SOURCES)
	@$(MAKE_BUILD_DIRECTORY)
	MAKEFLAGS= $(RUSTC) @packaging/freestanding.args --cfg 'feature="c-classifier"' \
		$(if $(TARGET),--target $(TARGET)) $(RUSTFLAGS) --emit obj -o $@ src/lib.rs

# Examples use the shared library: a call into it costs what a call into a --peer does.
$(BUILD)/%$(EXE): c_examples/%.c $(PROGRAM_INPUTS)
	$(COMPILE) $< -o $@ $(LINK_SHARED)

$(BUILD)/%$(EXE): benches/%.c $(PROGRAM_INPUTS)
	$(COMPILE) $< -o $@ $(LINK_SHARED) -pthread

bench: $(BUILD)/bench_simd_classify$(EXE)
	$(RUNNER) $< $(ARGS)

$(BUILD)/tests/%$(EXE): tests/c/%.c $(TEST_INPUTS)
	@mkdir -p $(@D)
	$(COMPILE) -Itests/c/lime $< -o $@ $(LINK_SHARED) -pthread

$(BUILD)/tests/suite-fixture$(EXE): tests/suite/fixture.c $(TEST_INPUTS)
	@mkdir -p $(@D)
	$(COMPILE) $< -o $@ $(LINK_SHARED)

$(BUILD)/tests/driver-verdicts$(EXE): tests/c/lime/driver_verdicts.c c_examples/bench_simd_classify.c \
		$(PROGRAM_INPUTS)
	@mkdir -p $(@D)
	$(COMPILE) $< -o $@ $(LINK_SHARED)

# Function addresses compare equal in a different way for each kind of caller.
$(BUILD)/tests/dispatch-pie: tests/c/dispatch.c $(TEST_INPUTS)
	@mkdir -p $(@D)
	$(COMPILE) -fPIE -pie $< -o $@ $(LINK_SHARED) -pthread

$(BUILD)/tests/dispatch-no-pie: tests/c/dispatch.c $(TEST_INPUTS)
	@mkdir -p $(@D)
	$(COMPILE) -fno-pie -no-pie $< -o $@ $(LINK_SHARED) -pthread

$(BUILD)/tests/dispatch-archive: tests/c/dispatch.c $(TEST_INPUTS)
	@mkdir -p $(@D)
	$(COMPILE) $< -o $@ $(LIBRARY) $(STATIC_LIBS)

test: test-rust test-c test-products

test-rust:
	$(CARGO) test --locked --features headers $(if $(TARGET),--target $(TARGET))

test-c: $(C_TESTS)
	@set -e; files=$$(mktemp -d $(BUILD)/tests/files.XXXXXX); trap 'rm -rf $$files' EXIT; \
		for test in $^; do echo "$$test"; $(RUNNER) $$test $$files; done

test-programs: all $(C_TESTS) $(addprefix $(BUILD)/tests/,$(addsuffix $(EXE),suite-fixture driver-verdicts))

test-products: test-programs
	CC=$(call quote,$(CC)) sh tests/headers.sh
	CC=$(call quote,$(CC)) sh tests/libraries.sh $(BUILD)
	CC=$(call quote,$(CC)) sh tests/examples.sh $(BUILD)
	CC=$(call quote,$(CC)) MAKE=$(call quote,$(MAKE_COMMAND)) sh tests/install.sh $(BUILD)
	sh tests/corpus.sh $(BUILD)
	sh tests/suite.sh $(BUILD)/tests/suite-fixture$(EXE)

INSTALLER = PREFIX=$(call quote,$(prefix)) LIBDIR=$(call quote,$(libdir)) \
	INCLUDEDIR=$(call quote,$(includedir)) DESTDIR=$(call quote,$(DESTDIR)) \
	INSTALL_NAME_TOOL=$(call quote,$(INSTALL_NAME_TOOL)) POINTER_SIZE='$(strip $(POINTER_SIZE))' \
	VERSION=$(VERSION) SHARED_NAMES='$(SHARED_NAMES)' STATIC_LIBS='$(STATIC_LIBS)' \
	sh packaging/install.sh

install: $(LIBRARY)
	$(INSTALLER) install $(BUILD)

uninstall:
	$(INSTALLER) uninstall

headers:
	LSIMD_UPDATE_HEADERS=1 $(CARGO) test --locked --features headers --test headers

notices:
	RUST_LOG=error $(CARGO) bundle-licenses --format yaml --prefer MIT --output $(NOTICES)

dist:
	@$(MAKE_BUILD_DIRECTORY)
	CARGO=$(call quote,$(CARGO)) sh packaging/dist.sh $(BUILD) lime-simd-$(VERSION)

# A BUILD that held other files before the first build has no mark, and is not ours to remove.
clean:
	@[ $(call quote,$(BUILD)) = build ] || [ ! -e $(call quote,$(BUILD)) ] || \
		[ -f $(call quote,$(BUILD_MARK)) ] || \
		{ echo lime-simd: not removing $(call quote,$(BUILD)), which make did not create >&2; exit 1; }
	rm -rf -- $(call quote,$(BUILD)) target
