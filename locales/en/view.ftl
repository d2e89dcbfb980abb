# The window's own words. The engine's codes are worded in problems.ftl.

## Words used in several places

cancel = Cancel
close = Close
back = Back
more = More
save = Save
saved = Saved.
create = Create
remove = Remove
remove-question = Remove “{ $name }”?
add = Add
ok = OK
done = Done
edit = Edit
yes = Yes
no = No
edit-entry = Edit { $name }
remove-entry = Remove { $name }
retry = Retry
copy = Copy
copied = Copied
copy-refused = Could not copy
loading = Loading…
name = Name
advanced = Advanced
automatic = Automatic
optional = Optional
none = None
enter-number = Enter a number such as 2.5, with no commas or units.
enter-whole-number = Enter a whole number, in digits only.
number-too-large = Enter at most { $max }.

## Reaching the engine

connecting = Connecting…
reconnecting = AnyBot’s engine is not answering. Reconnecting…
not-connected = AnyBot’s engine is not answering. Try again when it is back.
engine-down = AnyBot is not running
engine-down-help = Start it with this command. This page will connect by itself.
signed-out = You need a new address
signed-out-help = Each address signs you in only once. Run this command, and open the address that it prints.
cannot-show = AnyBot cannot show your bots

## First run

welcome = Welcome to AnyBot
welcome-provider =
    Keep a team of bots, each with a computer of its own.
    First, choose who provides their AI model.
connect = Connect
continue-anyway = Continue anyway
first-bot = Make your first bot
first-bot-help = Give it a face, a name and a model. You can change them all later.
start-chatting = Start chatting
first-bot-name = Scout
found-here = Already on this computer
found-use = Use { $name }
found-key = The key in { $variable }
found-other = Choose another provider

## Sidebar

section-primary = Primary bot
section-pinned = Pinned
section-bots = Bots
new-bot = New bot
no-messages = No messages yet
working = Working
last-turn-failed = The last turn failed
unread = Unread
sidebar-width = Sidebar width
search = Search
clear-search = Clear the search
section-messages = Messages
hit-from-you = You:{ " " }
no-match = No matching bots
no-match-help = No message has these words either.

## Chat

greeting = I have a computer of my own, where I can write files and run commands.
idea-look-around = Look around your computer and tell me what it can do
idea-write = Write a weekend packing list and save it as a file
idea-calculate = Work out 5% compound interest over ten years, as a table
message-placeholder = Message { $name }
send = Send
stop = Stop
new-topic = New topic
restart-bot = Restart this bot
go-to-end = Go to the newest message
load-older = Load earlier messages
load-newer = Load later messages
show-more = Show more
thinking = Thinking
thought = Thought process
retry-count = Retry { $attempt } of { $of }
steering-waiting = Waiting for the bot’s next step
steering-delivered = Reached the bot
steering-unread = Not read yet
text-stopped = Stopped
text-cut-short = Cut short
text-interrupted = Interrupted
text-replaced = Replaced
offer-continue = Continue
offer-regenerate = Regenerate
offer-resend = Resend
pin-bot = Pin
unpin-bot = Unpin
show-folder = Show its folder
cost-unknown = Cost unknown
turn-tokens = Tokens: { $input } in, of which { $cached } cached, and { $output } out
sent-to = To { $name }
sent-by = From { $name }
open-chat = Open the chat with { $name }
awaiting-bot = Waiting for { $name }
bot-failed = { $name } did not finish
helper = Helper
helper-steps = { $count ->
        [one] 1 step
       *[other] { $count } steps
    }

## Files

attach = Attach files
attachments = Attachments
uploading = Sending { $name }
drop-files = Drop files to send them to { $name }
file-unreadable = “{ $name }” cannot be read. If it is a folder, compress it first. If it has changed, add it again.
preview = Preview
open-file = Open
show-file = Show in folder
file-empty = This file is empty.
no-preview = This file has no preview. Open it to see it.
preview-cut = The first { $shown } of { $whole }

## Tool calls

