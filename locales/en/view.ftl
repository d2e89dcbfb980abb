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

## Files

attach = Attach files
attachments = Attachments
remove-attachment = Remove { $name }
uploading = Sending { $name }
drop-files = Drop files to send them to { $name }
file-unreadable = “{ $name }” cannot be read. If it is a folder, compress it first. If it has changed, add it again.
changed-files = Files made or changed
file-created = Created
file-changed = Changed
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
computer-bot = Bot’s computer
computer-host = Your computer
call-queued = Waiting
call-running = Running
call-done = Done
call-failed = Failed
call-stopped = Stopped
call-interrupted = Interrupted
in-background = Moved to the background
exit-status = Exit status { $status }
no-output = No output
no-output-yet = No output yet
picture-failed = The picture could not be loaded.
duration-ms = { $ms } ms
duration-seconds = { $seconds } s
duration-minutes = { $minutes } min { $seconds } s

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
time-zone = Time zone
time-zone-hint = For times in chats, and for daily caps.
time-zone-system = System ({ $zone })
shortcuts = Keyboard shortcuts
shortcut-search = Search bots and messages
shortcut-step = Previous or next bot
shortcut-jump = Go to a bot by its place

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
