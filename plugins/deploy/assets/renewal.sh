#!/usr/bin/env bash
## Goes after payments.sh.

## renew LABEL MOMENTS HOST NAME. Until half of the moments have passed, a repeat is a rerun.
## Each lease is claimed by itself, so that no other work in the folder can make it expire.
renew() {
  local number=1 status=0 stem=leases/$1-extend-$2-${4//[^A-Za-z0-9]/_}
  # shellcheck disable=SC2034
  local HOLD=$(($2 * 1800))
  while lapsed "$stem.$number"; do number=$((number + 1)); done
  claim "$stem.$number" && add_moments "$stem.$number" "$3" "$4" "$2" || status=1
  release "$stem.$number"
  return "$status"
}

## renew_listed LABEL MOMENTS. One at a time, since `evdevkit extend` does not say which failed.
renew_listed() {
  local leases host name failed=
  leases=$(LC_ALL=C tr -d '\000 \t\357\273\277\376\377' <instances.txt | tr '\r' '\n' | awk '/^[^#]/ && !seen[$0]++')
  [[ $leases ]] || stop 'instances.txt lists no lease.' || return
  while IFS=: read -r host name _; do
    renew "$1" "$2" "$host" "$name" || failed+=$host:$name$'\n'
  done <<<"$leases"
  printf %s "$failed" >failed.txt
  [[ -z $failed ]] || stop 'The leases in failed.txt were not extended.'
}
