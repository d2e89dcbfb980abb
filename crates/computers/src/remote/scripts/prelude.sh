# Precedes every script. $mark sets a note apart from data; descriptor 4 leads to the engine.
exec 4>&1
note() { printf '\036%s%s\n' "$mark" "$*" >&4; }
fail() { note fault "$1"; exit 1; }

# Runs a program. If it fails, the end of its complaint says why.
try() { complaint=$(LC_ALL=C "$@" 2>&1 >&4) || fail "${complaint##*: }"; }
require() { [ -e "$1" ] || try ls -dL "$1"; }
require_regular() {
  [ ! -d "$1" ] || fail 'Is a directory'
  [ -f "$1" ] || fail 'Not a regular file'
}

# Sets $place to an absolute path, which no program can take for an option.
locate() {
  case $1 in
    /*) place=$1 ;;
    '~') place=$HOME ;;
    '~/'*) place=$HOME/${1#??} ;;
    *) place=$HOME/$1 ;;
  esac
}

# Sets $place to where a path leads, with every link followed. Its end need not exist.
resolve() {
  locate "$1"
  rest=$place/ place= links=0
  while [ -n "$rest" ]; do
    name=${rest%%/*}
    rest=${rest#*/}
    if [ "$name" = .. ]; then
      place=${place%/*}
    elif [ -z "$name" ] || [ "$name" = . ]; then
      continue
    elif [ -L "$place/$name" ]; then
      links=$((links + 1))
      [ "$links" -le 40 ] || fail 'Too many levels of symbolic links'
      # The dot keeps a newline at the end of the target.
      target=$(readlink -n "$place/$name" && echo .) || fail 'A link cannot be read'
      case $target in /*) place= ;; esac
      rest=${target%.}/$rest
    else
      place=$place/$name
    fi
  done
  place=${place:-/}
}

note ready
case $HOME in /*) ;; *) fail 'The account has no home folder' ;; esac
