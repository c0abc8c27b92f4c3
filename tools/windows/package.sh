# The Windows half of tools/package, which sources it: the archive and the installer.
# shellcheck shell=bash

cross=x86_64-w64-mingw32

check_windows_tools() {
  local missing=() tool
  [ -d "$(rustc --print target-libdir --target "$1")" ] ||
    missing+=("Rust's Windows target: rustup target add $1")
  for tool in $cross-g++ $cross-windres $cross-objdump makensis zip jq; do
    command -v "$tool" >/dev/null || missing+=("$tool")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  printf 'This needs %s\n' "${missing[@]}" >&2
  exit 1
}

# 1.2.3-beta is 1.2.3.0 where Windows takes only numbers.
four_numbers() { echo "${1%%[-+]*}.0"; }

# build_for_windows PLATFORM VERSION FOLDER: FOLDER keeps the linker's inputs between builds.
build_for_windows() {
  local platform=$1 version=$2 inputs=$3 numbers resources
  mkdir -p "$inputs"
  numbers=$(four_numbers "$version" | tr . ,)
  sed "s/@VERSION@/$version/; s/@NUMBERS@/$numbers/" tools/windows/shoalshift.rc |
    "$cross"-windres --include-dir tools/windows -J rc -O coff -o "$inputs/new.o"
  # Cargo links again only when its arguments change, so the name follows the contents.
  resources=$inputs/resources-$(cksum <"$inputs/new.o" | cut -d ' ' -f 1).o
  mv "$inputs/new.o" "$resources"
  # Luau is C++. The linker takes that library's DLL, unless it first finds the static one alone.
  ln -sf "$("$cross"-g++ -print-file-name=libstdc++.a)" "$inputs/"
  cargo rustc --release --locked --target "$platform" -p shoalshift --bin shoalshift -- \
    -L "native=$inputs" -C "link-arg=$resources"
}

# package_for_windows PLATFORM VERSION EXECUTABLE WORK OUT: WORK holds NOTICES.txt.
package_for_windows() {
  local platform=$1 version=$2 executable=$3 work=$4
  local files=$work/files name=$5/shoalshift-$2-windows-x86_64
  if "$cross"-objdump -p "$executable" | grep 'DLL Name: lib' >&2; then
    echo "The executable needs a DLL that Windows does not have." >&2
    exit 1
  fi
  install -D "$executable" "$files/shoalshift.exe"
  rustc --edition 2024 --target "$platform" -C opt-level=s -C strip=symbols \
    tools/windows/launcher.rs -o "$work/launcher.exe"
  mv "$work/launcher.exe" "$files/shoalshift.com"
  cp -r game/docs "$files/docs"
  {
    cat "$work/NOTICES.txt"
    printf '\n======== The MinGW-w64 run-time, and GCC'"'"'s under the GCC Runtime Library Exception\n\n'
    cat /usr/share/{doc/mingw-w64-common/copyright,licenses/mingw*/COPYING*} 2>/dev/null || true
  } >"$files/NOTICES.txt"

  # shellcheck disable=SC2016 # $INSTDIR is the installer's.
  find "$files" -mindepth 1 -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) \
    -printf ' "$INSTDIR/%P"\n' | tr / \\\\ >"$work/removals.nsh"
  makensis -V2 -DVERSION="$version" -DNUMBERS="$(four_numbers "$version")" -DFILES="$files" \
    -DREMOVALS="$work/removals.nsh" -DOUT="$name-setup.exe" tools/windows/installer.nsi >&2

  # Only the archive is portable: see the Linux one.
  install -D -m 644 saves/config.toml "$files/saves/config.toml"
  rm -f "$name.zip"
  (cd "$files" && zip -q -r -X "$name.zip" .)
  printf '%s\n' "$name.zip" "$name-setup.exe"
}