tool-shell = Run
tool-read_terminal = Check terminal
tool-read_file = Read
tool-write_file = Write
tool-edit_file = Edit
tool-search = Search
tool-list_routines = Look at routines
tool-create_routine = Create routine
tool-update_routine = Change routine
tool-delete_routine = Remove routine
tool-run_routine_now = Run routine
tool-list_bots = Look at bots
tool-create_bot = Create bot
tool-update_bot = Change bot
tool-message_bot = Message
tool-list_computers = Look at computers
tool-update_settings = Change settings
tool-load_tools = Load tools
tool-find_tools = Find tools
tool-remember = Remember
tool-forget = Forget
tool-search_history = Search earlier messages
tool-use_skill = Use skill
tool-save_skill = Save skill
tool-web_fetch = Fetch page
tool-web_search = Search the web
tool-browser_open = Open page
tool-browser_read = Read page
tool-browser_act = Use page
tool-browser_screenshot = Look at page
tool-browser_profiles = Browser profiles
tool-request_takeover = Ask you to take over
tool-computer_use_screenshot = Look at screen
tool-computer_use_click = Click
tool-computer_use_mouse_move = Move pointer
tool-computer_use_drag = Drag
tool-computer_use_scroll = Scroll
tool-computer_use_typing = Type
tool-computer_use_press_key = Press
browser-action = { $action ->
        [click] Click
        [double_click] Double-click
        [right_click] Right-click
        [type] Type
        [press] Press
        [select] Choose
        [hover] Point at
        [drag] Drag
        [scroll] Scroll
        [upload] Upload
        [wait] Wait
        [back] Go back
        [switch_tab] Switch tab
        [close_tab] Close tab
        [accept_dialog] Accept dialog
        [dismiss_dialog] Dismiss dialog
        [list] Look at profiles
        [add] Add profile
        [use] Use profile
       *[other] { "" }
    }
computer-bot = Bot’s computer
computer-host = Your computer
call-queued = Waiting
call-running = Running
call-done = Done
call-failed = Failed
call-stopped = Stopped
call-interrupted = Interrupted
awaiting-permission = Waiting for permission
awaiting-you = Waiting for you
not-allowed = Not allowed
no-undo = Cannot be undone
recording = Preparing undo
recording-progress = { $files } of { $of } files
in-background = Moved to the background
exit-status = Exit status { $status }
no-output = No output
no-output-yet = No output yet
picture-failed = The picture could not be loaded.
screenshot = Screenshot
screenshot-not-saved = Not saved. The bot saw this screenshot, but those of your screen are never stored.
downloads = Downloads
downloaded = Downloaded · { $size }
duration-ms = { $ms } ms
duration-seconds = { $seconds } s
duration-minutes = { $minutes } min { $seconds } s

## The live view and taking over

live-view = Live view
surface-of = { $surface ->
        [browser] { $name }’s browser
       *[screen] { $name }’s screen
    }
show-surface = { $surface ->
        [browser] Show its browser
       *[screen] Show its screen
    }
enlarge = Open the large view
show-preview = Show the preview
hide-preview = Hide the preview
take-over = Take over
take-over-its = { $surface ->
        [browser] Take over its browser
       *[screen] Take over its screen
    }
taking-over = Taking over…
hand-back = Hand back
return-to-it = Open
you-control = You are in control
bot-controls = { $name } is in control
still-in-control = { $surface ->
        [browser] You are in control of { $name }’s browser. It waits until you hand back.
       *[screen] You are in control of { $name }’s screen. It waits until you hand back.
    }
bot-asks = { $name } asks:{ " " }
only-watching = You are only watching. Take over to use your mouse and keyboard here.
typing-is-private = { $surface ->
        [browser] What you type during a take-over never reaches the model or the chat.
       *[screen] Your keys never reach the model or the chat, but the bot will see whatever stays on the screen.
    }
remote-keyboard = { $surface ->
        [browser] Keyboard for { $name }’s browser
       *[screen] Keyboard for { $name }’s screen
    }
way-out = frees the keyboard
paste-too-long = Paste at most { $limit } characters at a time.
surface-closed = { $surface ->
        [browser] The browser is not running. Taking over starts it.
       *[screen] The screen is not running. Taking over starts it.
    }
browser-tabs = Tabs
empty-browser = Go to a site and log in. The login stays in this profile, for { $name } to use.
in-profile = Profile: { $name }
blank-tab = New tab
page-back = Go back
reload = Reload
page-address = Page address
page-address-placeholder = Enter a web address
not-an-address = Enter a web address, such as example.com.
page-says = The page says
holds-screen = { $name } is using your mouse and keyboard. Until it stops, nothing can be allowed or changed here.

## Settings

