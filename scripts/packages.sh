# shellcheck shell=bash disable=SC2034
# The packages that the project needs, and installing them. Other scripts source this file.

UP_PACKAGES=(
  clang-19 ${CXX:+g++} cmake ninja-build pkgconf ccache mold postgresql
  libgrpc++-dev protobuf-compiler-grpc protobuf-compiler libprotobuf-dev libabsl-dev
  libpqxx-dev libpq-dev libcli11-dev libspdlog-dev libyaml-cpp-dev libcsv-dev nlohmann-json3-dev libjemalloc-dev
  prometheus-cpp-dev libcpp-jwt-dev libssl-dev libicu-dev libfmt-dev libre2-dev libboost-dev
  libcurl4-openssl-dev ca-certificates
)
# The example is built with CMake's defaults, `c++` and `make`. clang-19 does not provide `c++`.
BUILD_PACKAGES=("${UP_PACKAGES[@]}" g++ make)
TEST_PACKAGES=(openssl libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev pgbouncer python3-grpcio python3-protobuf)
DEB_PACKAGES=(dpkg-dev file)
CHECK_PACKAGES=(
  "${DEB_PACKAGES[@]}" chromium curl godot3-server eslint node-typescript git clang-format-19 libclang-rt-19-dev llvm-19 shellcheck
  python3 python3-yaml flake8 mypy
)

fail() {
  echo "dev: $*" >&2
  exit 1
}

# Installs those of the packages that are missing. Off Debian it can only name them.
need_packages() {
  if ! grep -qs '^ID=debian$' /etc/os-release; then
    printf '%s\n' "This is not Debian, so nothing is installed for you. Under their Debian names, you need:" "  $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "sudo is missing; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable third-party source fails the update, though Debian's own lists arrived.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" >/dev/null ||
    fail "could not install: ${missing[*]}"
}

# Puts on PATH programs that Debian does not package, from conda-forge if they are missing.
# Each argument is PROGRAM, or PROGRAM=PACKAGE where the two names differ, or PROGRAM=PACKAGE=VERSION.
need_programs() {
  local program missing=() prefix=$PWD/build/programs
  export PATH=$PATH:$prefix/bin
  for program in "$@"; do
    command -v "${program%%=*}" >/dev/null || missing+=("${program#*=}")
  done
  ((${#missing[@]} > 0)) || return 0
  command -v micromamba >/dev/null || fail "install ${missing[*]}, or install micromamba to have that done for you"
  local verb=create
  [[ -d $prefix/conda-meta ]] && verb=install
  micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${missing[@]}"
}

# Puts promtool on PATH. It is only unpacked, since Debian 12 has it in a package that would start a Prometheus server.
need_promtool() {
  local folder=$PWD/build/promtool package=promtool
  export PATH=$PATH:$folder/usr/bin
  command -v promtool >/dev/null && return
  apt-cache show $package >/dev/null 2>&1 || package=prometheus
  mkdir -p "$folder" &&
    (cd "$folder" && apt-get download -qq -o APT::Sandbox::User=root $package && dpkg-deb --extract ./*.deb . && rm ./*.deb)
}
