
# The command line.

cli-already-running = An engine is already running on { $folder }. End it with “anybot quit”.
cli-engine-lost = The engine stopped unexpectedly. Run the command again to start it.
cli-engine-lost-in-turn = The engine stopped unexpectedly. Your message is saved: “anybot history { $name }” shows how far the bot got, and “anybot continue” or “anybot resend” goes on.
cli-empty-key = Standard input held no key, so nothing was saved.
cli-engine-unresponsive = The engine (process { $pid }) does not answer. End that process and try again.
cli-not-running = AnyBot is not running.
cli-running = AnyBot { $version } is running (process { $pid }).
cli-update-ready = { $update } is installed. “anybot restart” switches to it.
cli-open-address = Open this address in a browser. It works once:
cli-window-failed = The window could not be opened. “anybot url” prints an address for a browser.
cli-type-message = Type the message, then press Enter and Ctrl-D.
cli-type-key = Paste the key, then press Enter and Ctrl-D.
cli-input-not-utf8 = Standard input is not UTF-8 text. Convert it first, for example with: iconv -f BIG5 -t UTF-8
cli-cannot-read = Cannot read { $path }.
cli-wrong-value = “{ $value }” is not a value of this setting. Use one of: { $choices }.
cli-model-needed = Give a model with --model. To list them, run: anybot provider models { $name }
cli-provider-added = Added the provider { $name }.
cli-bot-added = Added { $name }. Its folder is { $folder }
cli-bot-removed = Removed { $name } and its chat. Its files are still in { $folder }
cli-saved = Saved { $name }.
cli-you = You
cli-speaker = { $name }{ $state ->
        [streaming] {" "}(still writing)
        [stopped] {" "}(stopped)
        [cut-short] {" "}(cut short)
        [interrupted] {" "}(interrupted)
        [replaced] {" "}(replaced)
       *[complete] {""}
    }:
cli-outcome = { $outcome ->
        [success] success
        [cancelled] cancelled
       *[error] error
    }
cli-needs-approval = needs approval
cli-working = working
cli-failed = failed
cli-idle = idle
cli-unknown = unknown

## Requests

cli-request = Request { $id }:{" "}
cli-ask-computer-tools = Allow { $bot } to use computer tools?
cli-ask-local-execution = Allow { $bot } to run tasks on your computer?
cli-ask-command = Allow { $bot } to run this command on { $computer }?
cli-ask-change = Allow { $bot } to change this file on { $computer }?
cli-ask-site = Allow { $bot } to contact { $place } from { $computer }?
cli-ask-address = Allow { $bot } to connect to { $place } from { $computer }?
cli-ask-profile = Allow { $bot } to use the browser profile “{ $place }”, with its logins?
cli-ask-see-screen = Allow { $bot } to see your screen?
cli-ask-control-screen = Allow { $bot } to use your mouse and keyboard?
cli-ask-read-browser = Allow { $bot } to open links in your browser and read its tab?
cli-ask-submit = Allow { $bot } to send this, with your logins?
cli-ask-server-tool = Allow { $bot } to use the MCP tool { $place }?
cli-ask-take-over = { $bot } asks you to take over.
cli-ask-app = Allow { $bot } to { $place ->
        [create_routine] create this routine
        [update_routine] change this routine
        [delete_routine] delete this routine and its history
        [run_routine_now] run this routine now
        [create_bot] create this bot
        [update_bot] change this bot
        [update_settings] change these settings
        [save_skill] save this skill
       *[other] use { $place }
    }?
cli-computer-own = its own computer
cli-computer-host = your computer
cli-computer-named = the computer “{ $name }”
cli-card-long = That is { $rows ->
        [one] one line
       *[other] { $rows } lines
    } and { $characters } characters. Read it from its start.
