# What the engine's codes mean. The window and the command line both use these.

## Settings, by the name that the engine gives them

field-name = The name
field-model = The model
field-description = The description
field-instructions = The instructions
field-message = The message
field-query = The search
field-base_url = The address
field-stall_seconds = The silence limit
field-context_tokens = The context size
field-step_limit = The step limit
field-daily_tokens = The daily token cap
field-daily_dollars = The daily spending cap
field-price = The price
field-time_zone = The time zone
field-local_execution = Local execution
field-direct_mode = Direct mode
field-allow_rules = The “Allow without asking” list
field-ask_rules = The “Always ask” list
field-rule = A rule
field-reason = The reason
field-network_allow = The list of allowed private addresses
field-network_address = An allowed address, written as host:port,
field-webhook_address = The webhook address, written as IP address:port,
field-bots = The team of bots
field-destination = The SSH destination
field-ssh_config = The SSH configuration file
field-prompt = The task
field-check = The check
field-schedule = The schedule
field-routines = The list of routines
field-run_tokens = The token cap for a run
field-run_dollars = The spending cap for a run
field-count = The number of times
field-key = The key
field-note = The note
field-notes = A bot’s memory
field-servers = The list of MCP servers
field-command = The command
field-profiles = The list of browser profiles

## Problems. $field arrives already worded by the messages above.

problem-bad-request = The engine did not understand the request.
problem-unknown-bot = There is no bot named “{ $name }”.
problem-unknown-provider = There is no provider named “{ $name }”.
problem-name-taken = The name “{ $name }” is already in use.
problem-required = { $field } cannot be empty.
problem-too-long = { $field } is too long. The limit is { $limit } bytes.
problem-out-of-range = { $field } must be between { $min } and { $max }.
problem-invalid = { $field } cannot be “{ $value }”.
problem-bad-address = “{ $address }” is not a usable address. Write it like https://example.com/v1, with no password or query in it.
problem-bad-key = The key holds spaces or other characters that no key has. Copy it again.
problem-key-needed-for-new-address = The saved key belongs to the old address. Enter the key for the new one.
problem-provider-in-use = { $bot } uses { $name }. Give that bot another provider first.
problem-busy = { $name } is working. Stop it or wait until it is done.
problem-nothing-to-resume = The chat has moved on, so there is nothing to resume.
problem-too-many-waiting = { $limit } messages are already waiting for this bot. Send this one when it has read them.
problem-shutting-down = AnyBot is quitting.
problem-program-unfit = AnyBot did not restart, because the program at { $path } is missing, unfinished or damaged. Let the installation finish, or install AnyBot again.
problem-program-older = AnyBot did not restart, because the program at { $path } is an older build. To go back to it, quit AnyBot and open it again.
problem-program-suspect = AnyBot did not restart, because the program at { $path } changed while a bot could write to its folder. Quit AnyBot, install it again and open it.
problem-restart-failed = AnyBot could not restart, and is still running. Quit it and open it again.
problem-file-too-large = “{ $name }” is too large. The limit is { $megabytes } MB.
problem-too-many-files = One message can carry up to { $limit } files.
problem-file-unavailable = “{ $path }” is not a file in the bot’s folder. It may have been moved or deleted.
problem-not-a-document = “{ $path }” could run code on your computer, so AnyBot does not open it. Use “Show in folder” instead.
problem-cannot-open = The system could not open it.
problem-disk-full = The disk is full, so this was not saved. Free some space and try again. Everything saved earlier is intact.
problem-storage = AnyBot could not read or write its data.
problem-newer-data = This data was saved by a newer AnyBot, and is left untouched. Update AnyBot to open it.
problem-damaged-data = AnyBot’s database is damaged, so nothing more is saved to it. To go back to the last good copy and keep the damaged file, quit AnyBot and open it again, or run “anybot restore --last-copy”.
problem-keychain = The system keychain did not answer. Unlock it and try again.
problem-unreachable = Cannot reach { $address }. Check the provider’s address, and that the server is running.
problem-wrong-key = The provider did not accept the key. Enter a valid key for it.
problem-forbidden = The provider refused access. Check that the key may use this model.
problem-not-found = { $address } has no such model or path. Check the model’s name and the provider’s address.
problem-out-of-credit = The account has no credit or quota left. Add some with the provider, or choose another model.
problem-rate-limited = The provider’s rate limit was reached.
problem-overloaded = The provider is overloaded.
problem-server-error = The provider had an error.
problem-rejected = The provider rejected the request. Check the model and its settings.
problem-declined = The model declined to answer. Reword the request, or start a new topic.
problem-bad-reply = The reply was not in the provider’s format. Check the provider’s address and kind.
problem-reply-cut = The connection ended before the reply did.
problem-empty-reply = The model replied with nothing.
problem-stalled = The model sent nothing for { $seconds } s.
problem-chat-too-long = This chat is too long. Start a new topic, shorten the message, or give the bot a larger context.
problem-output-limit = The reply reached the model’s length limit.
problem-step-limit = The turn reached its limit of { $limit } { $limit ->
        [one] step
       *[other] steps
    }.
