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

fill_in() {
    sed -e "s|@VERSION@|$VERSION|" -e "s|@STATIC_LIBS@|$STATIC_LIBS|" \
        -e "s|@SHARED@|$shared|" -e "s|@SONAME@|$soname|" \
        -e "s|@TO_INCLUDEDIR@|$(from_libdir "$INCLUDEDIR")|" \
        -e "s|@TO_PREFIX@|$(from_libdir "$PREFIX")|" "$1"
}

# Removing first also leaves a running program its old library. A source is never removed.
place() { # kind, source, destination
    # shellcheck disable=SC3013 # Every shell has -ef.
    if [ "$1" != link ] && [ "$2" -ef "$3" ]; then return 0; fi
    rm -f "$3"
    [ "$action" = install ] || return 0
    mkdir -p "$(dirname "$3")"
    case $1 in
    file) cp "$2" "$3" && chmod 644 "$3" ;;
    program) cp "$2" "$3" && chmod 755 "$3" ;;
    template) fill_in "$2" >"$3" && chmod 644 "$3" ;;
    link) ln -s "$2" "$3" ;;
    esac
}

umask 022
if [ -n "$SHARED_NAMES" ]; then
    # shellcheck disable=SC2086 # A list.
    set -- $SHARED_NAMES
    shared=$1 soname=$2
    place program "$build/$1" "$lib/$1"
    place link "$1" "$lib/$2"
    place link "$2" "$lib/$3"
else
    shared=$(from_libdir "$PREFIX/bin")/lime_simd.dll soname=
    place program "$build/lime_simd.dll" "$DESTDIR$PREFIX/bin/lime_simd.dll"
    place file "$build/liblime_simd.dll.a" "$lib/liblime_simd.dll.a"
fi
place file "$build/liblime_simd.a" "$lib/liblime_simd.a"
for header in include/*.h; do
    place file "$header" "$DESTDIR$INCLUDEDIR/${header#include/}"
done
place file adapter/lime_tokenize.c "$share/lime_tokenize.c"
place template packaging/lime_simd.pc.in "$lib/pkgconfig/lime_simd.pc"
place file packaging/lime_simd-targets.cmake "$lib/cmake/lime_simd/lime_simd-targets.cmake"
for name in lime_simd-config.cmake lime_simd-config-version.cmake; do
    place template "packaging/$name.in" "$lib/cmake/lime_simd/$name"
done

if [ "$action" = uninstall ]; then
    for directory in "$lib/cmake/lime_simd" "$share"; do
        [ ! -d "$directory" ] || rmdir "$directory"
    done
fi