cli-card-cwd = Runs in: { $text }
cli-card-writes = May change: { $text }
cli-card-writes-nothing = May change: only temporary folders
cli-card-writes-anything = May change: anything that the account can, as no sandbox confines it
cli-card-file = File: { $text }
cli-card-why-site = This topic holds private data, which the bot could send there. You have not named this site.
cli-card-why-address = That is { $text }, on this machine or a private network.
cli-card-page = Page: { $text }
cli-card-control = Action: { $text }
cli-card-take-over = Take over in the window (run “anybot”). Allowing this tells the bot that you have finished.
cli-card-see-screen = Whatever shows on your screen goes to its model’s provider.
cli-card-control-screen = It can then do whatever you could do at the keyboard, and none of it can be undone.
cli-card-read-browser = It can then read any page that you are logged in to there.
cli-card-once-is-a-turn = Allowing it once lasts for this turn.
cli-card-always = “Always” allows: { $text }
cli-card-always-tools = “Always” turns this bot’s computer tools on.
cli-card-always-local = “Always” turns local-execution on, for every bot.
cli-caution-no-undo = This cannot be undone.
cli-caution-outside-sandbox = It would run outside the sandbox, where it can read your secrets too.
cli-caution-no-sandbox = It would run with no sandbox. { $text }
cli-caution-rule = It matches an “Always ask” rule: { $text }
cli-caution-unreviewed = Auto-review could not decide.
cli-caution-denied-before = You denied something on this computer earlier in this turn.
cli-caution-for-bot = It is working for { $text }, whose rights limit it too.
cli-prompt = Type yes (this once), or no and any reason:
cli-prompt-always = Type yes (this once), always, or no and any reason:
cli-answer-with = Answer with “anybot allow { $id }” or “anybot deny { $id }”, or in the window.
cli-answer-with-always = Answer with “anybot allow { $id }”, “anybot allow { $id } --always” or “anybot deny { $id }”, or in the window.
cli-waiting = Waiting for the answer…
cli-requests-none = No request is open.
cli-state-open = Needs your approval
cli-state-withdrawn = Closed without an answer
cli-state-once = Allowed once
cli-state-always = Always allowed
cli-state-direct-mode = Allowed, and direct mode is on
cli-state-deny = Denied
cli-state-handed-back = Handed back

## Grants, rules and rulings

cli-covers-files = changing files in { $folder }
cli-covers-command = commands that start with “{ $what }”, changing no folder
cli-covers-command-in = commands that start with “{ $what }”, changing { $folder }
cli-covers-profile = the browser profile “{ $what }”
cli-covers-see-screen = seeing your screen
cli-covers-control-screen = using your mouse and keyboard
cli-covers-read-browser = opening and reading tabs in your browser
cli-covers-server-tool = the MCP tool { $what }, with any arguments
cli-covers-place = connecting to { $what }
cli-no-grant = There is no grant { $id }. “anybot grant list” shows them all.
cli-grant-for = { $bot } (for { $other })
cli-any-computer = any
cli-level = { $level ->
        [ask-first] Ask first
        [ask-every-time] Ask every time
        [always] Always allow
       *[never] Never
    }
cli-rule-deleting = Deleting files or folders
cli-rule-paying = Paying, buying or transferring money
cli-rule-posting = Posting, commenting or messaging from your accounts
cli-rule-new-site = Contacting a new site after reading private data
cli-no-rule = That list has no rule “{ $rule }”. “anybot rule list” shows them all.
cli-review-off = Saved. Rules apply once auto-review is on: anybot set auto-review true
cli-ruling-only-reads = Allowed: it only reads
cli-ruling-person = Allowed by you
cli-ruling-grant = Allowed by a grant: { $text }
cli-ruling-rule = Allowed by a rule: { $text }
cli-ruling-direct-mode = Direct mode: allowed automatically
cli-ruling-denied = Denied by you
cli-ruling-never = Refused by a grant set to Never: { $text }
cli-ruling-refused = Refused: AnyBot does not allow this

## Teamwork

cli-message = { $from } to { $to }:
cli-helper = Helper
cli-with-status = { $text } (exit status { $status })

## Routines

