#!/usr/bin/env bash
# Makes the Windows zip on Linux, and checks that no program in it needs a DLL that Windows lacks.
# It needs MinGW-w64, zip, and Rust's standard library for the target: see docs/building.md.
set -euo pipefail

if [[ $# -ne 0 ]]; then
    echo "usage: tools/package-windows.sh" >&2
    exit 2
fi
target=x86_64-pc-windows-gnu
cd "$(dirname "$0")/.."

for tool in x86_64-w64-mingw32-gcc x86_64-w64-mingw32-objdump zip; do
    if ! command -v "$tool" >/dev/null; then
        echo "error: $tool is missing; install gcc-mingw-w64-x86-64-win32 and zip" >&2
        exit 1
    fi
done

archive=$(tools/package.sh "$target")

system='(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|kernel32|msvcrt|ntdll|ole32|shell32|user32|userenv|ws2_32)\.dll'
for program in usi.exe kifu.exe arena.exe; do
    imports=$(x86_64-w64-mingw32-objdump -p "${CARGO_TARGET_DIR:-target}/$target/release/$program" |
        sed -n 's/.*DLL Name: //p')
    if foreign=$(grep -Eivx "$system" <<<"$imports"); then
        rm "$archive"
        echo "error: $program needs ${foreign//$'\n'/, }, which Windows does not come with" >&2
        exit 1
    fi
done
echo "$archive"
