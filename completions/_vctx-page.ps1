
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'vctx-page' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'vctx-page'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'vctx-page' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('read', 'read', [CompletionResultType]::ParameterValue, 'Print a saved output, a conversation or a note')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Find notes and saved outputs; changes nothing')
            [CompletionResult]::new('write', 'write', [CompletionResultType]::ParameterValue, 'Store stdin as a note, or as the next revision of one, and print its id')
            [CompletionResult]::new('ingest', 'ingest', [CompletionResultType]::ParameterValue, 'Cut the document on stdin into archived notes, and print their ids')
            [CompletionResult]::new('recall', 'recall', [CompletionResultType]::ParameterValue, 'Search the session''s notes, and bring the hits into the render')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the session''s notes, newest first')
            [CompletionResult]::new('history', 'history', [CompletionResultType]::ParameterValue, 'List a note''s revisions')
            [CompletionResult]::new('page-in', 'page-in', [CompletionResultType]::ParameterValue, 'Bring a note into the render')
            [CompletionResult]::new('page-out', 'page-out', [CompletionResultType]::ParameterValue, 'Move a working note to the archive')
            [CompletionResult]::new('unpin', 'unpin', [CompletionResultType]::ParameterValue, 'Move a core note to the working tier')
            [CompletionResult]::new('compact', 'compact', [CompletionResultType]::ParameterValue, 'Replace a note''s text with a shorter summary; the old revision stays')
            [CompletionResult]::new('fold', 'fold', [CompletionResultType]::ParameterValue, 'Fold the older outline rows into one milestone')
            [CompletionResult]::new('organize', 'organize', [CompletionResultType]::ParameterValue, 'Link a note and the notes most like it, both ways')
            [CompletionResult]::new('delete', 'delete', [CompletionResultType]::ParameterValue, 'Delete notes with all their revisions, or a conversation, for good')
            [CompletionResult]::new('checkpoint', 'checkpoint', [CompletionResultType]::ParameterValue, 'Save the version and tier of every note, and print the checkpoint''s id')
            [CompletionResult]::new('checkpoints', 'checkpoints', [CompletionResultType]::ParameterValue, 'List the checkpoints, oldest first')
            [CompletionResult]::new('restore', 'restore', [CompletionResultType]::ParameterValue, 'Return to a checkpoint; newer notes go to the archive')
            [CompletionResult]::new('render', 'render', [CompletionResultType]::ParameterValue, 'Print the core and working notes as a model gets them')
            [CompletionResult]::new('snapshot', 'snapshot', [CompletionResultType]::ParameterValue, 'Print the render''s fingerprint, and its text if that has changed')
            [CompletionResult]::new('prefix', 'prefix', [CompletionResultType]::ParameterValue, 'Print the render''s stable prefix')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show the render''s size and the notes in it')
            [CompletionResult]::new('metrics', 'metrics', [CompletionResultType]::ParameterValue, 'Show how much of the render each change invalidated')
            [CompletionResult]::new('usage', 'usage', [CompletionResultType]::ParameterValue, 'Show the tokens and cache hits that the provider reported')
            [CompletionResult]::new('dashboard', 'dashboard', [CompletionResultType]::ParameterValue, 'Print all the figures that the dashboard shows of the session')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print the session''s notes, revisions and checkpoints as JSON')
            [CompletionResult]::new('record-usage', 'record-usage', [CompletionResultType]::ParameterValue, 'Record the usage of one model call')
            [CompletionResult]::new('policy', 'policy', [CompletionResultType]::ParameterValue, 'Show the replacement policy')
            [CompletionResult]::new('set-policy', 'set-policy', [CompletionResultType]::ParameterValue, 'Change the replacement policy of all sessions in the namespace')
            [CompletionResult]::new('policy-tick', 'policy-tick', [CompletionResultType]::ParameterValue, 'Run the replacement policy')
            [CompletionResult]::new('session-state', 'session-state', [CompletionResultType]::ParameterValue, 'Show whether the session''s panel is on')
            [CompletionResult]::new('set-session-enabled', 'set-session-enabled', [CompletionResultType]::ParameterValue, 'Switch the session''s panel')
            [CompletionResult]::new('sessions', 'sessions', [CompletionResultType]::ParameterValue, 'List the sessions of every host, the last changed first')
            [CompletionResult]::new('outputs', 'outputs', [CompletionResultType]::ParameterValue, 'List and purge the originals that rtk-compress saved')
            [CompletionResult]::new('evict', 'evict', [CompletionResultType]::ParameterValue, 'Choose which live tool results to page out now; changes nothing')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'vctx-page;read' {
            [CompletionResult]::new('--lines', '--lines', [CompletionResultType]::ParameterName, 'Print only these lines, counted from 1: A-B, A or A-, or several with commas between them')
            [CompletionResult]::new('--grep', '--grep', [CompletionResultType]::ParameterName, 'Print only the lines that match this regular expression, with their numbers. (?i) before it ignores case')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Also print N lines before and after each line that matches')
            [CompletionResult]::new('--context', '--context', [CompletionResultType]::ParameterName, 'Also print N lines before and after each line that matches')
            [CompletionResult]::new('-B', '-B ', [CompletionResultType]::ParameterName, 'Also print N lines before each line that matches')
            [CompletionResult]::new('--before-context', '--before-context', [CompletionResultType]::ParameterName, 'Also print N lines before each line that matches')
            [CompletionResult]::new('-A', '-A ', [CompletionResultType]::ParameterName, 'Also print N lines after each line that matches')
            [CompletionResult]::new('--after-context', '--after-context', [CompletionResultType]::ParameterName, 'Also print N lines after each line that matches')
            [CompletionResult]::new('--around', '--around', [CompletionResultType]::ParameterName, 'Of a long line, print only this much on each side of a match, such as 200 or 2k')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print this revision of a page')
            [CompletionResult]::new('--turns', '--turns', [CompletionResultType]::ParameterName, 'Print only these turns of a conversation: A-B, A or A-')
            [CompletionResult]::new('--call', '--call', [CompletionResultType]::ParameterName, 'Print only this call of a conversation, with its result')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--talk', '--talk', [CompletionResultType]::ParameterName, 'Print a conversation as Markdown: its prompts, its replies and a line for each call')
            [CompletionResult]::new('--brief', '--brief', [CompletionResultType]::ParameterName, 'Print what someone needs to carry on from a conversation, within --budget [default: 30000]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;search' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most hits, 1 to 100 [default: 5]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most hits, 1 to 100 [default: 5]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--no-links', '--no-links', [CompletionResultType]::ParameterName, 'Leave out notes that are only linked from a hit')
            [CompletionResult]::new('--no-outputs', '--no-outputs', [CompletionResultType]::ParameterName, 'Leave out saved outputs')
            [CompletionResult]::new('--all-sessions', '--all-sessions', [CompletionResultType]::ParameterName, 'Search the notes of every session')
            [CompletionResult]::new('--all-workspaces', '--all-workspaces', [CompletionResultType]::ParameterName, 'Search the saved outputs of every workspace')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;write' {
            [CompletionResult]::new('--title', '--title', [CompletionResultType]::ParameterName, 'What the note is about')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'A tag; repeat for more')
            [CompletionResult]::new('--source', '--source', [CompletionResultType]::ParameterName, 'Where the text came from')
            [CompletionResult]::new('--tier', '--tier', [CompletionResultType]::ParameterName, 'Where it goes [default: archive, or where it is]')
            [CompletionResult]::new('--summary', '--summary', [CompletionResultType]::ParameterName, 'One line about it; an outline row shows this')
            [CompletionResult]::new('--importance', '--importance', [CompletionResultType]::ParameterName, 'From 0 to 1; the less important leaves first [default: 0.5]')
            [CompletionResult]::new('--link', '--link', [CompletionResultType]::ParameterName, 'A note that it links to; repeat for more')
            [CompletionResult]::new('--outline', '--outline', [CompletionResultType]::ParameterName, 'Pin only its title and summary, as an index row')
            [CompletionResult]::new('--page-id', '--page-id', [CompletionResultType]::ParameterName, 'Update this note; what is not given stays as it is')
            [CompletionResult]::new('--expected-version', '--expected-version', [CompletionResultType]::ParameterName, 'The version that the update is based on')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'vctx-page;ingest' {
            [CompletionResult]::new('--title', '--title', [CompletionResultType]::ParameterName, 'What the document is about')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'A tag; repeat for more')
            [CompletionResult]::new('--source', '--source', [CompletionResultType]::ParameterName, 'Where the text came from')
            [CompletionResult]::new('--page-bytes', '--page-bytes', [CompletionResultType]::ParameterName, 'The most bytes in a note, 32 to 65536 [default: 2048]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;recall' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most hits, 1 to 100 [default: 5]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most hits, 1 to 100 [default: 5]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;list' {
            [CompletionResult]::new('--tier', '--tier', [CompletionResultType]::ParameterName, 'Only those of this tier')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most to list')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most to list')
            [CompletionResult]::new('--offset', '--offset', [CompletionResultType]::ParameterName, 'How many to pass over first')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'vctx-page;history' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;page-in' {
            [CompletionResult]::new('--tier', '--tier', [CompletionResultType]::ParameterName, 'Where it goes [default: working]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;page-out' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;unpin' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;compact' {
            [CompletionResult]::new('--summary', '--summary', [CompletionResultType]::ParameterName, 'The new text')
            [CompletionResult]::new('--expected-version', '--expected-version', [CompletionResultType]::ParameterName, 'The version that the summary is of')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;fold' {
            [CompletionResult]::new('--keep', '--keep', [CompletionResultType]::ParameterName, 'How many of the newest rows stay, 1 to 31 [default: 12]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;organize' {
            [CompletionResult]::new('--threshold', '--threshold', [CompletionResultType]::ParameterName, 'The least likeness, above 0 and up to 1 [default: 0.55]')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most links to add, 1 to 8 [default: 3]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most links to add, 1 to 8 [default: 3]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;delete' {
            [CompletionResult]::new('--checkpoint', '--checkpoint', [CompletionResultType]::ParameterName, 'Delete this checkpoint instead')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Delete all notes and checkpoints of the session')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;checkpoint' {
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'A name to know it by')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;checkpoints' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;restore' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;render' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;snapshot' {
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'The generation that the caller has')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;prefix' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;status' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;metrics' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most events, 1 to 1000 [default: 50]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most events, 1 to 1000 [default: 50]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;usage' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most calls to list, 1 to 2000 [default: 200]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most calls to list, 1 to 2000 [default: 200]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;dashboard' {
            [CompletionResult]::new('--events', '--events', [CompletionResultType]::ParameterName, 'The most events of each log, 1 to 2000 [default: 200]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;export' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;record-usage' {
            [CompletionResult]::new('--input-tokens', '--input-tokens', [CompletionResultType]::ParameterName, 'Input tokens that were neither read from the cache nor written to it')
            [CompletionResult]::new('--cache-read-tokens', '--cache-read-tokens', [CompletionResultType]::ParameterName, 'Input tokens read from the cache')
            [CompletionResult]::new('--cache-write-tokens', '--cache-write-tokens', [CompletionResultType]::ParameterName, 'Input tokens written to the cache')
            [CompletionResult]::new('--output-tokens', '--output-tokens', [CompletionResultType]::ParameterName, 'Tokens of the reply')
            [CompletionResult]::new('--turn', '--turn', [CompletionResultType]::ParameterName, 'The call''s turn')
            [CompletionResult]::new('--step', '--step', [CompletionResultType]::ParameterName, 'Its step in that turn')
            [CompletionResult]::new('--source', '--source', [CompletionResultType]::ParameterName, 'A simulated call enters no total [default: provider]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'vctx-page;policy' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;set-policy' {
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'What triggers a replacement')
            [CompletionResult]::new('--every-n', '--every-n', [CompletionResultType]::ParameterName, 'The turns between replacements, 1 to 100')
            [CompletionResult]::new('--threshold-pct', '--threshold-pct', [CompletionResultType]::ParameterName, 'The share of the budget that triggers one, 10 to 100')
            [CompletionResult]::new('--target-pct', '--target-pct', [CompletionResultType]::ParameterName, 'The share of the budget to get down to, 5 to 95 and below the threshold')
            [CompletionResult]::new('--keep-recent', '--keep-recent', [CompletionResultType]::ParameterName, 'How many of the last touched working notes always stay, 0 to 20')
            [CompletionResult]::new('--strategy', '--strategy', [CompletionResultType]::ParameterName, 'Which notes go first')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'vctx-page;policy-tick' {
            [CompletionResult]::new('--turn-id', '--turn-id', [CompletionResultType]::ParameterName, 'Count a turn, unless this id has been counted')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace now, whatever the mode')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;session-state' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;set-session-enabled' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;sessions' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Only the sessions of this folder''s project')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only those active since then: a date such as 2026-03-01, or an age such as 3d')
            [CompletionResult]::new('--until', '--until', [CompletionResultType]::ParameterName, 'Only those that had begun by then')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'List at most N [default: a screenful at a terminal, else all]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'List at most N [default: a screenful at a terminal, else all]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;outputs' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List saved outputs, the last used first')
            [CompletionResult]::new('purge', 'purge', [CompletionResultType]::ParameterValue, 'Remove saved outputs')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'vctx-page;outputs;list' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;outputs;purge' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--expired', '--expired', [CompletionResultType]::ParameterName, 'Remove those past the age or size limit of the settings')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every one, even those that a session points to, and all conversations')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'vctx-page;outputs;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List saved outputs, the last used first')
            [CompletionResult]::new('purge', 'purge', [CompletionResultType]::ParameterValue, 'Remove saved outputs')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'vctx-page;outputs;help;list' {
            break
        }
        'vctx-page;outputs;help;purge' {
            break
        }
        'vctx-page;outputs;help;help' {
            break
        }
        'vctx-page;evict' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'vctx-page;help' {
            [CompletionResult]::new('read', 'read', [CompletionResultType]::ParameterValue, 'Print a saved output, a conversation or a note')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Find notes and saved outputs; changes nothing')
            [CompletionResult]::new('write', 'write', [CompletionResultType]::ParameterValue, 'Store stdin as a note, or as the next revision of one, and print its id')
            [CompletionResult]::new('ingest', 'ingest', [CompletionResultType]::ParameterValue, 'Cut the document on stdin into archived notes, and print their ids')
            [CompletionResult]::new('recall', 'recall', [CompletionResultType]::ParameterValue, 'Search the session''s notes, and bring the hits into the render')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the session''s notes, newest first')
            [CompletionResult]::new('history', 'history', [CompletionResultType]::ParameterValue, 'List a note''s revisions')
            [CompletionResult]::new('page-in', 'page-in', [CompletionResultType]::ParameterValue, 'Bring a note into the render')
            [CompletionResult]::new('page-out', 'page-out', [CompletionResultType]::ParameterValue, 'Move a working note to the archive')
            [CompletionResult]::new('unpin', 'unpin', [CompletionResultType]::ParameterValue, 'Move a core note to the working tier')
            [CompletionResult]::new('compact', 'compact', [CompletionResultType]::ParameterValue, 'Replace a note''s text with a shorter summary; the old revision stays')
            [CompletionResult]::new('fold', 'fold', [CompletionResultType]::ParameterValue, 'Fold the older outline rows into one milestone')
            [CompletionResult]::new('organize', 'organize', [CompletionResultType]::ParameterValue, 'Link a note and the notes most like it, both ways')
            [CompletionResult]::new('delete', 'delete', [CompletionResultType]::ParameterValue, 'Delete notes with all their revisions, or a conversation, for good')
            [CompletionResult]::new('checkpoint', 'checkpoint', [CompletionResultType]::ParameterValue, 'Save the version and tier of every note, and print the checkpoint''s id')
            [CompletionResult]::new('checkpoints', 'checkpoints', [CompletionResultType]::ParameterValue, 'List the checkpoints, oldest first')
            [CompletionResult]::new('restore', 'restore', [CompletionResultType]::ParameterValue, 'Return to a checkpoint; newer notes go to the archive')
            [CompletionResult]::new('render', 'render', [CompletionResultType]::ParameterValue, 'Print the core and working notes as a model gets them')
            [CompletionResult]::new('snapshot', 'snapshot', [CompletionResultType]::ParameterValue, 'Print the render''s fingerprint, and its text if that has changed')
            [CompletionResult]::new('prefix', 'prefix', [CompletionResultType]::ParameterValue, 'Print the render''s stable prefix')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show the render''s size and the notes in it')
            [CompletionResult]::new('metrics', 'metrics', [CompletionResultType]::ParameterValue, 'Show how much of the render each change invalidated')
            [CompletionResult]::new('usage', 'usage', [CompletionResultType]::ParameterValue, 'Show the tokens and cache hits that the provider reported')
            [CompletionResult]::new('dashboard', 'dashboard', [CompletionResultType]::ParameterValue, 'Print all the figures that the dashboard shows of the session')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print the session''s notes, revisions and checkpoints as JSON')
            [CompletionResult]::new('record-usage', 'record-usage', [CompletionResultType]::ParameterValue, 'Record the usage of one model call')
            [CompletionResult]::new('policy', 'policy', [CompletionResultType]::ParameterValue, 'Show the replacement policy')
            [CompletionResult]::new('set-policy', 'set-policy', [CompletionResultType]::ParameterValue, 'Change the replacement policy of all sessions in the namespace')
            [CompletionResult]::new('policy-tick', 'policy-tick', [CompletionResultType]::ParameterValue, 'Run the replacement policy')
            [CompletionResult]::new('session-state', 'session-state', [CompletionResultType]::ParameterValue, 'Show whether the session''s panel is on')
            [CompletionResult]::new('set-session-enabled', 'set-session-enabled', [CompletionResultType]::ParameterValue, 'Switch the session''s panel')
            [CompletionResult]::new('sessions', 'sessions', [CompletionResultType]::ParameterValue, 'List the sessions of every host, the last changed first')
            [CompletionResult]::new('outputs', 'outputs', [CompletionResultType]::ParameterValue, 'List and purge the originals that rtk-compress saved')
            [CompletionResult]::new('evict', 'evict', [CompletionResultType]::ParameterValue, 'Choose which live tool results to page out now; changes nothing')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'vctx-page;help;read' {
            break
        }
        'vctx-page;help;search' {
            break
        }
        'vctx-page;help;write' {
            break
        }
        'vctx-page;help;ingest' {
            break
        }
        'vctx-page;help;recall' {
            break
        }
        'vctx-page;help;list' {
            break
        }
        'vctx-page;help;history' {
            break
        }
        'vctx-page;help;page-in' {
            break
        }
        'vctx-page;help;page-out' {
            break
        }
        'vctx-page;help;unpin' {
            break
        }
        'vctx-page;help;compact' {
            break
        }
        'vctx-page;help;fold' {
            break
        }
        'vctx-page;help;organize' {
            break
        }
        'vctx-page;help;delete' {
            break
        }
        'vctx-page;help;checkpoint' {
            break
        }
        'vctx-page;help;checkpoints' {
            break
        }
        'vctx-page;help;restore' {
            break
        }
        'vctx-page;help;render' {
            break
        }
        'vctx-page;help;snapshot' {
            break
        }
        'vctx-page;help;prefix' {
            break
        }
        'vctx-page;help;status' {
            break
        }
        'vctx-page;help;metrics' {
            break
        }
        'vctx-page;help;usage' {
            break
        }
        'vctx-page;help;dashboard' {
            break
        }
        'vctx-page;help;export' {
            break
        }
        'vctx-page;help;record-usage' {
            break
        }
        'vctx-page;help;policy' {
            break
        }
        'vctx-page;help;set-policy' {
            break
        }
        'vctx-page;help;policy-tick' {
            break
        }
        'vctx-page;help;session-state' {
            break
        }
        'vctx-page;help;set-session-enabled' {
            break
        }
        'vctx-page;help;sessions' {
            break
        }
        'vctx-page;help;outputs' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List saved outputs, the last used first')
            [CompletionResult]::new('purge', 'purge', [CompletionResultType]::ParameterValue, 'Remove saved outputs')
            break
        }
        'vctx-page;help;outputs;list' {
            break
        }
        'vctx-page;help;outputs;purge' {
            break
        }
        'vctx-page;help;evict' {
            break
        }
        'vctx-page;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