cli-routine-bot = Bot: { $text }
cli-routine-when = When: { $text }
cli-routine-next = Next: { $text }
cli-routine-events = Events: { $text }
cli-routine-watch = Watches:
cli-routine-page = Watches the page: { $text }
cli-routine-selector = Only the part: { $text }
cli-routine-prompt = Prompt:
cli-routine-check = Check:
cli-routine-tokens = Cap for each run: { $text } tokens
cli-routine-dollars = Cap for each run: US${ $text }
cli-routine-last = Last run: { $text }
cli-routine-address = Address: { $text }
cli-routine-secret = Secret, shown only this once: { $secret }
cli-routine-paused = paused
cli-routine-failing = failing
cli-routine-needs-bot = This routine’s bot has been removed. Give it another with --bot.
cli-when-watch = On a change; looks: { $text }
cli-when-webhook = On a webhook ({ $source })
cli-when-folder = On new files in { $path } ({ $computer })
cli-type-secret = Paste the secret, then press Enter and Ctrl-D.
cli-empty-secret = Standard input held no secret, so nothing was saved.
cli-secret-saved = Saved the secret.
cli-watch-needs-schedule = A watch needs a schedule that says how often it looks. Add, for example: --schedule '{ "{" }"frequency": "hourly"{ "}" }'
cli-wrong-time = “{ $value }” is not a time. Write it like 2027-03-12T09:00:00Z, or without the Z for your own time zone.
cli-run-waits = Waiting until { $name } is idle. After Ctrl-C the run still takes place.
cli-run-waiting = waiting
cli-run-quiet = nothing to report
cli-run-needs-you = needs you
cli-run-missed = missed{ $count ->
        [1] {""}
       *[other] {" "}{ $count } times
    }
cli-run-cause = { $cause ->
        [asked] run now
        [webhook] webhook
        [watch] watch
        [folder] folder
       *[schedule] schedule
    }
cli-late = { $text } (late)
cli-with-outcome = { $text }: { $outcome }

## SSH computers

cli-computer-added = Added the computer { $name }.
cli-computer-works = Connected to { $name }.
cli-prompt-key = Is that the key of the computer that you mean? Type yes or no:
cli-key-needs-accepting =
    { $problem }
    If that is the right key, run the command again with: --accept-key { $fingerprint }
cli-key-differs =
    { $problem }
    That is not the fingerprint given with --accept-key, so the computer was not added.
cli-key-declined = The key was not accepted, so the computer was not added.

## Changed files

cli-recording = Recording the folder for undo…
cli-changes = Files: { $added } added, { $changed } changed, { $removed } removed{ $state ->
        [undone] {" "}(undone)
        [expired] {" "}(too old to undo)
       *[made] {""}
    }
cli-more = and { $count } more
cli-no-diff = No difference in text to show.
cli-how-to-undo = To undo: { $command }
cli-undone = Undid the changes to { $files ->
        [one] 1 file
       *[other] { $files } files
    }. The same command makes them again.
cli-redone = These changes had been undone, so they were made again, to { $files ->
        [one] 1 file
       *[other] { $files } files
    }. The same command undoes them.
cli-recovered = Returned the bot’s folder to the start of that turn, which changed { $files ->
        [one] 1 file
       *[other] { $files } files
    }.
cli-left-alone = Left alone, because they changed afterwards or could not be put back:

## Tables: the headings, and what stands in for an empty one

