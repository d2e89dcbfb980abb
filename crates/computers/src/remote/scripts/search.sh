# PATH SIEVE: says where a search starts, then takes orders. The engine chooses every folder to
# list and every file to read.
export LC_ALL=C
sieve=$2

# FOLDER...: prints the ignore rules of each, weakest first.
rules() {
  index=0
  for folder do
    for file in "$folder/.git/info/exclude" "$folder/.gitignore" "$folder/.ignore"; do
      if [ -f "$file" ] && [ ! -L "$file" ]; then
        note rules "$index"
        head -c 1000000 "$file"
        echo
      fi
    done
    index=$((index + 1))
  done
}

list() {
  for folder do
    [ -r "$folder" ] && [ -x "$folder" ] || note unreadable
  done
  note folders
  find "$@" -mindepth 1 -maxdepth 1 -type d -print0
  note files
  find "$@" -mindepth 1 -maxdepth 1 -type f -print0
  note others
  find "$@" -mindepth 1 -maxdepth 1 ! -type d ! -type f -print0
}

# FILE...: prints the lines that pass the sieve. Given one file, grep leaves out its name.
scan() {
  note batch
  for file do
    [ -r "$file" ] || note unreadable
  done
  grep -EIn -e "$sieve" "$@"
}

locate "$1"
require "$place"
[ -d "$place" ] || require_regular "$place"
printf '%s\000' "$HOME" "$place"
resolve "$HOME"
printf '%s\000' "$place"
resolve "$1"
printf '%s\000' "$place"
[ -d "$place" ] && printf 'folder\000' || printf 'file\000'
note done

while IFS= read -r order; do
  eval "$(printf %b "$order")" </dev/null 2>/dev/null
  note done
done
