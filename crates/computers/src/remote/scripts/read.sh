# PATH LIMIT: prints the start of a regular file.
locate "$1"
require "$place"
require_regular "$place"
try head -c "$2" "$place"
note done