cli-bots = Name|Provider|Model|State|Primary
cli-bots-none = There is no bot yet. Add one with: anybot bot add NAME --provider PROVIDER --model MODEL
cli-routines = Name|Bot|When|Next|Last run
cli-routines-none = There is no routine yet. Ask a bot for one, or see: anybot routine add --help
cli-runs = Due|Started by|Outcome|Tokens|Cost|Problem
cli-runs-none = It has not run yet.
cli-providers = Name|Kind|Key|Address
cli-providers-none = There is no provider yet. Add one with: anybot provider add NAME --kind KIND
cli-models = Model|Context
cli-models-none = The provider lists no models.
cli-hits = Time|Bot|Message
cli-hits-none = No message matches.
cli-turns = Turn|Settled|Outcome|Input|Cached|Output|Cost
cli-turns-none = No turn has settled yet.
cli-usage = Day|Bot|Input|Cached|Output|Cost
cli-usage-none = Nothing was used in these days.
cli-computers = Name|Destination|SSH configuration
cli-computers-none = There is no SSH computer yet. Add one with: anybot computer add NAME --ssh DESTINATION
cli-notes = ID|Time|Source|Note
cli-notes-none = This bot has no notes yet.
cli-note-saved = Saved as note { $id }.
cli-note-private = { $text } (private)
cli-type-note = Type the note, then press Ctrl-D.
cli-chat-exported = Saved the chat as { $path }
cli-export-exists = “{ $path }” exists already. Choose another name, or replace it with --force.
cli-mcp-servers = Server|Bots|Tools|State|Command or address
cli-mcp-servers-none = There is no MCP server yet. Add one with: anybot mcp add NAME --bot BOT -- COMMAND
cli-mcp-tools = Tool|Read-only|Description
cli-mcp-tools-none = The server works, but it has no tools.
cli-mcp-state-idle = Starts when needed
cli-mcp-state-starting = Starting
cli-mcp-state-ready = Ready
cli-mcp-state-signing-in = Signing in
cli-mcp-added = Added the MCP server “{ $name }”.
cli-mcp-rights = A server that is a program runs with your rights, outside any sandbox. It can read and change whatever you can, so add only one that you trust.
cli-mcp-on-next = No bot uses it yet. Switch it on with: anybot mcp on { $word } --bot BOT
cli-mcp-sign-in-next = It needs you to sign in: anybot mcp sign-in { $word }
cli-mcp-open = Open this address on this computer to sign in: { $address }
cli-mcp-signed-in = Signed in.
cli-mcp-bad-value = Write a header as "Name: value". Write a variable as NAME=value, or as NAME if it is set in this shell.
cli-mcp-wrong-kind = A server that is a program takes --env, and one at an address takes --header.
cli-mcp-not-utf8 = { $file } is not UTF-8 text. Save it as UTF-8 and try again.
cli-mcp-paste = Paste the JSON, then press Ctrl-D.
cli-mcp-in-file = { $file }: { $problem }
cli-mcp-skipped = Skipped “{ $name }”: { $problem }
cli-mcp-some-skipped = { $file }: { $count } of its entries could not be added.
cli-profiles = Profile|Made by|Logins|In use by
cli-profiles-none = There is no browser profile yet. Each bot gets one of its own.
cli-profile-default = Default
cli-profile-added = Added the profile “{ $name }”. Log in to sites with: anybot profile open NAME
cli-whose-default = Each bot has its own “Default”. Name the bot with --bot.
cli-search-in-browser = Bots search in their browser.
cli-search-with = Bots search with { $kind ->
        [searxng] SearXNG
        [brave] Brave
       *[tavily] Tavily
    }.
cli-grants = ID|Bot|Computer|Level|Covers
cli-grants-none = There is no grant. Answering a request with “always” makes one.
cli-rules = List|Rule
cli-rules-none = There is no rule. Add one with: anybot rule add allow|ask RULE
cli-log = Time|Bot|Computer|Action|Decision
cli-log-none = Nothing has been allowed or refused yet.
cli-points = Turn|Started|Message
cli-points-none = There is no turn to return to.

## anybot doctor

cli-check-sandbox = Sandbox for the bots’ computers
cli-check-keychain = Keys, in the system keychain
cli-check-key-file = Keys, in files that only you can read: { $path }
cli-check-provider = Provider { $name }
cli-check-browser = Browser for the bots
cli-check-browser-at = Browser for the bots: { $path }
cli-check-own-screen = The bots’ own screens
cli-check-host-screen = Your screen
cli-check-no-screen = AnyBot has no display. For bots to use yours, run “anybot restart” from your desktop.
cli-check-window = Native window
cli-no-display = There is no display here. “anybot url” prints an address for a browser.
cli-no-window-program = anybot-desktop is not installed beside anybot or on PATH. Install it, or open the address from “anybot url” in a browser.

## Help

help = A team of AI bots, each with its own model and its own sealed computer
help-more =
    With no command, opens the window, or prints its address where there is none.

    To begin:
      anybot provider add local --kind ollama
      anybot bot add Ada --provider local --model qwen3
      anybot send Ada "Write a haiku into haiku.txt"

    ANYBOT_HOME=DIR keeps all data, keys and bots’ folders under DIR.
    Exit status: 0 success, 1 failure, 2 wrong usage, 130 cancelled.