problem-repeated-failure = The same { $tool } call failed the same way three times running.
problem-token-cap = This bot reached its daily cap of { $limit } tokens. It can work again tomorrow, or when you raise the cap.
problem-money-cap = This bot reached its daily cap of US${ NUMBER($limit, minimumFractionDigits: 2) }. It can work again tomorrow, or when you raise the cap.
problem-price-unknown = This bot has a cap in dollars, but the price of { $model } is not known. Enter the price, or cap it in tokens.
problem-fallback-unpriced = A cap in dollars cannot cover this fallback model, whose price is not known. Choose a fallback on OpenRouter, or cap the bot in tokens.
problem-internal = AnyBot ran into a fault of its own. The chat is intact.
problem-sandbox-missing = The bot’s computer cannot start, because bubblewrap is not installed. Install your system’s “bubblewrap” package, for example with: sudo apt install bubblewrap
problem-sandbox-forbidden = The bot’s computer cannot start, because this system does not let bubblewrap create user namespaces. On Ubuntu, load its AppArmor profile for bubblewrap: sudo apt install apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
problem-sandbox-failed = The bot’s computer cannot start. Restart AnyBot; if it happens again, run “anybot doctor”.
problem-request-closed = Request { NUMBER($id, useGrouping: "false") } is not open. It may have been answered, or its turn may have ended.
problem-cannot-remember = This request cannot be allowed for good. Allow it once, or deny it.
problem-unknown-note = This bot has no note number { $id }. It may have been removed.
problem-memory-full = This bot’s memory is full. Its notes can hold { $limit } bytes in all, so remove or shorten one first.
problem-cannot-export = The export cannot be saved at “{ $path }”.
problem-export-gone = “{ $path }” is no longer in the Downloads folder.
problem-unknown-grant = That permission has already been removed.
problem-locked = { $field } is set by your administrator and cannot be changed.
problem-too-many = { $field } can hold up to { $limit } entries.
problem-unknown-computer = There is no computer named “{ $name }”.
problem-ssh-missing = The “ssh” program is not installed. Install your system’s OpenSSH client.
problem-unknown-host-key = { $host } is not known yet. Its { $key_type } key has the fingerprint { $fingerprint }.
problem-host-key-changed = This computer’s host key has changed, so AnyBot did not connect. If you know why, remove the computer and its old key, then add it again.
problem-ssh-sign-in-failed = The computer did not accept your SSH key. AnyBot never types a password, so load a key that it accepts into your SSH agent.
problem-ssh-failed = Cannot connect to the computer. Check its address, and that it is on.
problem-nothing-to-undo = There are no changed files to undo.
problem-already-undone = These changes have been undone already.
problem-not-undone = These changes have not been undone, so there is nothing to redo.
problem-undo-expired = The record of these changes has expired, so they cannot be undone.
problem-too-large-to-recover = The bot’s folder is too large to record, so it cannot be recovered safely. Remove some large files first.
problem-unknown-routine = There is no routine named “{ $name }”.
problem-unanswered = A request for your permission went unanswered for an hour, so the work stopped there.
problem-unattended-cap = Work that you did not start yourself has used { $limit } tokens today, which is where it stops unless you give this bot a daily cap of its own.
problem-run-token-cap = This run reached its cap of { $limit } tokens.
problem-run-money-cap = This run reached its cap of US${ NUMBER($limit, minimumFractionDigits: 2) }.
problem-caller-cap = This work is for { $name }, which has reached its daily cap.
problem-hop-limit = The bots have passed { $limit } messages along, which is the limit for one chain.
problem-routine-without-bot = This routine’s bot has been removed. Give the routine to another bot, or delete it.
problem-trigger-takes-no-schedule = A routine that a webhook or a folder starts takes no schedule. Leave out one of the two.
problem-run-interrupted = AnyBot stopped during this run, which may have done part of its work. It will not be repeated by itself.
problem-check-failed = The routine’s check still failed, with exit status { $status }, after the bot’s one chance to mend the work.
problem-check-unfinished = The routine’s check did not finish. It may take up to { $minutes } minutes.
problem-command-not-allowed = The command may not run. It needs computer tools, for this bot and any bot that set the routine up, and must not be one that is always refused.
problem-command-beyond-author = The command may not run, because this bot can reach more of the network than a bot that set the routine up. To allow it, save the routine yourself.
problem-no-desktop-session = AnyBot was started outside your desktop, so it cannot show notifications. Quit it, then open it from the desktop.
problem-no-notification-service = The desktop’s notification service is missing or does not answer, so no notification can be shown.
problem-notifications-blocked = The system is holding notifications back. Turn off Do Not Disturb to see them.
problem-no-login-service = Start at login needs a systemd user session, and AnyBot is not running in one. Add “anybot serve” to your desktop’s start-up programs instead.
problem-login-path-unfit = The system cannot use “{ $path }” at login. Move it to a path without quotes, backslashes or control characters.
problem-login-not-changed = Start at login could not be changed.