settings = Settings
general = General
theme = Theme
theme-light = Light
theme-dark = Dark
follow-system = System
accent = Accent
accent-bot = Bot colour
accent-black = Black
language = Language
version = Version
version-built = { $version }, built { $time }
update-ready = Ready: { $version }, built { $time }
auto-update = Update automatically while you are away
auto-update-hint = Switches to a newly installed AnyBot when the screen is locked and no bot is working.
restart-title = Restart
restart-hint = Interrupts replies and ends background commands. Chats and files stay.
restart-app = Restart AnyBot
restart-to-update = Restart to update
restarting = Restarting…
time-zone = Time zone
time-zone-hint = For times in chats, routines and daily caps.
time-zone-system = System ({ $zone })
notifications = Notifications
notifications-hint = While you are away, when a bot needs you, finishes or fails.
login-start = Start at login
login-start-hint = So that routines keep running after the computer restarts.
shortcuts = Keyboard shortcuts
shortcut-search = Search bots and messages
shortcut-step = Previous or next bot
shortcut-jump = Go to a bot by its place

## Requests

needs-approval = Needs your approval
needs-take-over = Needs your help
question-computer-tools = Allow { $bot } to use computer tools?
question-local-execution = Allow { $bot } to run tasks on your computer?
question-command = Allow { $bot } to run this command?
question-change = Allow { $bot } to write this file?
ask-about-file = Allow { $bot } to use this file?
question-site = Allow { $bot } to contact this site?
question-address = Allow { $bot } to reach this private address?
question-profile = Allow { $bot } to use the browser profile “{ $profile }”?
question-see-screen = Allow { $bot } to see your screen?
question-control-screen = Allow { $bot } to use your mouse and keyboard?
question-read-browser = Allow { $bot } to read your browser’s tab?
question-submit = Allow { $bot } to submit this?
question-take-over = { $bot } asks you to take over
question-app = { $tool ->
        [create_routine] Allow { $bot } to create this routine?
        [update_routine] Allow { $bot } to change this routine?
        [delete_routine] Allow { $bot } to remove this routine and its history?
        [run_routine_now] Allow { $bot } to run this routine now?
        [create_bot] Allow { $bot } to create this bot?
        [update_bot] Allow { $bot } to change this bot?
        [message_bot] Allow { $bot } to message another bot?
        [save_skill] Allow { $bot } to save this as a skill?
        [update_settings] Allow { $bot } to change these settings?
       *[other] Allow { $bot } to use { $tool }?
    }
argument-name = { $name ->
        [name] Name
        [new_name] New name
        [prompt] Task
        [schedule] Schedule
        [trigger_type] Trigger
        [trigger_source] Sender
        [trigger_events] Events
        [trigger_command] Command to watch
        [trigger_url] Page to watch
        [trigger_selector] Part of the page
        [trigger_path] Folder
        [trigger_computer] Computer
        [check] Check
        [bot] Bot
        [paused] Paused
        [remove] Remove
        [run_tokens] Token cap per run
        [run_dollars] US$ cap per run
        [description] Description
        [instructions] Instructions
        [provider] Provider
        [model] Model
        [pinned] Pinned
        [default_computer] Default computer
        [message] Message
        [files] Files
        [theme] Theme
        [accent] Accent
        [time_zone] Time zone
       *[other] { $name }
    }
why-computer-tools = Its computer tools are off, and its next step needs them to run commands or work with files. Allowing it once lasts for this turn.
why-local-execution = It could then read your files, except secrets such as keys and browser data. Changing a file needs its own permission. Allowing it once lasts for this turn, and “always” applies to every bot.
why-site = The bot has read private data in this topic, and you have not named this site. What it sends there could include that data.
why-fake-ip = A VPN in fake-IP mode, such as Clash or Surge, gives every site an address like this. If you use one, add 198.18.0.0/15 to “Allowed private addresses” in Settings → Computers, and AnyBot will leave it to the VPN where public names lead.
why-address = This address is on your computer or a private network, which bots cannot reach unless you allow it.
why-profile = It could then use every site that is logged in there, as you. Allowing it once lasts for this turn.
why-see-screen = Whatever shows on your screen goes to its model’s provider. The screenshots are not saved on this computer. Allowing it once lasts for this turn.
control-screen-warning = It could then do whatever you could at the keyboard, in any app, outside its sandbox and with no undo.
why-control-screen = A marker on your screen names the bot and the key that stops it. Allowing it once lasts for this turn.
why-read-browser = It could then open links in your own browser and read the page in front, with your logins. Allowing it once lasts for this turn.
why-submit = This profile may hold your logins, so the site would take this as coming from you. The labels are the page’s own words.
submit-site = Site
submit-control = Action
caution-no-undo = What this changes cannot be undone.
caution-outside-sandbox = It would run outside the sandbox, where it can read and change all that you can, secrets included.
caution-no-sandbox = No sandbox can start, so nothing would confine this.
caution-rule = It matches an “Always ask” rule: { $rule }
caution-unreviewed = Auto-review could not decide, so it is up to you.
caution-denied-before = Earlier in this turn you denied something on this computer. This may be another way to do the same.
caution-for-bot = It is working for { $name }, whose own permissions limit this too.
scroll-for-all = There is more. Scroll to read all of it.
runs-in = Runs in
may-change = May change
may-change-anything = Anything that the account can change
may-change-nothing = None of your folders
leads-to = Leads to
always-keeps = “Always” covers
allow-once = Allow once
always-computer-tools = Always let this bot use computers
always-local-execution = Always allow on this computer
deny = Deny
denial-reason = If you deny it, tell the bot why (optional)
decline = Decline
decide-later = Decide later
allow-direct = ⚡ Allow all, and act directly from now on
requests-behind = { $count } more
answered-once = Allowed once
answered-always = Always allowed
answered-direct-mode = Allowed, and direct mode turned on
answered-deny = Denied
take-over-answered = { $answer ->
        [deny] Not taken over
       *[other] Handed back
    }