help-send = Send a message and stream the reply
help-send-more = A message to a working bot steers its turn. Ctrl-C stops the turn. The reply goes to standard output; tool lines and notices go to standard error. A request for permission is asked on a terminal; without one, the command waits for an answer from elsewhere.
help-stop = Stop a bot’s turn and every command that the turn started
help-continue = Go on from where the last turn ended
help-regenerate = Write the last reply again
help-resend = Answer the message that got no reply
help-topic = Start a new topic: a fresh context, with the history kept
help-search = Find messages in every chat
help-history = Print a bot’s chat
help-export = Write a bot’s chat as Markdown
help-memory = Manage the notes that a bot keeps across topics and routines
help-memory-list = List a bot’s notes, and where each came from
help-memory-add = Add a note
help-memory-edit = Replace a note’s text, which makes it your own
help-memory-remove = Remove a note
help-turns = List a bot’s settled turns
help-usage = Show tokens and cost by day and bot
help-bot = Add, change and remove bots
help-bot-add = Add a bot
help-bot-add-more = Counts may be written as 8192, 128k or 2M.
help-bot-set = Change a bot
help-bot-set-more = The value “none” clears a limit, the effort, the price or the fallback.
help-bot-list = List the bots
help-bot-dir = Print the folder of a bot’s computer
help-bot-restart = Interrupt a bot’s turn and end all its commands
help-bot-remove = Remove a bot and its chat; its folder stays
help-routine = Add, run and change the work that bots do by themselves
help-routine-add = Add a routine
help-routine-add-more =
    Schedules:
    {"  {"}"frequency": "daily", "time": "09:00"{"}"}
    {"  {"}"frequency": "weekly", "daysOfWeek": ["MO", "FR"], "time": "17:30", "timezone": "Asia/Taipei"{"}"}
    {"  {"}"frequency": "once", "date": "2027-03-12", "time": "09:00"{"}"}

    Triggers:
    {"  {"}"type": "webhook", "source": "github", "events": ["push"]{"}"}
    {"  {"}"type": "watch", "command": "curl -s example.com"{"}"}, with a schedule
    {"  {"}"type": "folder", "computer": "host", "path": "~/Scans"{"}"}

    A webhook’s secret is made for you and printed once, unless you give one.
help-routine-set = Change a routine
help-routine-set-more = The value “none” clears the schedule, the trigger, the check or a cap.
help-routine-list = List the routines
help-routine-show = Show a routine and its next runs
help-routine-run = Run a routine now, stream its reply and exit with its outcome
help-routine-runs = List a routine’s runs, oldest first
help-routine-pause = Pause a routine
help-routine-resume = Resume a paused routine
help-routine-secret = Replace a webhook’s secret with a new one, which is printed once
help-routine-preview = Print when a schedule would run, in UTC
help-routine-remove = Remove a routine and its runs
help-provider = Add, change and remove AI providers
help-provider-add = Add a provider
help-provider-add-more =
    Examples:
      printenv XAI_API_KEY | anybot provider add xai --kind xai --key-stdin
      anybot provider add studio --kind compatible --base-url http://localhost:1234/v1
