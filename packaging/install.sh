#!/bin/sh
# Installs or uninstalls, from one list of files. The Makefile calls this and sets the variables.
#
# usage: install.sh install BUILD_DIR | install.sh uninstall
set -eu

action=$1
build=${2:-}

# absolute PATH BASE: with no ~, . or .. in it, and empty for the root.
absolute() {
    case $1 in
    '' | /*) path=$1 ;;
    \~ | \~/*) path=$HOME${1#\~} ;;
    *) path=$2/$1 ;;
    esac
    printf '%s/\n' "$path" | sed -e 's|//*|/|g' -e ':a' -e 's|/\./|/|' -e 'ta' \
        -e ':b' -e 's|/[^/]*/\.\./|/|' -e 'tb' -e 's|/$||'
}

PREFIX=$(absolute "$PREFIX" "$PWD")
LIBDIR=$(absolute "$LIBDIR" "$PREFIX")
INCLUDEDIR=$(absolute "$INCLUDEDIR" "$PREFIX")
lib=$DESTDIR$LIBDIR
share=$DESTDIR$PREFIX/share/lime_simd
doc=$DESTDIR$PREFIX/share/doc/lime_simd

# The way from LIBDIR to another directory, so that the installed tree can be moved.
from_libdir() {
    from=$LIBDIR/ to=$1/ up=
    while [ "${to#"$from"}" = "$to" ]; do
        from=${from%/*/}/
        up=../$up
    done
    way=$up${to#"$from"}
    printf '%s\n' "${way%/}"
}

# Each of these writes a path as one kind of file needs it.
for_pc() { printf '%s\n' "$1" | sed "s/[\\\\\"'#[:space:]]/\\\\&/g"; }
for_cmake() { printf '%s\n' "$1" | sed 's/[\\"$]/\\&/g'; }

# The sed command that puts a value in place of @NAME@.
setting() { printf 's|@%s@|%s|\n' "$1" "$(printf '%s\n' "$2" | sed 's/[\\&|]/\\&/g')"; }

fill_in() {
    case $1 in
    *.pc.in) escape=for_pc ;;
    *) escape=for_cmake ;;
    esac
    # pkg-config does not escape these in its own pcfiledir, so such a tree cannot be moved.
    case $LIBDIR in
    *[\'\"\\]*) pc_libdir=$(for_pc "$LIBDIR") ;;
    *) pc_libdir=\$\{pcfiledir\}/.. ;;
    esac
    sed -e "$(setting VERSION "$VERSION")" -e "$(setting STATIC_LIBS "$STATIC_LIBS")" \
        -e "$(setting POINTER_SIZE "$POINTER_SIZE")" -e "$(setting LIBDIR "$pc_libdir")" \
        -e "$(setting SHARED "$($escape "$shared")")" -e "$(setting SONAME "$soname")" \
        -e "$(setting TO_INCLUDEDIR "$($escape "$(from_libdir "$INCLUDEDIR")")")" \
        -e "$(setting TO_PREFIX "$($escape "$(from_libdir "$PREFIX")")")" "$1"
}

# Calls a function with the kind, source and destination of each file.
each_file() {
    visit=$1
    if [ -n "$SHARED_NAMES" ]; then
        # shellcheck disable=SC2086 # A list.
        set -- $SHARED_NAMES
        shared=$1 soname=$2
        "$visit" library "$build/$1" "$lib/$1"
        "$visit" link "$1" "$lib/$2"
        "$visit" link "$2" "$lib/$3"
    else
        shared=$(from_libdir "$PREFIX/bin")/lime_simd.dll soname=
        "$visit" library "$build/lime_simd.dll" "$DESTDIR$PREFIX/bin/lime_simd.dll"
        "$visit" file "$build/liblime_simd.dll.a" "$lib/liblime_simd.dll.a"
    fi
    "$visit" file "$build/liblime_simd.a" "$lib/liblime_simd.a"
    for header in include/*.h; do
        "$visit" file "$header" "$DESTDIR$INCLUDEDIR/${header#include/}"
    done
    "$visit" file adapter/lime_tokenize.c "$share/lime_tokenize.c"
    for notice in LICENSE-MIT UNLICENSE THIRD-PARTY.yml; do
        "$visit" file "$notice" "$doc/$notice"
    done
    if [ "$action" = uninstall ] || [ -f "$build/rust-notices.html" ]; then
        "$visit" file "$build/rust-notices.html" "$doc/rust-notices.html"
    fi
    "$visit" template packaging/lime_simd.pc.in "$lib/pkgconfig/lime_simd.pc"
    "$visit" file packaging/lime_simd-targets.cmake "$lib/cmake/lime_simd/lime_simd-targets.cmake"
    for name in lime_simd-config.cmake lime_simd-config-version.cmake; do
        "$visit" template "packaging/$name.in" "$lib/cmake/lime_simd/$name"
    done
}

# shellcheck disable=SC3013 # Every shell has -ef.
is_its_own_source() { [ "$1" != link ] && [ "$2" -ef "$3" ]; }

require() {
    [ "$1" = link ] || [ -f "$2" ] || { echo "lime-simd: $2 is missing; nothing was installed" >&2 && exit 1; }
}

# Renaming a finished draft keeps the old file on a failure, and a running program its old library.
place() {
    if is_its_own_source "$@"; then return 0; fi
    mkdir -p -- "$(dirname -- "$3")"
    draft=$3.new$$
    case $1 in
    link) ln -s "$2" "$draft" ;;
    template) fill_in "$2" >"$draft" ;;
    *) cat "$2" >"$draft" ;;
    esac
    if [ "$1" = library ]; then
        chmod 755 "$draft"
        # A program finds a dylib by the name inside it, and pkg-config's line adds no rpath.
        case $2 in *.dylib) $INSTALL_NAME_TOOL -id "$LIBDIR/$soname" "$draft" ;; esac
    fi
    mv -f -- "$draft" "$3"
}

remove() {
    is_its_own_source "$@" || rm -f -- "$3"
}

umask 022
draft=
trap '[ -z "$draft" ] || rm -f -- "$draft"' EXIT
if [ "$action" = install ]; then
    each_file require
    each_file place
else
    each_file remove
    for directory in "$lib/cmake/lime_simd" "$share" "$doc"; do
        [ ! -d "$directory" ] || rmdir -- "$directory"
    done
fi
