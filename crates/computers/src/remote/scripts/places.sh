# PATH...: prints where each leads.
for wanted do
  resolve "$wanted"
  printf '%s\000' "$place"
done
note done