help-provider-set = Change a provider’s address, key or silence limit
help-provider-list = List the providers
help-provider-models = List the models that a provider offers
help-provider-remove = Remove a provider and its key
help-requests = Show the open requests for permission
help-allow = Allow a request
help-deny = Deny a request
help-changes = List the files that a turn changed
help-undo = Undo a turn’s changes to files
help-undo-more = A file that changed after the turn is left alone, and named. On changes that are undone already, this undoes that undo.
help-bot-recover = Return a bot’s folder to the start of a turn, or list those turns
help-computer = Add, test and remove SSH computers
help-computer-add = Test the connection to a computer, and add it
help-computer-add-more = It uses your ssh program, configuration and agent, and never a password. An unknown host key is shown for you to accept.
help-computer-list = List the SSH computers
help-computer-test = Test the connection to a computer
help-computer-remove = Remove a computer and its grants
help-mcp = Connect MCP servers, whose tools bots can use
help-mcp-add = Add a server: a program after --, or an address with --url
help-mcp-add-more = A program runs with your rights, outside any sandbox. Each tool asks before it runs.
help-mcp-import = Add the servers in another app’s mcpServers JSON
help-mcp-set = Change a server
help-mcp-set-more = A new command or address ends its sign-in, its trust and its “Always” grants. An empty value removes a variable or header.
help-mcp-list = List the servers
help-mcp-test = Start a server afresh and list its tools
help-mcp-on = Switch a server on for a bot
help-mcp-off = Switch a server off for a bot
help-mcp-sign-in = Sign in to a server, in your browser
help-mcp-sign-out = Forget a server’s sign-in
help-mcp-remove = Remove a server with its keys and grants
help-arg-server_bots = Switch it on for this bot. Can be repeated
help-arg-server_json = The JSON file, or - for standard input
help-arg-server_url = The server’s address
help-arg-server_command = The server’s program and its arguments
help-arg-header = A header for the address. Can be repeated
help-arg-env = A variable for the program. With no value, this shell’s is used. Can be repeated
help-arg-trust_read_only = Run the tools that it marks as read-only without asking
help-profile = Manage the profiles of the bots’ browser, which hold logins
help-profile-add = Add a profile that bots can share
help-profile-list = List the profiles
help-profile-use = Make a profile a bot’s current one, and allow the bot to use it
help-profile-open = Open a profile in a window, to log in to sites
help-profile-remove = Remove a profile with its logins and grants
help-web-search = Choose how bots search the web
help-web-search-show = Show the search service
help-web-search-set = Try a search service, and use it if it answers
help-web-search-set-more =
    Examples:
      anybot web-search set searxng --base-url http://127.0.0.1:8888
      anybot web-search set brave --key-stdin < key.txt
help-web-search-clear = Forget the service and its key, so that bots search in their browser
help-hand-back = End a take-over of a bot’s browser or screen
help-arg-owner = The bot whose “Default” is meant
help-arg-service = searxng, brave or tavily
help-arg-service_url = Its address, which SearXNG needs
help-grant = List, change and revoke what “always” has allowed
help-grant-list = List the grants
help-grant-set = Change a grant’s level
help-grant-remove = Revoke a grant
help-rule = List and change auto-review’s rules
help-rule-list = List the rules
help-rule-add = Add a rule to a list
help-rule-add-more = Example: anybot rule add allow "Running the project’s tests"
help-rule-remove = Remove a rule from a list
help-log = Show what was allowed and refused, and by whom, newest first
help-get = Print a setting
help-set = Change a setting
help-set-more =
    language         en, zh-TW or system
    time-zone        a name such as Asia/Taipei, or system
    theme            light, dark or system
    accent           bot or black
    local-execution  true lets bots work on your computer
    auto-review      true lets a model apply your rules
    direct-mode      true turns on both, and most actions no longer ask
    network-allow    private places that bots may reach: host:port,host:port or ""
    notifications    true tells you what happens while you are away
    webhook-address  where webhooks are received: address:port, or auto for loopback
    auto-update      true switches to a newly installed AnyBot while you are away
    start-at-login   true starts the engine when you log in
