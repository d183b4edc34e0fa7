#!/usr/bin/env bash
## Goes after payments.sh and the function `settings`, which runs settings.js.
## A deployment's folder, RECORDS, holds its logs, `hosts` (the plan) and `nodes`: a line of
## "host name pubkey domain user_port peer_port" for each lease, the one that leads first.

## An uploaded deployment belongs to its hosts. An unfinished one belongs to any plan that keeps
## its leader, for as long as its leases can be alive.
resumes() {
  if succeeded "$1/upload.log"; then
    [[ $(sort "$1/hosts") == "$(printf '%s\n' "${@:2}" | sort)" ]]
  else
    ! lapsed "$1" && [[ " ${*:2} " == *" $(awk '{ print $1; exit }' "$1/nodes" "$1/hosts") "* ]]
  fi
}

## begin LABEL MOMENTS SCRIPT HOST...: MOMENTS is what a lease has before it is extended.
begin() {
  local number=1 plan folder=
  # shellcheck disable=SC2034
  RECORDS='' HOLD=$(($2 * 3600 + 600)) SCRIPT=$3
  ## Claimed before the build too, but a shell without -e goes on past that refusal.
  claim leases || return
  while test -e "leases/$1.$number/hosts"; do number=$((number + 1)); done
  for plan in "leases/$1".*/hosts; do
    if test -e "$plan" && resumes "${plan%/*}" "${@:4}"; then folder=${plan%/*}; fi
  done
  folder=${folder:-leases/$1.$number}
  mkdir -p "$folder" && : >>"$folder/nodes" || return
  test -s "$folder/id" || node -p 'crypto.randomUUID()' >"$folder/id" || return
  printf '%s\n' "${@:4}" >"$folder/plan" && mv "$folder/plan" "$folder/hosts" || return
  settings "$folder" "$SCRIPT" && RECORDS=$folder
}

append_once() {
  grep -qsF -- "$2" "$1" || { test ! -s "$1" || test -z "$(tail -c 1 "$1")" || echo >>"$1"; echo "$2" >>"$1"; }
}

## record FILE [HOST]: reads instances as evdevkit prints or caches them. A host wrote the values,
## so one that is not plain becomes "?".
record() {
  local host name rest
  awk -v host="${2-}" '
    { gsub(/\033\[[0-9;]*m|["\047,\r]/, ""); key = $1; sub(/:$/, "", key) }
    key == "host" && NF == 2 { host = $2 }
    key ~ /^(name|pubkey|domain|user_port|peer_port)$/ { got[key] = NF == 2 && $2 ~ /^[A-Za-z0-9][A-Za-z0-9._-]*$/ ? $2 : "?"; count++ }
    count == 5 { print host, got["name"], got["pubkey"], got["domain"], got["user_port"], got["peer_port"]; count = 0 }
  ' "$1" | while read -r host name rest; do
    append_once instances.txt "$host:$name" && append_once "$RECORDS/nodes" "$host $name $rest" || return
  done
}

has_node() {
  cut -d ' ' -f 1 "$RECORDS/nodes" | grep -qxF -- "$1"
}

## lease evdevkit acquire HOST: one moment, so that a deployment that fails has cost no more.
lease() {
  local log=${RECORDS:?}/acquire-${3//[^A-Za-z0-9]/_}.log
  if succeeded "$RECORDS/upload.log" || has_node "$3"; then
    echo "Already paid, and not paid again: $3"
    return
  fi
  test ! -e "$RECORDS/cluster-create.log" || unpaid "$RECORDS/cluster-create.log" || stop 'cluster-create did not finish.' || return
  settings "$RECORDS" "$SCRIPT" || return
  EV_HP_INIT_CFG_PATH=$PWD/$RECORDS/init.json pay "$log" "$@" -c "$(<"$RECORDS/id")" || return
  record "$log" "$3" && has_node "$3" || stop "$log names no instance." || return
}

upload() {
  local log=${RECORDS:?}/upload.log key domain port
  if succeeded "$log"; then return; fi
  settings "$RECORDS" "$SCRIPT" complete || return
  read -r _ _ key domain port _ <"$RECORDS/members"
  : >"$RECORDS/bundle.log"
  EV_HP_OVERRIDE_CFG_PATH=$PWD/$RECORDS/override.json logged "$RECORDS/bundle.log" evdevkit bundle dist "$key" /usr/bin/node -a "$SCRIPT"
  grep -q 'Archive finished' "$RECORDS/bundle.log" && cksum <"dist/$SCRIPT" >"$RECORDS/build" || return
  (($(wc -l <"$RECORDS/members") == 1)) || { echo 'Waiting 30 s for the nodes to sync.' && sleep 30; }
  logged "$log" evdevkit deploy bundle/bundle.zip "$domain" "$port"
  succeeded "$log" || stop "The upload was not confirmed. Run the steps again within the hour. If wss://$domain:$port already runs your contract, first: touch $log.ok"
}

## extend_to MOMENTS [HOST]: a failure at one host does not leave the others to expire.
extend_to() {
  local host name status=0
  succeeded "${RECORDS:?}/upload.log" || stop 'Nothing is uploaded yet.' || return
  while read -r host name _; do
    [[ $host != "${2-$host}" ]] || add_moments "$RECORDS" "$host" "$name" $(($1 - 1)) || status=1
  done <"$RECORDS/members"
  return "$status"
}

finish() {
  release leases
  succeeded "${RECORDS:?}/upload.log" || stop 'Nothing is uploaded yet.' || return
  [[ $(cksum <"dist/$SCRIPT") == "$(<"$RECORDS/build")" ]] || stop 'These leases hold an earlier build, and an upload works once. To deploy this one, ask for steps with a new label.' || return
  awk '{ print "Clients connect to wss://" $4 ":" $5 }' "$RECORDS/members"
}