withdrawn = Closed without an answer
denied-because = Your reason: { $reason }

## Undo

changes-title = { $count ->
        [one] 1 file changed
       *[other] { $count } files changed
    }
changed-files = Changed files
change-added = Created
change-changed = Edited
change-removed = Removed
count-added = { $count } created
count-changed = { $count } edited
count-removed = { $count } removed
show-all = Show all { $count }
show-diff = Show what changed
no-diff = This file is not text, or is too large to compare.
diff-cut = The rest of this change is too long to show.
empty-diff = No line of text changed.
undo = Undo
redo = Redo
changes-undone = Undone
changes-expired = Too old to undo
left-alone = { $count ->
        [one] 1 file was left alone, because it has changed since or could not be put back:
       *[other] { $count } files were left alone, because they have changed since or could not be put back:
    }
and-more = And { $count } more.
recover-computer = Recover this bot’s computer
recover-choose = Return the bot’s folder to how it was before one of these messages.
recover-nothing = There is nothing to go back to yet. A point is kept for each turn that changes the bot’s folder.
recover-question = Return the bot’s folder to how it was before this message?
recover-effect = Files made since then are removed, and edits are reversed, your own too. Its background commands end. The chat stays, and you can undo the recovery from it.
recover = Recover
recover-result = { $count ->
        [0] No file was changed.
        [one] Recovered. 1 file was changed.
       *[other] Recovered. { $count } files were changed.
    }
recovered = The bot’s computer was recovered

## Routines

routines = Routines
routines-of = { $name }’s routines
routines-help = Routines run even with the window closed. You can also make or change one by asking in the chat.
routines-troubled = { $count ->
        [one] 1 routine needs attention
       *[other] { $count } routines need attention
    }
no-routines = { $name } can work while you are away
no-routines-help = Just ask in the chat. Say what to do and when, and it sets the routine up.
idea-briefing = Every weekday at 8:00, brief me on the news in tech
idea-watch = Watch a web page, and tell me when it changes
idea-folder = When a file lands in your inbox folder, summarise it
orphans = Routines without a bot
orphan-count = { $count ->
        [one] 1 routine has no bot
       *[other] { $count } routines have no bot
    }
orphans-help = Their bot was removed, so they cannot run. Open one to give it to another bot.
no-orphans = Every routine has a bot.
give-to = Give it to
give = Hand over
all-routines = All routines
routine-paused = Paused
routine-waiting = Waiting
routine-running = Running
routine-failing = Failing
routine-needs-you = Needs you
routine-finished = Finished
routine-switch = Keep “{ $name }” on
run-now = Run now
pause-routine = Pause
resume-routine = Resume
remove-routine-effect = It never runs again, and its history is deleted. What it wrote in the chat stays.
next = Next
next-run = Next: { $time }
next-runs = Next runs
next-looks = Next looks
when-webhook = { $source ->
        [github] When GitHub sends a webhook
        [sentry] When Sentry sends a webhook
        [pagerduty] When PagerDuty sends a webhook
       *[other] When a webhook arrives
    }
when-watch = When a command’s output changes · { $schedule }
when-page = When a page on { $site } changes · { $schedule }
when-folder = When new files arrive in { $path }
run-cap = Cap per run
token-count = { $count } tokens

## A routine’s runs

run-history = History
no-runs = It has not run yet.
run-waiting = Waiting for the bot to be free
run-running = Running
run-success = Done
run-cancelled = Stopped
run-error = Failed
run-needs-you = Needed you
run-missed = { $count ->
        [1] Missed
       *[other] Missed { $count } times
    }
nothing-to-report = Nothing to report
quiet-runs = { $count ->
        [1] Nothing to report
       *[other] { $count } runs with nothing to report
    }
