#!/usr/bin/env bash
## Each function here becomes one step, and each "# " comment outside a function another.
## They must hold in bash 3.2, and with or without -e.

# These functions write each payment to leases/ before it is made, so that none is made twice.
stop() {
  echo "$*" >&2
  return 1
}

## claim FOLDER: one shell at a time, since a run rewrites files that another would be reading.
## Each leaves its mark before it looks for others, so two cannot both miss the other. The mark of
## a shell that has ended counts for nothing, nor does that of the shell that started this one.
claim() {
  local own=$1/running.${BASHPID:-$$} mark rival
  if test -e "$own"; then return; fi
  for _ in 1 2 3; do
    mkdir -p "$1" && touch "$own" || return
    rival=
    for mark in "$1"/running.*; do
      if [[ $mark == "$own" || ${mark##*.} == "$PPID" ]]; then continue; fi
      if kill -0 "${mark##*.}" 2>/dev/null; then rival=$mark; else rm -f "$mark"; fi
    done
    [[ $rival ]] || return 0
    rm -f "$own" && sleep "0.$((RANDOM % 9 + 1))"
  done
  stop "Another shell is running the steps in this folder: process ${rival##*.}. Run them again when it has ended. If it is idle, first: rm $rival"
}

release() {
  rm -f "$1/running.${BASHPID:-$$}"
}

## evdevkit exits 0 whatever happens, so its output is the only verdict. It may print keys.
logged() {
  { "${@:2}" </dev/null 2>&1 || true; } | while IFS= read -r line || [[ $line ]]; do
    [[ $line == *privateKey* || $line == *secret:* ]] || { echo "$line" >>"$1" && echo "$line"; }
  done
}

succeeded() {
  test -e "$1.ok" || grep -qsE 'Instance created!|Expiry moment:|Contract bundle uploaded!' "$1"
}

## True only on proof: no transaction was sent, the ledger refused it, or the host refunded it.
unpaid() {
  test -e "$1" && awk '
    /Error occurred while (acquiring|extending|creating) the (instance|cluster)/ { failed = 1 }
    /Waiting for|Creating 1st|_ERR|TIMEOUT/ { sent = 1 }
    /Creating 1st/ { several = 1 }
    failed && /HOST_IN(VALID|ACTIVE)|NO_OFFER|NO_TOKEN|Host encryption key|Decimal precision|(code: .|with error )tec|^  transaction: [{]/ { refused = 1 }
    END { exit !(refused && !several || failed && !sent) }
  ' "$1"
}

## A record lapses HOLD seconds after its last payment. What is paid for after that is other time.
lapsed() {
  test -s "$1/held-until" && (($(date +%s) > $(<"$1/held-until")))
}

## pay LOG COMMAND...: only whoever creates LOG runs the command.
pay() {
  command -v evdevkit >/dev/null || stop 'evdevkit is not installed.' || return
  if succeeded "$1"; then
    echo "Already paid, and not paid again: $1"
    return
  fi
  if unpaid "$1"; then cat "$1" >>"${1%/*}/unpaid.log" && rm "$1"; fi
  test -e "$1" || echo $(($(date +%s) + ${HOLD:?})) >"${1%/*}/held-until" || return
  if (set -C && echo "${*:2}" >"$1") 2>/dev/null; then logged "$@"; fi
  if succeeded "$1"; then return; fi
  if unpaid "$1"; then
    stop "Not paid, or refunded: $1. Mend the cause, then run the steps again."
  else
    echo "May have been paid, so it is not tried again: $1. Look at the account's history." >&2
    [[ $3 != extend-instance ]] || echo "If the host confirmed it: touch $1.ok" >&2
    stop "To allow another payment: mv $1 $1.$(date +%s)"
  fi
}

## add_moments FOLDER HOST NAME TOTAL: pays what the folder's logs do not show as paid. An amount
## that the ledger cannot hold is paid in powers of two, which suit any price.
add_moments() {
  local paid=0 part=$4 log
  while ((paid < $4)); do
    log=$1/extend-${3//[^A-Za-z0-9]/_}-after-$paid.log
    if pay "$log" evdevkit extend-instance "$2" "$3" -m "$part"; then
      paid=$((paid + $(awk 'NR == 1 { print $NF }' "$log")))
      part=$(($4 - paid))
    elif ((part & (part - 1))) && grep -qs 'Decimal precision' "$log"; then
      while ((part & (part - 1))); do part=$((part & (part - 1))); done
      echo "Paying in parts instead, $part moments first."
    else
      return 1
    fi
  done
}