## A wrong schedule. $name is a field as its JSON spells it.

problem-schedule-unreadable = A schedule is a JSON object, such as { "{" }"frequency": "daily", "time": "09:00"{ "}" }.
problem-schedule-unknown-field = A schedule has no field “{ $name }”. Its fields are frequency, interval, daysOfWeek, monthDay, weekdayOfMonth, month, time, timezone, date and until.
problem-schedule-missing = The schedule needs “{ $name }”. { schedule-field-takes }
problem-schedule-invalid = The schedule’s “{ $name }” cannot be { $value }. { schedule-field-takes }
problem-schedule-bad-interval = The schedule’s “interval” cannot be { $value }. With the frequency “{ $frequency }” it takes a whole number from 1 to { $max }.
problem-schedule-unused-field =
    The schedule’s “{ $name }” does not go with the frequency “{ $frequency }”. { $name ->
        [daysOfWeek] It is for weekly.
        [monthDay] It is for monthly and yearly.
        [weekdayOfMonth] It is for monthly and yearly.
        [month] It is for yearly.
        [time] Minutes and hours count from when the routine is made.
        [date] It is for once. The others count from the day the routine is made.
       *[other] It is for schedules that repeat.
    }
problem-schedule-conflict = The schedule has both “{ $name }” and “{ $other }”. Keep one.
problem-schedule-never-runs =
    The schedule would never run: { $name ->
        [date] its “date” and “time” have passed.
        [until] its “until” comes before the next run.
       *[other] no month that it reaches has its “{ $name }”.
    }
schedule-field-takes =
    { $name ->
        [frequency] It takes once, minutely, hourly, daily, weekly, monthly or yearly.
        [daysOfWeek] It takes a list of one or more of MO, TU, WE, TH, FR, SA and SU.
        [monthDay] It takes 1 to 31. For the last day of any month, use 31.
        [weekdayOfMonth] It takes a “week” (1 to 5, or -1 for the last) and a “day” (MO to SU), such as { "{" }"week": -1, "day": "FR"{ "}" }.
        [month] It takes 1 to 12.
        [time] It takes one time of day as HH:MM, from 00:00 to 23:59.
        [timezone] It takes an IANA name, such as Asia/Taipei or America/New_York.
       *[other] It takes a day that exists, as YYYY-MM-DD.
    }

## Triggers. $name is a field as its JSON spells it.