last-at = Last: { $time }
cause-asked = Run on request
cause-webhook = Webhook
cause-watch = Something changed
cause-folder = New files
late = Late
late-since = Late, due { $time }
started-at = Started { $time }
show-run = Show in the chat: { $time }

## Editing a routine

new-routine = New routine
edit-routine = Edit routine
routine-name-placeholder = For example, Morning briefing
routine-bot = Bot
routine-prompt = Task
routine-prompt-placeholder = What to do each time. A run sees nothing of the chat, so say it all here.
routine-start = What starts it
start-schedule = Schedule
start-webhook = Webhook
start-watch = Command
start-page = Page
start-folder = Folder
about-start = { $start ->
        [webhook] Another service wakes the bot. You get its address and set its secret once it is saved.
        [page] Fetches a public page, using no tokens, and wakes the bot when its text changes.
        [watch] Runs a command on the bot’s computer, using no tokens, and wakes the bot when the output changes.
       *[other] Wakes the bot once new files in a folder have stopped growing.
    }
repeat = Repeat
frequency-once = Once
frequency-minutely = By the minute
frequency-hourly = Hourly
frequency-daily = Daily
frequency-weekly = Weekly
frequency-monthly = Monthly
frequency-yearly = Yearly
interval = Every
interval-unit = { $frequency ->
        [minutely] minute
        [hourly] hour
        [daily] day
        [weekly] week
        [monthly] month
       *[other] year
    }
interval-units = { $frequency ->
        [minutely] minutes
        [hourly] hours
        [daily] days
        [weekly] weeks
        [monthly] months
       *[other] years
    }
once-date = Date
time-of-day = Time
on-days = On
short-weekday = { $day ->
        [MO] Mon
        [TU] Tue
        [WE] Wed
        [TH] Thu
        [FR] Fri
        [SA] Sat
       *[other] Sun
    }
day-by = On
day-by-number = A date
day-by-weekday = A weekday
month = Month
month-day = Day
short-month-hint = A shorter month uses its last day.
which-week = Which
nth-week = { $week ->
        [1] First
        [2] Second
        [3] Third
        [4] Fourth
        [5] Fifth
       *[other] Last
    }
weekday = Weekday
own-zone = Your time zone
until = Last day (optional)
until-none = No end
until-clear = Clear
no-runs-to-come = No run is to come.
wrong-interval = The interval takes a whole number from 1 to { $max }.
wrong-field = { $name ->
        [time] Enter the time of day.
        [date] Enter a date that exists.
        [until] Enter a last day that exists, or leave it empty.
        [timezone] That time zone is not known. Choose another.
       *[other] Choose a day that exists.
    }
never-runs = { $name ->
        [date] That time has passed. Choose a later one.
        [until] The last day comes before the next run, so it would never run.
       *[other] No month that it reaches has that day, so it would never run.
    }
webhook-source = Sender
source-github = GitHub
source-sentry = Sentry
source-pagerduty = PagerDuty
source-bearer = Other, with a bearer secret
webhook-events = Events
webhook-events-hint = Separate them with commas. Empty means all.
all-events = All
webhook-url = Address
webhook-secret = Secret
webhook-secret-hint = { $source ->
        [github] Enter the same secret in the webhook’s settings on GitHub. A new one replaces the old.
        [sentry] Paste the client secret of your Sentry integration. A new one replaces the old.
        [pagerduty] Paste the secret that PagerDuty showed for this webhook. A new one replaces the old.
       *[other] The sender puts it after “Authorization: Bearer”. A new one replaces the old.
    }
secret-placeholder = Paste a secret
secret-replace = Paste a new secret to replace it
generate-secret = Generate one
generate-another = Generate a new one
secret-made = Copy this secret now. It is never shown again.
secret-missing = It takes no deliveries until it has a secret.
set-secret = Set its secret
watch-command = Command
page-selector = Part of the page
page-selector-hint = A CSS selector. Left empty, the main content is compared.
folder-computer = Computer
folder-path = Path
check-and-caps = Check and caps
routine-check = Check
routine-check-hint = A command on the bot’s computer that must exit 0 after each run. If it fails, the bot gets one chance to mend its work.
run-tokens = Token cap per run
run-dollars = Spending cap per run (US$)

## Computers

