
# The command line.

cli-already-running = An engine is already running on { $folder }. End it with “anybot quit”.
cli-engine-lost = The engine stopped unexpectedly. Run the command again to start it.
cli-engine-lost-in-turn = The engine stopped unexpectedly. Your message is saved: “anybot history { $name }” shows how far the bot got, and “anybot continue” or “anybot resend” goes on.
cli-empty-key = Standard input held no key, so nothing was saved.
cli-engine-unresponsive = The engine (process { $pid }) does not answer. End that process and try again.
cli-not-running = AnyBot is not running.
cli-running = AnyBot { $version } is running (process { $pid }).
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
cli-working = working
cli-failed = failed
cli-idle = idle
cli-unknown = unknown

## Tables: the headings, and what stands in for an empty one

cli-bots = Name|Provider|Model|State|Primary
cli-bots-none = There is no bot yet. Add one with: anybot bot add NAME --provider PROVIDER --model MODEL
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

## anybot doctor

cli-check-sandbox = Sandbox for the bots’ computers
cli-check-keychain = Keys, in the system keychain
cli-check-key-file = Keys, in files that only you can read: { $path }
cli-check-provider = Provider { $name }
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
help-send-more = A message to a working bot steers its turn. Ctrl-C stops the turn. The reply goes to standard output; tool lines and notices go to standard error.
help-stop = Stop a bot’s turn and every command that the turn started
help-continue = Go on from where the last turn ended
help-regenerate = Write the last reply again
help-resend = Answer the message that got no reply
help-topic = Start a new topic: a fresh context, with the history kept
help-search = Find messages in every chat
help-history = Print a bot’s chat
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
help-get = Print a setting
help-set = Change a setting
help-set-more =
    language   en, zh-TW or system
    time-zone  a name such as Asia/Taipei, or system
    theme      light, dark or system
    accent     bot or black
help-url = Print an address that opens AnyBot in a browser, once
help-sign-out = Sign out every window and browser tab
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
