# PATH SIZE: replaces a file with standard input, if all of that arrives.
case $1 in */) fail 'Is a directory' ;; esac
resolve "$1"
folder=${place%/*}/
draft=$folder.anybot-$mark
kept=
if [ -e "$place" ]; then
  require_regular "$place"
  kept=$(stat -c '%a %u:%g' "$place" 2>/dev/null || stat -f '%Mp%Lp %u:%g' "$place") ||
    fail 'Its mode cannot be read'
  umask 077
elif [ ! -d "$folder" ]; then
  try mkdir -p "$folder"
fi

trap 'rm -f "$draft"' EXIT
trap 'exit 1' HUP PIPE TERM
complaint=$(LC_ALL=C tee "$draft" 2>&1 >/dev/null) || fail "${complaint##*: }"
[ $(($(wc -c <"$draft"))) -eq "$2" ] || fail 'Only part of the content arrived'
if [ -n "$kept" ]; then
  # Only root may give a file away, but others can often keep its group.
  chown "${kept#* }" "$draft" 2>/dev/null || chgrp "${kept#*:}" "$draft" 2>/dev/null
  try chmod "${kept% *}" "$draft"
fi
try mv -f "$draft" "$place"
note done
