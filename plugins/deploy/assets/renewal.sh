#!/usr/bin/env bash
## Goes after payments.sh.

## renew LABEL MOMENTS HOST NAME. Until half of the moments have passed, a repeat is a rerun.
renew() {
  local number=1 stem=leases/$1-extend-$2-${4//[^A-Za-z0-9]/_}
  # shellcheck disable=SC2034
  local HOLD=$(($2 * 1800))
  while lapsed "$stem.$number"; do number=$((number + 1)); done
  mkdir -p "$stem.$number" && add_moments "$stem.$number" "$3" "$4" "$2"
}

## renew_listed LABEL MOMENTS. One at a time, since `evdevkit extend` does not say which failed.
renew_listed() {
  local leases host name
  leases=$(LC_ALL=C tr -d '\000 \t\357\273\277\376\377' <instances.txt | tr '\r' '\n' | awk '/^[^#]/ && !seen[$0]++')
  [[ $leases ]] || stop 'instances.txt lists no lease.' || return
  : >failed.txt
  while IFS=: read -r host name _; do
    renew "$1" "$2" "$host" "$name" || echo "$host:$name" >>failed.txt
  done <<<"$leases"
  test ! -s failed.txt || stop 'The leases in failed.txt were not extended.'
}
