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
problem-file-too-large = “{ $name }” is too large. The limit is { $megabytes } MB.
problem-too-many-files = One message can carry up to { $limit } files.
problem-file-unavailable = “{ $path }” is not a file in the bot’s folder. It may have been moved or deleted.
problem-not-a-document = “{ $path }” could run code on your computer, so AnyBot does not open it. Use “Show in folder” instead.
problem-cannot-open = The system could not open it.
problem-disk-full = The disk is full, so this was not saved. Free some space and try again. Everything saved earlier is intact.
problem-storage = AnyBot could not read or write its data.
problem-newer-data = This data was saved by a newer AnyBot, and is left untouched. Update AnyBot to open it.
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

## Notices in a chat. A failure shows its problem.

notice-stopped = Stopped
notice-interrupted = The reply was interrupted
notice-retrying = Retrying in { $seconds } s ({ $attempt } of { $of })
notice-fallback = Continuing with the fallback model, { $model }
notice-summarised = Earlier messages were summarised to fit the model’s context
notice-new-topic = New topic
stalled = The model has been silent for a while. It may still be thinking.