help-url = Print an address that opens AnyBot in a browser, once
help-sign-out = Sign out every window and browser tab
help-completions = Print the script that completes anybot’s commands in a shell
help-arg-shell = The shell to write it for
help-manual = Write the man pages into a folder
help-arg-pages = Where the pages go, such as ~/.local/share/man/man1
help-doctor = Check the sandbox, keys, providers and window, with a fix for each fault
help-status = Print the engine’s version and process id
help-serve = Run the engine in the foreground
help-restart = Interrupt all work and start the engine again
help-quit = Interrupt all work and end the engine
help-arg-json = Print one JSON object per line
help-arg-bot = The bot’s name
help-arg-text = The message, or - to read standard input
help-arg-attach = Copy a file to the bot’s computer; a picture also goes to the model. May be repeated
help-arg-query = The words to find
help-arg-markdown_file = The file to write, if not standard output
help-arg-replace_file = Replace the file if it exists
help-arg-note = The note’s number, from “anybot memory list”
help-arg-note_text = The note, or - to read standard input
help-arg-days = How many days to show
help-arg-key = The setting
help-arg-value = Its new value
help-arg-no_start = Fail instead of starting the engine
help-arg-name = Its name
help-arg-new_name = Rename it
help-arg-provider = The provider’s name
help-arg-model = The model’s id
help-arg-description = What the bot is for
help-arg-instructions = Standing instructions for the bot
help-arg-context = The context size, if not what the provider reports
help-arg-effort = Reasoning effort: low, medium or high
help-arg-step_limit = The most steps in one turn (100 unless set)
help-arg-daily_tokens = Stop after this many uncached tokens a day
help-arg-daily_dollars = Stop after this many US dollars a day
help-arg-price = US dollars per million input, output and cached tokens
help-arg-fallback_model = The model that takes over when the retries are used up
help-arg-fallback_provider = Its provider, if not the bot’s own
help-arg-pinned = Pin the bot in the sidebar
help-arg-primary = Make it the primary bot
help-arg-kind = xai, openai, anthropic, gemini, openrouter, ollama or compatible
help-arg-base_url = The API’s address, if not the kind’s usual one
help-arg-key_stdin = Read the API key from standard input
help-arg-no_key = Remove the saved key
help-arg-stall_seconds = Give up on a reply after this long without a byte
help-arg-computer_tools = With false, a step that needs a computer asks first
help-arg-network = With false, nothing that the bot runs in a sandbox reaches the network
help-arg-default_computer = Where it works unless told otherwise: bot, host or an SSH computer
help-arg-request = The request’s number, from “anybot requests”
help-arg-always = Also keep what the request lists for “always”
help-arg-reason = Tell the bot why
help-arg-turn = The turn, if not the latest that changed files
help-arg-point = The turn to whose start it returns. Without it, the turns are listed
help-arg-diff = Show each file’s differences
help-arg-ssh = As ssh takes it: host, user@host, ssh://user@host:port or an alias
help-arg-ssh_config = Read this instead of ~/.ssh/config
help-arg-accept_key = Accept an unknown host key if it has this fingerprint
help-arg-grant = The grant’s number, from “anybot grant list”
help-arg-level = ask-first (once in each turn), ask-every-time, always or never
help-arg-list = “Allow without asking”, or “Always ask”, which wins a conflict
help-arg-rule = Your own words, or one of deleting, paying, posting and new-site
help-arg-limit = How many entries to show
help-arg-prompt = What the bot is to do in each run
help-arg-schedule = When it runs, or how often a watch looks
help-arg-trigger = What starts it: a webhook, a watch or a folder
help-arg-check = A command on the bot’s computer that must exit 0 after each run
help-arg-run_tokens = Stop a run after this many uncached tokens
help-arg-run_dollars = Stop a run after this many US dollars
help-arg-secret_stdin = Read the webhook’s secret from standard input
help-arg-created = The time that intervals count from, if not now
help-arg-after = Only runs after this time, if not now
help-arg-count = How many runs to print

## Backup and restore

help-backup = Save bots, chats, routines, memory, skills and the bots’ folders in one file
help-backup-more = The file is a .tar.gz that only you can read. It is not encrypted, and holds no keys or browser logins. Bots go on working meanwhile.
help-restore = Put a backup in place, or go back to the last copy of a damaged database
help-restore-more = Nothing is ever deleted: what was there is set aside. Restore only backups that you trust, since their routines will run.
help-arg-archive = The backup file
help-arg-last_copy = Use the last good copy that AnyBot kept of its database
help-arg-set_aside = Go ahead although there is data here, and set that aside
cli-backup-saved = Saved { $path } ({ $megabytes } MB). It holds no keys or browser logins.
cli-backup-file = Cannot read or write { $path }.
cli-backup-would-overwrite = { $path } exists and is not an AnyBot backup, so it is left as it is. Name another file.
cli-backup-would-empty = There is no bot here, so the backup in { $path } is left as it is. “anybot restore” puts it in place.
cli-backup-in-bot-folder = { $path } is in a bot’s folder, where that bot could read every chat. Name another place.
cli-backup-left-out = Not in the backup, because they cannot be read or lie too deep ({ $count }):
cli-backup-changing = Being written during the backup, so they may be incomplete in it ({ $count }):
cli-restore-not-a-backup = { $path } is not an AnyBot backup, or has been unpacked or packed again. Nothing was changed.
cli-restore-damaged = { $path } is cut short or damaged. Nothing was changed.
cli-restore-no-room = The backup unpacks to more than the { $megabytes } MB that are free. Nothing was changed.
cli-restore-not-empty = AnyBot already has data here ({ $folder }). Nothing was changed. With --replace, that data is set aside and kept.
cli-restore-not-damaged = The database is not damaged. To go back to the last copy all the same, add --replace.
cli-restore-no-copy = There is no good copy of { $path }. “anybot restore FILE --replace” puts a backup in place.
cli-restore-busy = Another restore is under way.
cli-restore-left-out = Not restored, because this disk cannot hold their names. They are still in the backup ({ $count }):
cli-restored = Restored { $count ->
        [one] one bot
       *[other] { $count } bots
    }, as of { $time }. Routines go on once you open AnyBot or run “anybot status”.