computers = Computers
sandbox = Sandbox
sandbox-hint = Each bot has a sealed folder, where it works without asking. It can reach the internet from there, but not your files.
sandbox-down-hint = Until it can start, bots ask before every command.
sandbox-works = Working
local-execution = Run on this computer
local-execution-hint = Bots can read your files, except secrets, and need permission to change them.
locked = 🔒 Set by your administrator and cannot be changed
ssh-computers = SSH computers
ssh-hint = Reached with your own SSH settings and keys. Changes there cannot be undone.
ssh-connected = Connected
add-computer = Add a computer
add-computer-title = Add an SSH computer
computer-name-hint = What you and your bots will call it.
ssh-destination = SSH destination
ssh-destination-hint = user@host, ssh://user@host:port, or an alias from your SSH configuration.
ssh-config = SSH configuration file
ssh-config-hint = The full path of a file to read instead of ~/.ssh/config.
test-and-add = Test and add
host-key-unknown = { $host } is not known yet. This is the fingerprint of its host key:
host-key-help = Accept it only if it matches the one that the computer itself or its owner gives you. A different one may mean that something is posing as it.
host-key-accept = Accept and add
remove-computer-effect = Its saved permissions are removed too, and bots that had it as their default go back to their own computer. Nothing on it is deleted.
profiles = Browser profiles
profiles-hint = Each holds its own logins, apart from your browser’s. Open its window to log in.
add-profile = Add a profile
profile-name-hint = Bots can share it. Each one asks you before it first uses it.
profile-name-placeholder = For example, Work
default-profile = Default
default-profile-of = Default ({ $name })
profile-in-use = Profile in use
profile-used-by = Used by { $names }
profile-unused = Not in use
profile-has-logins = May hold your logins
profile-window-open = Its window is open. Close it so that bots can use the profile.
open-window = Open window
remove-profile-effect = Its logins, cookies and saved permissions go with it, for good. Bots that use it go back to their Default.
remove-default-effect = Its logins, cookies and saved permissions go with it, for good. The bot starts again with an empty one.
web-search = Web search
web-search-hint = A search service is faster than the browser, and meets no CAPTCHAs.
search-service = Search with
search-in-browser = The bot’s browser
searcher-searxng = SearXNG
searcher-brave = Brave Search
searcher-tavily = Tavily
searxng-address-hint = Your SearXNG server. Its JSON format must be turned on.
search-key-hint = Kept on this computer, sent only to this service, and never shown again.
search-works = Saved. A trial search worked.
network-allow = Allowed private addresses
network-allow-hint = Addresses on this computer and on private networks are closed to bots, except these.
network-allow-new = New address
network-allow-example = host:port, for example localhost:3000
webhook-address = Address for webhooks
webhook-address-hint = Left empty, only this computer can deliver them. With an address on your network, others there can too.
webhook-address-example = IP address:port, for example 192.168.1.20:8787

## Permissions

permissions = Permissions
direct-mode = ⚡ Direct mode
direct-mode-hint = Every bot acts on your computer without asking, except for the “Always ask” rules and folders that undo cannot record. Secrets stay hidden.
auto-review = Auto-review
auto-review-hint = Before a bot asks you, a model checks the action against the two lists below. In doubt, it asks.
allow-rules = Allow without asking
allow-rules-hint = Write each rule in your own words.
allow-rules-example = For example, running the tests of my projects
ask-rules = Always ask
ask-rules-hint = These win when both lists match.
ask-rules-example = For example, pushing to a Git remote
new-rule = New rule
built-in = Built in
restore-rules = Restore the built-in rules
rule-deleting = Deleting files or folders
rule-paying = Paying, buying or transferring money
rule-posting = Posting, commenting or messaging from your accounts
rule-new-site = Contacting a new site after reading private data
grants = Saved permissions
grants-hint = “Ask first” asks once in each turn. “Never” refuses without asking.
no-grants = None yet. Each “Always allow” that you choose is listed here.
every-computer = All of its computers
its-browser = Its browser
only-for-bot = Only while working for { $name }
covers-files = Changing files in { $folder }
covers-command = Commands that start with “{ $prefix }”
covers-command-in = Commands that start with “{ $prefix }”, in { $folder }
covers-place = Connecting to { $place }
covers-profile = Using the browser profile “{ $name }”
right-see-screen = Seeing your screen
right-control-screen = Using your mouse and keyboard
right-read-browser = Reading your browser’s tab
level-ask-first = Ask first
level-ask-every-time = Ask every time
level-always = Always allow
level-never = Never
revoke = Revoke
decision-log = Log
decision-log-hint = What was allowed or refused, and by whom or by which rule.
no-decisions = Nothing has needed permission yet.
ruling-only-reads = Allowed, since it only reads
ruling-person = Allowed by you
ruling-grant = Allowed by a saved permission: { $coverage }
ruling-rule = Allowed by your rule: { $rule }
ruling-direct-mode = Direct mode: allowed automatically
ruling-denied = Denied by you
ruling-never = Set to Never: { $coverage }
ruling-refused = Refused: always off limits, or locked by an administrator

