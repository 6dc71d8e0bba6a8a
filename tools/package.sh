#!/usr/bin/env bash
# Builds the engine, kifu and arena for one target, and packs them with the manual and licences in dist/.
set -euo pipefail

if [[ $# -ne 1 || $1 == -* ]]; then
    echo "usage: tools/package.sh TARGET, such as x86_64-unknown-linux-musl" >&2
    exit 2
fi
target=$1
cd "$(dirname "$0")/.."

version=$(cargo pkgid --package narigoma | sed 's/.*[#@]//')
name=narigoma-$version-$target
built=${CARGO_TARGET_DIR:-target}/$target/release
packages=(--package narigoma --package kifu --package arena)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# The licences of the crates that are compiled in ask that their notices go with the program.
third_party_licences() {
    local folders folder crate
    folders=$(cargo metadata --locked --format-version 1 --filter-platform "$target" |
        grep -o '"manifest_path":"[^"]*"' | cut -d '"' -f 4 | sed 's|/Cargo.toml$||')
    cargo tree --locked "${packages[@]}" --target "$target" --edges normal,no-proc-macro \
        --prefix none | awk 'NF && !/\(\// { print $1 "-" substr($2, 2) }' | sort -u |
        while read -r crate; do
            printf '\n======== %s ========\n\n' "$crate"
            folder=$(grep "/$crate\$" <<<"$folders")
            # A few crates name their licence and ship no text of it.
            sed -n 's/^license = "\(.*\)"/Licence: \1/p' "$folder/Cargo.toml"
            find "$folder" -maxdepth 1 -type f \
                \( -iname 'licen[cs]e*' -o -iname 'copyright*' \) -exec cat {} +
        done
}

cargo build --release --locked "${packages[@]}" --target "$target"

mkdir -p dist "$stage/$name"/{eval,book}
cp -R README.md README.ja.md LICENSE-APACHE LICENSE-MIT docs "$stage/$name"
third_party_licences >"$stage/$name/THIRD-PARTY.txt"

if [[ $target == *-windows-* ]]; then
    archive=$name.zip
    cp "$built"/{usi,kifu,arena}.exe crates/usi/usi_ja.txt "$stage/$name"
    (cd "$stage" && zip -qr "$archive" "$name")
else
    archive=$name.tar.gz
    cp "$built"/{usi,kifu,arena} "$stage/$name"
    tar -C "$stage" -czf "$stage/$archive" "$name"
fi
mv "$stage/$archive" dist/
echo "dist/$archive"
