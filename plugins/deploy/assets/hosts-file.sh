#!/usr/bin/env bash
## Goes after payments.sh.

## read_hosts COUNT: sets HOSTS to the first different addresses of hosts.txt, however it was saved.
read_hosts() {
  local found
  found=$(LC_ALL=C tr -d '"\000\357\273\277\376\377' <hosts.txt | tr '\r' '\n' | awk -v most="$1" '{ gsub(/[,;]/, " ") } /^[ \t]*r/ && !seen[$1]++ && ++count <= most { printf "%s ", $1 }')
  read -ra HOSTS <<<"$found"
  ((${#HOSTS[@]} == $1)) || { HOSTS=() && stop "hosts.txt must list $1 different hosts."; }
}
