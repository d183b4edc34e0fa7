#!/usr/bin/env bash
## Goes after deployment.sh.

## Takes the leases out of cluster-create's log and cache, and deletes the cache, which holds keys.
## A lease that it had not cached yet is known only by its host and name.
adopt() {
  local RECORDS=$1 log=$1/cluster-create.log file entry
  for file in "$log" "$RECORDS"/private/evdevkit-cluster/*.json; do
    test ! -e "$file" || record "$file" || return
  done
  rm -f "$RECORDS"/private/evdevkit-cluster/*.json
  test ! -e "$log" || awk '
    { gsub(/\033\[[0-9;]*m|\.\.\./, "") }
    $1 == "Creating" && $5 == "host" { on[$2] = $6 }
    $3 == "created!" && $1 in on { print on[$1] ":" $5 }
  ' "$log" | while read -r entry; do append_once instances.txt "$entry"; done
}

## cluster-create leases its first host twice, unless the first lease fills it.
can_create() {
  test -e "$RECORDS/cluster-create.log" || {
    test ! -s "$RECORDS/nodes" && ! compgen -G "$RECORDS/acquire-*.log" >/dev/null || return
    (($1 == 1)) || [[ $(evdevkit hostinfo -h "$(head -n 1 "$RECORDS/hosts")" 2>&1) == *'availableInstanceSlots: 1,'* ]]
  }
}

## create_cluster evdevkit cluster-create SIZE ...: runs it at most once. Where it cannot be used,
## or has leased every node but not uploaded, the steps after it go on. Signers need all of it.
create_cluster() {
  local log=${RECORDS:?}/cluster-create.log status=0 cache
  for cache in leases/*/private/evdevkit-cluster/*.json; do
    test ! -e "$cache" || adopt "${cache%/private/*}" || return
  done
  if succeeded "$RECORDS/upload.log"; then return; fi
  if ! can_create "$3"; then
    [[ $* != *--signer-count* ]] || stop 'Signers need a fresh start, and a first host with exactly one free slot. Put such a host first, and give a new label.' || return
    echo 'The hosts are leased one by one.'
    return
  fi
  (umask 077 && mkdir -p "$RECORDS/private" && echo '*' >"$RECORDS/private/.gitignore") || return
  test -e "$log" || cksum <"dist/$SCRIPT" >"$RECORDS/build"
  TMPDIR=$PWD/$RECORDS/private EV_HP_INIT_CFG_PATH=$PWD/$RECORDS/init.json EV_HP_OVERRIDE_CFG_PATH=$PWD/$RECORDS/override.json pay "$log" "$@" 2>"$RECORDS/advice" || status=$?
  adopt "$RECORDS" || return
  if ((status == 0)); then
    settings "$RECORDS" "$SCRIPT" complete && touch "$RECORDS/upload.log.ok"
  elif [[ $* != *--signer-count* ]] && (($(wc -l <"$RECORDS/nodes") >= $3)); then
    echo 'Every node is leased and recorded, so the steps go on to the upload.'
    mv "$log" "$log.adopted"
  else
    stop "$(<"$RECORDS/advice")"
  fi
}
