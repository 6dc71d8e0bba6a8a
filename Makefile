# For OpenBench, which builds an engine with `make EXE=name [EVALFILE=path]`. People can use cargo.

EXE ?= usi
FEATURES ?=
CARGO_TARGET_DIR ?= target

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

ifdef EVALFILE
# The build script needs a full path, and `abspath` would split one that has spaces.
IS_FULL := $(filter /%,$(firstword $(EVALFILE)))$(findstring :,$(EVALFILE))
export NARIGOMA_EMBED_NET := $(if $(IS_FULL),,$(CURDIR)/)$(EVALFILE)
endif

.PHONY: engine
engine:
	cargo build --release --locked --package narigoma --features "$(FEATURES)"
	cp "$(CARGO_TARGET_DIR)/release/usi$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
