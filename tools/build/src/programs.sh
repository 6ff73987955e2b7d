#!/usr/bin/env bash
# Gets the outside programs that the tests use into .cache/programs, from Debian and conda-forge.
# Nothing is installed system-wide, and a program that is on PATH is left alone.
# Usage: programs.sh [GROUP…], by default "servers". What cannot be had is named, and is a failure only with CI=true.
set -uo pipefail
home=$(cd "$(dirname "$0")/../../.." && pwd)/.cache/programs
mkdir -p "$home/bin" && cd "$home" || exit
PATH=$home/bin:$PATH

# A list of packages of its own lets this work without root.
from_debian() {
  local apt=(-qq -o "Dir::State::lists=$home/apt/lists" -o "Dir::Cache=$home/apt" -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
  mkdir -p apt/lists/partial debs || return
  compgen -G 'apt/lists/*Packages*' >/dev/null || apt-get "${apt[@]}" update || return
  (cd debs && apt-get "${apt[@]}" download "$1" && dpkg -x "$1"_*.deb ../debian && rm "$1"_*.deb) &&
    ln -sf "$home/debian/$2" bin/
}

# from_conda FOLDER 'PROGRAM[:LINK]…' PACKAGE…
from_conda() {
  local manager program
  manager=$(command -v micromamba || command -v mamba || command -v conda) || return
  rm -rf "$1"
  "$manager" create -q -y -p "$home/$1" --override-channels -c conda-forge "${@:3}" || return
  for program in $2; do ln -sf "$home/$1/bin/${program%:*}" "bin/${program#*:}"; done
}

missing=()
# get PROGRAM HOW…
get() {
  command -v "$1" >/dev/null && return
  echo "Getting $1…" >&2
  "${@:2}" >&2 && command -v "$1" >/dev/null || missing+=("$1")
}

for group in "${@:-servers}"; do
  case $group in
    servers)
      get nats-server from_debian nats-server usr/sbin/nats-server
      get mongod from_conda mongodb mongod mongodb=8.0
      get python-grpc from_conda python python:python-grpc grpcio grpcio-tools
      get grpcurl from_conda grpcurl grpcurl grpcurl
      ;;
    deploy)
      get etcd from_conda etcd etcd etcd
      get kube-apiserver from_conda kubernetes 'kube-apiserver kube-controller-manager' kubernetes-server=1.34
      # Under a name of its own, since a kubectl on PATH may be too far from the server's version.
      get kubectl-1.34 from_conda kubectl kubectl:kubectl-1.34 kubernetes-client=1.34
      get helm from_conda helm helm kubernetes-helm=4
      get docker-compose from_conda compose docker-compose docker-compose
      get mongodump from_conda mongo-tools 'mongodump mongorestore' mongo-tools
      get prometheus from_debian prometheus usr/bin/prometheus
      get promtool from_debian prometheus usr/bin/promtool
      get jaeger-all-in-one from_conda jaeger jaeger-all-in-one jaeger
      ;;
    *) echo "There is no group $group." >&2 && exit 2 ;;
  esac
done

if ((${#missing[@]})); then
  echo "Could not get: ${missing[*]}. The suites that need them will be skipped." >&2
  echo "To enable them, put those on PATH, or install apt-get and micromamba and run this again." >&2
  [[ ${CI:-} != true ]]
fi
