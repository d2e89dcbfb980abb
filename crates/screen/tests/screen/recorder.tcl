# Covers the screen, red with a blue corner, and prints each event with the modifiers that were on.
# The argument is how many milliseconds it takes over each key.
fconfigure stdout -buffering line -encoding utf-8
wm geometry . [winfo screenwidth .]x[winfo screenheight .]+0+0
. configure -background #ff0000
place [frame .corner -background #0000ff -width 40 -height 40] -relx 1 -rely 1 -anchor se
bind all <Tab> {}
bind . <Double-ButtonPress-1> {puts "double %X,%Y"}
bind . <ButtonPress> {puts "+%b %X,%Y [expr {%s & 255}]"}
bind . <ButtonRelease> {puts "-%b %X,%Y"}
bind . <B1-Motion> {puts "drag %X,%Y"; update idletasks}
bind . <KeyPress> {after [lindex $argv 0]; puts "key %K [expr {%s & 255}] [string map {\r ⏎} %A]"}
tkwait visibility .
focus -force .
update
puts ready