problem-trigger-unreadable = A trigger is a JSON object, such as { "{" }"type": "folder", "path": "~/Downloads"{ "}" }.
problem-trigger-unknown-field = This trigger has no field “{ $name }”. Besides type, a webhook has source and events, a watch has command, and a folder has path and computer.
problem-trigger-missing = The trigger needs “{ $name }”. { trigger-field-takes }
problem-trigger-invalid = The trigger’s “{ $name }” cannot be { $value }. { trigger-field-takes }
trigger-field-takes =
    { $name ->
        [type] It takes webhook, watch or folder.
        [source] It takes github, sentry, pagerduty or bearer.
        [events] It takes up to 50 kinds of event, such as workflow_run or incident.triggered.
        [command] It takes a command of up to 10,000 bytes, for the bot’s own computer.
        [computer] It takes bot or host.
       *[other] It takes a folder’s path of up to 1,000 bytes. On the bot’s own computer it cannot hold “..”.
    }
problem-not-a-webhook = This routine is not started by a webhook, so it has no secret.
problem-no-webhook-secret = This webhook has no secret yet, so it turns every delivery away. Set one in the routine’s panel, or with: anybot routine secret NAME
problem-bad-webhook-secret = A webhook’s secret takes { $min } to { $max } ASCII characters, on one line.
problem-deliveries-refused = Deliveries came faster than the bot could take them, so some were turned away. Send those again from the sender’s own list, or narrow the webhook’s events.
problem-cannot-listen = Webhooks cannot be received at { $address }. Close the program that has that port, or choose another webhook address in Settings.
problem-watch-unfinished = The watch’s command was cut off, or did not finish within { $seconds } seconds.
problem-watch-failed = The watch’s command is failing.
problem-folder-unavailable = The folder “{ $path }” cannot be read. Watching goes on as soon as it is back.
problem-folder-not-allowed = The folder “{ $path }” is not being watched. It needs local execution, and computer tools for this bot and any bot that set the routine up.
problem-folder-hidden = The folder “{ $path }” is hidden from bots, so it cannot be watched.
problem-folder-too-full = The folder “{ $path }” holds more than { $limit } entries, which is too many to watch.
problem-folder-loop = { $limit } runs in a row each left new files in the folder that starts them, so those no longer wake the bot. Have it save its work elsewhere. The next file from outside starts a run again.
problem-page-watch-failed = The watched page cannot be read.

## The web and screens

problem-search-failed = The search service did not answer a trial search. Check its address and key.
problem-no-browser = No browser was found for the bots. Install Google Chrome, Brave, Microsoft Edge or Chromium.
problem-browser-failed = The bots’ browser did not start.
problem-unknown-server = There is no MCP server named “{ $name }”.
problem-server-json-syntax = This is not valid JSON. See line { $line }, column { $column }.
problem-server-json-empty = This JSON names no MCP server. Paste the part that starts with “mcpServers”.
problem-server-json-too-large = This JSON is too large. The limit is 1 MiB and 100 servers.
problem-server-entry-unclear = A server needs either a “command” or a “url”, and not both.
problem-server-field-invalid = “{ $name }” cannot be used as it is written.
problem-server-placeholder = “{ $name }” still holds { $placeholder }. Put the real value in its place.
problem-server-unknown-transport = The transport “{ $name }” is unknown. Use stdio or http.
problem-server-setup-missing = This server’s command or address and its keys are not on this computer, as backups leave them out. Enter them again.
problem-server-program-missing = The server’s program, “{ $command }”, was not found. Install it, or give its full path.
problem-server-ended = The server’s program ended.
problem-server-unreachable = The server could not be reached.
problem-server-timed-out = The server did not answer in time.
problem-server-unusable = The server’s answer could not be used.
problem-server-sent-too-much = The server sent too much and was cut off.
problem-server-has-no-sign-in = A server that is a program has no sign-in. Give it its key in an environment variable.
problem-server-value-missing = No value is saved for “{ $name }”. Enter it.
server-sign-in-page = You can close this page and go back to AnyBot.
problem-server-needs-sign-in = Sign in to use this server.
problem-server-sign-in-failed = Signing in did not succeed.
problem-unknown-profile = There is no browser profile named “{ $name }”.
problem-bad-profile-name = A profile’s name has 1 to 30 characters, with no “/” or “:”, and does not start with “.”.
problem-profile-in-use = This browser profile is in use. Close its window, or wait until the bot has finished.
problem-no-display = There is no display here to open a window on. Take over the bot’s browser from its chat instead.
problem-own-screen-missing = A bot’s own screen needs Xvfb and a window manager. On Debian or Ubuntu: sudo apt install xvfb openbox
problem-own-screen-unsupported = Bots have a screen of their own only on Linux.
problem-wayland-unsupported = Bots cannot use your screen under Wayland. They can use their own.
problem-screen-recording-off = Turn on AnyBot in System Settings → Privacy & Security → Screen & System Audio Recording.
problem-accessibility-off = Turn on AnyBot in System Settings → Privacy & Security → Accessibility.
problem-screen-failed = The screen cannot be reached.
problem-screen-held = { $name } is using your mouse and keyboard, so nothing can be allowed or changed now. Stop the bot first, or wait until it has finished.
problem-answer-in-window = { $name } has recently used your keyboard and could have typed this command. Use AnyBot’s window, or wait until ten minutes after the bot has finished.
screen-marker = { $bot } is using your mouse and keyboard · { $key } to stop

