# shellcheck shell=bash
# Functions shared by scripts/ and .ci/. Installing and building use neither standard input nor
# standard output, which belong to the program that scripts/run starts.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
job_count=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# Installs each named Debian package that is missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    return # Not Debian: CMake reports any missing dependency.
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat '${Package}=${db:Status-Status}\n' "$@" 2>&1) || true
  for package; do
    [[ $'\n'$installed == *$'\n'"$package=installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  # An unreachable APT source is not an error if another source has the packages.
  "${as_root[@]}" apt-get -qq update || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}"
} >&2 </dev/null

# Installs the packages of the named groups in packages.txt.
install_package_groups() {
  local group packages requested=()
  while read -ra packages; do
    for group; do
      [[ ${packages[0]-} != "$group" ]] || requested+=("${packages[@]:1}")
    done
  done <"$root/scripts/packages.txt"
  install_packages "${requested[@]}"
}

# configure_project DIRECTORY [CMAKE_OPTION...]
# Ninja is only the default, so a directory configured for another generator still works.
configure_project() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$1" --log-level=WARNING \
    -DCMAKE_COMPILE_WARNING_AS_ERROR="${WARNINGS_AS_ERRORS:-OFF}" "${@:2}"
} >&2 </dev/null

# build_project DIRECTORY [CMAKE_OPTION...]
# Prints nothing if the build is up to date.
build_project() {
  cmake --build "$1" --parallel "$job_count" "${@:2}" |
    sed --unbuffered '/Re-checking globbed directories/d; /^ninja: no work to do/d'
} >&2 </dev/null

# run_tests DIRECTORY [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$1" --parallel "$job_count" --output-on-failure --no-tests=error "${@:2}"
}