cli-restore-set-aside = What was here before is kept in { $folder }.
cli-restore-rights = Local execution and direct mode are off, and “Always allow” on this computer is withdrawn, so bots will ask again.
cli-restore-enter-again = Enter these again:
cli-restore-secret = { $kind ->
        [provider] The key of the provider “{ $name }”: anybot provider set NAME --key-stdin
        [search] The key of the search service { $name }: anybot web-search set
        [webhook] The webhook secret of the routine “{ $name }”: anybot routine secret NAME
        [server] The set-up of the MCP server “{ $name }”: anybot mcp set NAME
       *[profile] The logins of the browser profile “{ $name }”: anybot profile open
    }
cli-damaged =
    AnyBot’s database, { $path }, is damaged or missing. Nothing has been changed.
    The last good copy is from { $time }. To go back to it and keep the damaged file, run: anybot restore --last-copy
cli-damaged-no-copy =
    AnyBot’s database, { $path }, is damaged or missing, and there is no good copy of it. Nothing has been changed.
    To put a backup in its place, run: anybot restore FILE --replace
    To start anew, move { $folder } elsewhere.

## Skills and templates

cli-skills = Skill|On for|Description
cli-skills-none = There is no skill yet. Add one with: anybot skill add PATH --bot BOT
cli-skill-added = Installed { $name }. Switch it on with: anybot skill on { $name } --bot BOT
cli-skill-added-on = Installed { $name }. It is switched on.
cli-skill-exists = A different skill named “{ $name }” is installed already. To replace it, add --replace.
cli-skill-file = { $path }:
cli-skill-script = { $path }, which can be run:
cli-skill-data = { $path }: { $bytes } bytes, not text
cli-skill-program = { $path }: { $bytes } bytes, not text, and can be run
cli-template-bot = Bot: { $name }
cli-template-description = Description:
cli-template-instructions = Instructions:
cli-template-routine = Routine: { $name }
cli-template-skill = Skill: { $name }
cli-template-renamed = (that name is taken, so it becomes “{ $name }”)
cli-template-unconfirmed = Nothing was imported. If you trust all of the above, add --yes.
cli-template-imported = Imported { $name }. Any routines are paused; see them with: anybot routine list
cli-template-not-read = { $path } cannot be read.
cli-template-exists = “{ $path }” exists already. Choose another name.
cli-template-not-saved = The template was not saved as { $path }.
help-skill = Install skills, and switch them on for bots
help-skill-add = Install every skill in a folder or a git repository
help-skill-list = List the installed skills
help-skill-show = Print a skill’s files
help-skill-on = Switch a skill on for a bot
help-skill-off = Switch a skill off for a bot
help-skill-remove = Remove a skill from every bot and from this computer
help-template = Share a bot as a file, without its chat, memory, keys or grants
help-template-export = Write a bot’s instructions, look, skills and routines to a file
help-template-show = Print all that a template holds
help-template-import = Add a bot from a template, with its routines paused
help-arg-skill_source = A folder, or a git address, which may be a GitHub link to a folder
help-arg-replace_skill = Replace an installed skill of the same name
help-arg-new_template = A new file. Left out: standard output
help-arg-template = The template’s file
help-arg-template_seen = Import it. Without this, it is only shown