## Notices in a chat. A failure shows its problem.

notice-stopped = Stopped
notice-interrupted = The reply was interrupted
notice-retrying = Retrying in { $seconds } s ({ $attempt } of { $of })
notice-fallback = Continuing with the fallback model, { $model }
notice-summarised = Earlier messages were summarised to fit the model’s context
notice-new-topic = New topic
notice-run-started = Routine: { $name }
notice-check-failed = The routine’s check did not pass
notice-run-ended = The run of “{ $name }” has ended
notice-command-ended = A background command has ended: { $title }
notice-helper-started = A helper has started
notice-remembered = Saved to memory
notice-forgot = Removed from memory
notice-undone = The changes were undone
notice-redone = The changes were made again
stalled = The model has been silent for a while. It may still be thinking.

## Skills and templates

field-skills = The list of skills
field-bot_skills = A bot’s list of skills
problem-unknown-skill = There is no skill named “{ $name }”.
problem-skill-exists = A different skill named “{ $name }” is installed already, and was kept.
problem-skill-repeated = { $file } was left out, because another skill there is also named “{ $name }”.
problem-bad-skill-source = Give a folder’s full path, or a git address that starts with https://, ssh://, git@ or file://.
problem-no-skill-found = There is no SKILL.md in { $source }.
problem-too-much-to-search = { $source } holds more than { $skills } skills or { $folders } folders. Choose a folder inside it.
problem-skill-unreadable = { $file } cannot be read.
problem-skill-not-text = { $file } is not UTF-8 text. Save it as UTF-8.
problem-skill-no-front-matter = { $file } must start with its name and description between two lines of “---”.
problem-skill-bad-yaml = The YAML at the top of { $file } cannot be read.
problem-skill-no-name = { $file } has no “name” at its top.
problem-skill-no-description = { $file } has no “description” at its top.
problem-skill-too-large = { $file } is too large. A skill can have up to { $megabytes } MB in { $files } files.
problem-skill-bad-path = A skill cannot hold { $file }: the path leads outside it, is too long, or clashes with another.
problem-skill-link-outside = { $file } is a link that leads outside, so its skill was left out. Add what it points to instead, or replace the link with a copy.
problem-skill-secret-left-out = { $file } may hold a secret, so its skill was installed without it.
problem-git-missing = Installing from an address needs git. Install it, or download the skill and add its folder.
problem-git-failed = Git could not fetch that repository.
problem-git-unfinished = The repository did not arrive within { $seconds } seconds. Download it yourself and add the skill’s folder.
problem-repository-too-large = The repository has more than { $megabytes } MB or { $files } files. Download it yourself and add the skill’s folder.
problem-not-a-template = This file is not an AnyBot template, or it is damaged.
problem-newer-template = This template needs a newer version of AnyBot.
problem-template-too-large = A template can have up to { $megabytes } MB, including the bot’s skills.

## A bot’s notes, and an exported chat

note-by-person = Written by you
note-by-bot = Written by the bot
note-sources = Written after reading { $sources }
note-source-separator = {", "}
note-source-routine = a run of the routine “{ $name }”
note-source-bot = a message from the bot “{ $name }”
note-source-web = web pages
note-source-files = files or command output
note-source-screen = a screen
note-source-tool = results of the tool “{ $name }”
note-source-recalled = earlier messages or notes
note-private = It may hold something from your computers, so the bot asks before it contacts a new site.
export-title = Chat with { $name }
export-you = You
export-attached = Attached:
export-unfinished = This reply is unfinished
