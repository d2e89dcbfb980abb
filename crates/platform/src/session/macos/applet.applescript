on open theLetters
	repeat with theLetter in theLetters
		set letterPath to POSIX path of theLetter
		-- Anything can be dropped on an app, and only the engine's letters may be removed.
		if letterPath contains "/notifier/letters/" then
			set theRows to paragraphs of (do shell script "/bin/cat " & quoted form of letterPath without altering line endings)
			do shell script "/bin/rm -f " & quoted form of letterPath
			display notification (item 2 of theRows) with title (item 1 of theRows) sound name "Glass"
		end if
	end repeat
	-- A notification is lost if its app ends at once.
	delay 1
end open

on run
	try
		do shell script "cd " & quoted form of (POSIX path of (path to me)) & "/.. && /usr/bin/nc -U -w 1 click </dev/null"
	end try
end run
