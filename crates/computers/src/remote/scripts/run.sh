# FOLDER COMMAND TAG NAME=VALUE...: runs a command. Each line of standard input asks what its tree
# uses. The end of that input, whatever its cause, ends the tree.
locate "$1"
require "$place/."
cd "$place" || fail 'Permission denied'
# The space keeps a leading dash from being an option.
anybot_command=" $2" anybot_tag=$3
shift 3
exec 3<&0 </dev/null

# Prints "tagged PID" for each process that inherited the tag, and for every process
# "PID PARENT GROUP SESSION STATE KILOBYTES SECONDS".
if [ -r /proc/self/stat ]; then
  processes() {
    {
      grep -l "ANYBOT_TREE=$anybot_tag" /proc/[0-9]*/environ
      cat /proc/[0-9]*/stat
    } | awk -v page="${page:-4096}" '
      /^\/proc\// { split($0, path, "/"); print "tagged", path[3] }
      /^[0-9]+ \(.*\) / {
        pid = $1
        sub(/.*\) /, "")
        print pid, $2, $3, $4, $1, $22 * page / 1024, ($12 + $13 + $14 + $15) / 100
      }'
  }
else
  processes() {
    # The brackets keep awk from finding its own arguments.
    ps -A -E -ww -o pid= -o command= | awk "/ANYBOT_TRE[E]=$anybot_tag/"' { print "tagged", $1 }'
    ps -A -o pid= -o ppid= -o pgid= -o state= -o rss= -o time= | awk '{
      seconds = 0
      parts = split($6, time, ":")
      for (i = 1; i <= parts; i++) seconds = seconds * 60 + time[i]
      print $1, $2, $3, $3, $4, $5, seconds
    }'
  }
fi

# The tree is the leader's group and session, whatever has the tag, and all their descendants.
# Prints its "pids", or its "usage": "PROCESSES KILOBYTES SECONDS".
tree() {
  processes | awk -v leader="$leader" -v wanted="$1" '
    $1 == "tagged" { member[$2] = 1; next }
    $5 !~ /^[ZX]/ {
      parent[$1] = $2; size[$1] = $6; time[$1] = $7
      if ($1 == leader || $3 == leader || $4 == leader) member[$1] = 1
    }
    END {
      do {
        grown = 0
        for (pid in parent)
          if (!(pid in member) && (parent[pid] in member)) member[pid] = grown = 1
      } while (grown)
      for (pid in parent) if (pid in member) {
        if (wanted == "pids") print pid
        count++; kilobytes += size[pid]; seconds += time[pid]
      }
      if (wanted == "usage") printf "%d %.0f %.2f\n", count, kilobytes, seconds
    }'
}

# One look can miss a process that is just handing over to its child.
usage() {
  used=$(tree usage)
  case $used in 0*) tree usage ;; *) echo "$used" ;; esac
}

# Freezes the tree first, so that no process reacts to the end of another or loses its parent
# before it is found.
end_tree() {
  rounds=0
  while pids=$(tree pids) && [ -n "$pids" ] && [ "$rounds" -lt 20 ]; do
    kill -STOP $pids
    kill -KILL $(tree pids | sort -rn) $pids
    rounds=$((rounds + 1))
  done
}

note started
{
  if command -v bash >/dev/null; then set -- "$@" bash --norc; else set -- "$@" sh; fi
  set -- sh -c 'echo leader $$; exec env "$@" >&4 2>&4 3<&- 4>&-' sh \
    "ANYBOT_TREE=$anybot_tag" "$@" -c "$anybot_command"
  # A process group of its own, so that `kill 0` in the command spares this script.
  if command -v setsid >/dev/null; then set -- setsid "$@"; else set -m; fi
  "$@"
  echo $?
  times
} 2>/dev/null | {
  trap '' HUP PIPE
  export LC_ALL=C
  cd /
  # If nothing started, an exit status comes first, and must not be taken for a process to end.
  read -r first leader
  [ "$first" = leader ] || fail 'The command could not be started'
  page=$(getconf PAGESIZE)
  {
    while read -r _ <&3; do note usage "$(usage)"; done
    end_tree
    note stopped
  } &
  read -r status
  read -r _
  read -r spent
  note exited "$status" "$spent" "$(usage)"
  # The carrier closes standard input when this script ends.
  wait
} 2>/dev/null