## Usage

usage = Usage
all-bots = All bots
usage-measure = Measure
usage-period = Period
usage-days = { $count } days
usage-tokens = Tokens
usage-cost = Cost
usage-bot = Bot
usage-day = Day
usage-caps = Today, of its daily cap
usage-by-bot = By bot
usage-by-day = Day by day
usage-chart = Usage for each day. The tables below have the numbers.
usage-none = Nothing was used in these days.
usage-no-price = No cost is known. Enter the model’s price in Bot settings.
usage-help = Cached tokens are not counted. Choose a bot to see it alone. Caps and prices are in Bot settings.
usage-default-cap = Where a bot has no cap, work that you did not start, such as a routine, stops at 2 million tokens a day.
cap-line = Daily cap: { $amount }
at-least = At least { $amount }
unknown = Unknown

## Providers

providers = AI providers
provider = Provider
providers-added = Your providers
providers-add = Add a provider
kind-xai = xAI
kind-openai = OpenAI
kind-anthropic = Claude
kind-gemini = Gemini
kind-openrouter = OpenRouter
kind-ollama = Ollama
kind-compatible = Custom (OpenAI-compatible)
custom-provider-name = Custom
provider-address = Address
provider-address-usual = Leave it empty to use the usual address.
provider-address-custom = The server’s base URL, which usually ends in /v1.
provider-key = API key
provider-key-hint = Kept on this computer, sent only to this provider, and never shown again.
key-paste = Paste your key
key-saved = Saved. Type to replace it
key-forget = Clear
stall-seconds = Silence limit (seconds)
stall-seconds-hint = A request ends when the model has sent nothing for this long.
test = Test
save-and-test = Save and test
test-passed = Connected. { $count ->
        [one] One model is available.
       *[other] { $count } models are available.
    }
remove-provider-effect = Its key is deleted from this computer too.

## Bots

bot-settings = Bot settings
bot-name-placeholder = For example, Scout
model = Model
model-placeholder = Choose one, or type its id
choose = Choose
search-models = Search models
no-models = No model matches. You can still type its id.
description = Description
description-placeholder = What it is for, in one line
instructions = Instructions
instructions-placeholder = How it should work and write. It follows this in every turn.
pin = Pin in the sidebar
make-primary = Make this the primary bot
already-primary = To change this, make another bot primary.
computer-tools = Computer tools
computer-tools-hint = When off, it asks before it runs commands or touches files.
default-computer = Default computer
network = Network
network-hint = When off, its sandboxed commands are offline. Its model still works.
effort = Reasoning effort
effort-low = Low
effort-medium = Medium
effort-high = High
context-tokens = Context (tokens)
step-limit = Steps per turn
fallback-provider = Fallback provider
fallback-hint = Takes over a turn when the retries are used up.
fallback-model = Fallback model
daily-tokens = Daily token cap
daily-dollars = Daily spending cap (US$)
no-cap = Not set
price-input = Input price
price-cached = Cached price
price-output = Output price
price-hint = US$ per million tokens. Used when the provider reports no cost, and cleared when the model changes.
remove-bot = Remove bot
remove-bot-effect = Its chat is deleted for good. Its folder is kept, with every file in it:

## Memory

memory = Memory
memory-hint = Short notes that this bot keeps across topics and routines. It writes them itself, and you can too.
no-notes = No notes yet. Ask it to remember something, or add one here.
new-note = New note
note-placeholder = For example, I prefer short answers in metric units
add-note = Add note
edit-note = Edit note
remove-note-question = Remove this note?
note-count = { $count ->
        [one] 1 note
       *[other] { $count } notes
    }
memory-full = { $percent }% full
memory-used = { $used } of { $limit } bytes used
general-unsaved = Your changes under General are not saved yet.
review-changes = Review

## MCP servers

connections = Connections
servers = MCP servers
servers-hint = Tools from other programs and services. A bot asks before it uses one.
no-servers = None yet. You can paste the ones that you use in another app.
add-server = Add a server
add-server-title = Add an MCP server
add-servers = Add { $count } servers
edit-server = Edit server
use-connection = Use { $name }
used-by = Bots that use it
bot-count = { $count } bots
server-way = How to add it
server-name-placeholder = For example, notes
server-command = Command
server-command-hint = With its arguments. Put quotes around one that has spaces.
server-address = Address
server-address-hint = It often ends in /mcp or /sse. If it wants you to sign in, that comes next.
server-target-kept = Leave it empty to keep it. Changing it resets the sign-in, saved permissions, read-only trust and advanced fields.
server-rights = This starts a program on your computer with your own rights, outside the sandbox. It can read and change whatever you can, so add only one that you trust.
server-rights-short = Runs with your rights, outside the sandbox.
server-cwd = Working folder
client-id = OAuth client ID
client-id-hint = Only for a service that makes you register the app yourself.
client-secret = OAuth client secret
server-variables = Environment variables
server-headers = Headers
add-variable = Add a variable
add-header = Add a header
variable-name = Variable name
header-name = Header name
server-value = Value
server-value-kept = Unchanged
server-values-hint = Values are kept like your providers’ keys, and never shown again.
paste-json = Paste JSON
servers-json = Configuration
servers-json-hint = The “mcpServers” JSON from another app. Nothing starts until you add it.
left-out = Left out
server-state = State
server-idle = Starts when used
server-starting = Starting…
server-ready = Ready
server-signing-in = Signing in…
server-failed = Not working
server-test-passed = It works, and has { $count ->
        [one] one tool.
       *[other] { $count } tools.
    }
sign-in-needed = Needs sign-in
sign-in = Sign in
sign-out = Sign out
cancel-sign-in = Cancel sign-in
sign-in-waiting = Continue in your browser.
sign-in-link = Open the page again
trust-read-only = Trust its read-only marks
trust-read-only-hint = Tools that it marks as read-only then run without asking. AnyBot cannot check the marks.
server-tools = { $count ->
        [one] 1 tool
       *[other] { $count } tools
    }
search-tools = Search tools
no-tool-matches = No tool matches.
read-only = Read-only
no-description = It has no description.
remove-server-effect = No bot can use it any more. Its keys, its sign-in and its saved permissions are deleted.
use-server = MCP
server-named = MCP server “{ $name }”
question-server-tool = Allow { $bot } to use this tool?
no-arguments = It is given no arguments.
covers-server-tool = Using “{ $tool }” from { $name }

## Skills

skills = Skills
skills-hint = Instructions for a kind of work, which a bot reads when it needs them.
no-skills = None yet. Install some, or tell a bot to “save this as a skill”.
add-skills = Install skills
install = Install
skill-source = Folder or git address
skill-source-placeholder = ~/skills or https://github.com/…
skill-source-hint = Every folder in it that has a SKILL.md is copied. Bots follow what a skill says, so install only what you trust.
skills-installed = Installed: { $names }
replace-skills = Replace what is installed
skill-origin = From
skill-by-bot = Written by { $name }
skill-from-template = The template “{ $name }”
skill-files = Files
executable = Program
not-text = This file is not text, so it cannot be shown.
remove-skill-effect = No bot can use it any more, and AnyBot’s copy is deleted. A folder that it was installed from stays.
skill-replaces = This replaces the installed skill of the same name, for every bot that uses it.
why-save-skill = It will follow these instructions whenever it uses the skill. You can remove the skill under Settings → Connections.

## Export and templates

export-chat = Export chat
export-chat-help = Saves this bot’s whole chat as a Markdown file.
export-template = Export as template
export-template-help = Saves this bot’s name, look, instructions, skills and routines as a file that someone else can import. Its chat, memory, keys, permissions and MCP servers stay here.
save-to-downloads = Save to Downloads
choose-template = Import a template…
import-template = Import a template
import = Import
template-help = This is all that the template holds, and nothing is made until you import it. It brings no key or permission, and its routines arrive paused.
template-your-bot = Your new bot
imported-as = That name is taken, so it will be called “{ $name }”.

## Avatars

avatar-colour = Colour
avatar-shape = Shape
colour-red = Red
colour-orange = Orange
colour-yellow = Yellow
colour-green = Green
colour-cyan = Cyan
colour-blue = Blue
colour-purple = Purple
colour-magenta = Magenta
colour-brown = Brown
shape-arch = Arch
shape-bean = Bean
shape-blob = Blob
shape-capsule = Capsule
shape-cloud = Cloud
shape-clover = Clover
shape-crystal = Crystal
shape-cylinder = Cylinder
shape-dome = Dome
shape-egg = Egg
shape-flower = Flower
shape-gem = Gem
shape-heart = Heart
shape-hex = Hexagon
shape-house = House
shape-leaf = Leaf
shape-pebble = Pebble
shape-pumpkin = Pumpkin
shape-shield = Shield
shape-sparkle = Sparkle
shape-square = Square
shape-squircle = Squircle
shape-star = Star
shape-tablet = Tablet
shape-teardrop = Teardrop
shape-wedge = Wedge
