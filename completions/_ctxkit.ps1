
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'ctxkit' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'ctxkit'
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
        'ctxkit' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('rtk-compress', 'rtk-compress', [CompletionResultType]::ParameterValue, 'Shrink tool output or a CI log to the part that matters, and lose nothing')
            [CompletionResult]::new('rtk-rewrite', 'rtk-rewrite', [CompletionResultType]::ParameterValue, 'Route the noisy commands of a shell line through rtk-compress')
            [CompletionResult]::new('vctx-page', 'vctx-page', [CompletionResultType]::ParameterValue, 'Read, write, search and evict the pages that hold what left the context')
            [CompletionResult]::new('jiyi-extract', 'jiyi-extract', [CompletionResultType]::ParameterValue, 'Pick out of finished turns what is worth remembering')
            [CompletionResult]::new('jiyi-index', 'jiyi-index', [CompletionResultType]::ParameterValue, 'Keep memory across sessions in Markdown: add, consolidate, search, and print what to inject')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Search conversations, saved outputs, notes and memory at once')
            [CompletionResult]::new('resume', 'resume', [CompletionResultType]::ParameterValue, 'Reopen a conversation in its own agent and folder, or carry it on in another agent')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Plug ctxkit into your coding agents; run it again after an upgrade')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Unplug ctxkit from a coding agent; conversations, notes, memory and settings stay')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Say what is wired, what is broken and how to mend it; changes nothing')
            [CompletionResult]::new('config', 'config', [CompletionResultType]::ParameterValue, 'Show and change the settings')
            [CompletionResult]::new('stats', 'stats', [CompletionResultType]::ParameterValue, 'Show what folding and paging took out of a model''s context, less what it read back')
            [CompletionResult]::new('dashboard', 'dashboard', [CompletionResultType]::ParameterValue, 'Show context, savings and memory in a browser')
            [CompletionResult]::new('replay', 'replay', [CompletionResultType]::ParameterValue, 'Show what past sessions cost, where the bill went, and what would lower it; changes nothing')
            [CompletionResult]::new('migrate', 'migrate', [CompletionResultType]::ParameterValue, 'Move over from dsh-rtk-optimizer 0.1, dsh-vcontext up to 0.18.1, and jiyi up to 0.1.42')
            [CompletionResult]::new('import', 'import', [CompletionResultType]::ParameterValue, 'Bring over your agents'' conversations, or what dsh-vcontext or jiyi stored; their files are only read')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Serve search, notes and memory to an MCP client, over stdin and stdout')
            [CompletionResult]::new('hook', 'hook', [CompletionResultType]::ParameterValue, 'Answer one event of a host; `ctxkit install` makes the host call this')
            [CompletionResult]::new('index', 'index', [CompletionResultType]::ParameterValue, 'Index all that is new, which the next search would do otherwise')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;rtk-compress' {
            [CompletionResult]::new('--command', '--command', [CompletionResultType]::ParameterName, 'The shell line that gave the output, which chooses the filter [default: judged from the content]')
            [CompletionResult]::new('--exit-code', '--exit-code', [CompletionResultType]::ParameterName, 'How that command ended')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most to print, in UTF-8 bytes, markers included, such as 8000 or 8k [default: 30k, or the setting]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'Also fold the details that this session''s last run of the command showed')
            [CompletionResult]::new('--baseline', '--baseline', [CompletionResultType]::ParameterName, 'The log of a passing run; lines that it also has count for less')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The encoding of an input without a BOM, such as gb18030 or utf-16le [default: utf-8]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the result; markdown and github mask secrets and imply --no-save')
            [CompletionResult]::new('--no-save', '--no-save', [CompletionResultType]::ParameterName, 'Fold without saving the original; markers then give line ranges alone')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Say on stderr which filters ran, and what was folded and why')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Answer JSON Lines of {"tool","command","output","exit_code"} with {"output","page","bytes_in","bytes_out"}')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'ctxkit;rtk-rewrite' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print the decision on each command as JSON, with the reason if it was left alone')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'ctxkit;vctx-page' {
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
        'ctxkit;vctx-page;read' {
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
        'ctxkit;vctx-page;search' {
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
        'ctxkit;vctx-page;write' {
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
        'ctxkit;vctx-page;ingest' {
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
        'ctxkit;vctx-page;recall' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most hits, 1 to 100 [default: 5]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most hits, 1 to 100 [default: 5]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;list' {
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
        'ctxkit;vctx-page;history' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;page-in' {
            [CompletionResult]::new('--tier', '--tier', [CompletionResultType]::ParameterName, 'Where it goes [default: working]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;page-out' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;unpin' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;compact' {
            [CompletionResult]::new('--summary', '--summary', [CompletionResultType]::ParameterName, 'The new text')
            [CompletionResult]::new('--expected-version', '--expected-version', [CompletionResultType]::ParameterName, 'The version that the summary is of')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;fold' {
            [CompletionResult]::new('--keep', '--keep', [CompletionResultType]::ParameterName, 'How many of the newest rows stay, 1 to 31 [default: 12]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;organize' {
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
        'ctxkit;vctx-page;delete' {
            [CompletionResult]::new('--checkpoint', '--checkpoint', [CompletionResultType]::ParameterName, 'Delete this checkpoint instead')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Delete all notes and checkpoints of the session')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;checkpoint' {
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'A name to know it by')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;checkpoints' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;restore' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;render' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;snapshot' {
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'The generation that the caller has')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;prefix' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;status' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;metrics' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most events, 1 to 1000 [default: 50]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most events, 1 to 1000 [default: 50]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;usage' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most calls to list, 1 to 2000 [default: 200]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most calls to list, 1 to 2000 [default: 200]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;dashboard' {
            [CompletionResult]::new('--events', '--events', [CompletionResultType]::ParameterName, 'The most events of each log, 1 to 2000 [default: 200]')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;export' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;record-usage' {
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
        'ctxkit;vctx-page;policy' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;set-policy' {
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
        'ctxkit;vctx-page;policy-tick' {
            [CompletionResult]::new('--turn-id', '--turn-id', [CompletionResultType]::ParameterName, 'Count a turn, unless this id has been counted')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace now, whatever the mode')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;session-state' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;set-session-enabled' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;sessions' {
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
        'ctxkit;vctx-page;outputs' {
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
        'ctxkit;vctx-page;outputs;list' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;outputs;purge' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--expired', '--expired', [CompletionResultType]::ParameterName, 'Remove those past the age or size limit of the settings')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Remove every one, even those that a session points to, and all conversations')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;vctx-page;outputs;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List saved outputs, the last used first')
            [CompletionResult]::new('purge', 'purge', [CompletionResultType]::ParameterValue, 'Remove saved outputs')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;vctx-page;outputs;help;list' {
            break
        }
        'ctxkit;vctx-page;outputs;help;purge' {
            break
        }
        'ctxkit;vctx-page;outputs;help;help' {
            break
        }
        'ctxkit;vctx-page;evict' {
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most that the session''s render may take [default: pages.budget, which is 8192]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;vctx-page;help' {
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
        'ctxkit;vctx-page;help;read' {
            break
        }
        'ctxkit;vctx-page;help;search' {
            break
        }
        'ctxkit;vctx-page;help;write' {
            break
        }
        'ctxkit;vctx-page;help;ingest' {
            break
        }
        'ctxkit;vctx-page;help;recall' {
            break
        }
        'ctxkit;vctx-page;help;list' {
            break
        }
        'ctxkit;vctx-page;help;history' {
            break
        }
        'ctxkit;vctx-page;help;page-in' {
            break
        }
        'ctxkit;vctx-page;help;page-out' {
            break
        }
        'ctxkit;vctx-page;help;unpin' {
            break
        }
        'ctxkit;vctx-page;help;compact' {
            break
        }
        'ctxkit;vctx-page;help;fold' {
            break
        }
        'ctxkit;vctx-page;help;organize' {
            break
        }
        'ctxkit;vctx-page;help;delete' {
            break
        }
        'ctxkit;vctx-page;help;checkpoint' {
            break
        }
        'ctxkit;vctx-page;help;checkpoints' {
            break
        }
        'ctxkit;vctx-page;help;restore' {
            break
        }
        'ctxkit;vctx-page;help;render' {
            break
        }
        'ctxkit;vctx-page;help;snapshot' {
            break
        }
        'ctxkit;vctx-page;help;prefix' {
            break
        }
        'ctxkit;vctx-page;help;status' {
            break
        }
        'ctxkit;vctx-page;help;metrics' {
            break
        }
        'ctxkit;vctx-page;help;usage' {
            break
        }
        'ctxkit;vctx-page;help;dashboard' {
            break
        }
        'ctxkit;vctx-page;help;export' {
            break
        }
        'ctxkit;vctx-page;help;record-usage' {
            break
        }
        'ctxkit;vctx-page;help;policy' {
            break
        }
        'ctxkit;vctx-page;help;set-policy' {
            break
        }
        'ctxkit;vctx-page;help;policy-tick' {
            break
        }
        'ctxkit;vctx-page;help;session-state' {
            break
        }
        'ctxkit;vctx-page;help;set-session-enabled' {
            break
        }
        'ctxkit;vctx-page;help;sessions' {
            break
        }
        'ctxkit;vctx-page;help;outputs' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List saved outputs, the last used first')
            [CompletionResult]::new('purge', 'purge', [CompletionResultType]::ParameterValue, 'Remove saved outputs')
            break
        }
        'ctxkit;vctx-page;help;outputs;list' {
            break
        }
        'ctxkit;vctx-page;help;outputs;purge' {
            break
        }
        'ctxkit;vctx-page;help;evict' {
            break
        }
        'ctxkit;vctx-page;help;help' {
            break
        }
        'ctxkit;jiyi-extract' {
            [CompletionResult]::new('--llm', '--llm', [CompletionResultType]::ParameterName, 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Use the rules alone, even if the settings name a model')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'ctxkit;jiyi-index' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Remember a fact, or a stream of them. A search finds them at once')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Find facts in this workspace and global memory, best first')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the topics of this workspace and of global memory')
            [CompletionResult]::new('read', 'read', [CompletionResultType]::ParameterValue, 'Print a topic as Markdown, with the facts that wait to join it')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print what to inject: the trusted facts that fit the budget, then the other topics by title')
            [CompletionResult]::new('forget', 'forget', [CompletionResultType]::ParameterValue, 'Remove a fact for good: from its topic, the inbox, the archive and the search index')
            [CompletionResult]::new('learn', 'learn', [CompletionResultType]::ParameterValue, 'Find lasting facts in this project''s saved conversations, for review')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Keep, correct or drop what memory is not sure of: guesses, agents'' saves, and what `learn` found')
            [CompletionResult]::new('dream', 'dream', [CompletionResultType]::ParameterValue, 'Consolidate: file every inbox into topics, merging repeats and applying corrections')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print this project''s facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back')
            [CompletionResult]::new('workspace', 'workspace', [CompletionResultType]::ParameterValue, 'List workspaces with their origins, merge them, or switch memory off for this one')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show this folder''s workspace, what is stored, and the last capture, injection and dream')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;jiyi-index;add' {
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'The topic of facts that name none [default: notes]')
            [CompletionResult]::new('--topic', '--topic', [CompletionResultType]::ParameterName, 'The topic of facts that name none [default: notes]')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Where every fact goes [default: the workspace, if this folder has one]')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Answer TEXT with JSON too, and take only JSON on stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;jiyi-index;search' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most hits to print')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most hits to print')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Search every workspace')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print {"hits":[...]}')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;jiyi-index;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'List every workspace')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each topic, with the path of its file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;read' {
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Look only in this scope')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each fact, with its id, date and source')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;show' {
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most bytes to print [default: the setting inject_budget, 8192]')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;forget' {
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Look only in this scope')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--matching', '--matching', [CompletionResultType]::ParameterName, 'Forget every fact that has the words')
            [CompletionResult]::new('--topic', '--topic', [CompletionResultType]::ParameterName, 'Forget the whole topic of that name')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Look in every workspace')
            [CompletionResult]::new('--undo', '--undo', [CompletionResultType]::ParameterName, 'Bring back a fact that a conversation, an agent or a review set aside: the last, unless WHAT names one')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print what was forgotten as JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;learn' {
            [CompletionResult]::new('--llm', '--llm', [CompletionResultType]::ParameterName, 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Use the rules alone, even if the settings allow a model')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Say how many turns and calls it would take, and stop')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;jiyi-index;review' {
            [CompletionResult]::new('--keep', '--keep', [CompletionResultType]::ParameterName, 'Keep the one with this id, without asking')
            [CompletionResult]::new('--drop', '--drop', [CompletionResultType]::ParameterName, 'Drop the one with this id, without asking')
            [CompletionResult]::new('--correct', '--correct', [CompletionResultType]::ParameterName, 'Give the fact or guess with this id a new text, and keep it. The old text goes to the archive')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each, and ask nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;jiyi-index;dream' {
            [CompletionResult]::new('--llm', '--llm', [CompletionResultType]::ParameterName, 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks')
            [CompletionResult]::new('--lent-by', '--lent-by', [CompletionResultType]::ParameterName, 'Read only the turns that a session of this host has claimed, with the host''s executable. Hooks pass this')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'session')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Use the rules alone, even if the settings name a model')
            [CompletionResult]::new('--undo', '--undo', [CompletionResultType]::ParameterName, 'Take back the last pass made in this workspace or global memory, keeping later edits')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print the result as JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;jiyi-index;export' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;workspace' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every workspace, this folder''s first (the default)')
            [CompletionResult]::new('merge', 'merge', [CompletionResultType]::ParameterValue, 'Move another workspace''s memory into this one, which both use from then on')
            [CompletionResult]::new('off', 'off', [CompletionResultType]::ParameterValue, 'Stop hosts from capturing, injecting and saving conversations in this project')
            [CompletionResult]::new('on', 'on', [CompletionResultType]::ParameterValue, 'Let them again')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;jiyi-index;workspace;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;workspace;merge' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;workspace;off' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;workspace;on' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;workspace;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every workspace, this folder''s first (the default)')
            [CompletionResult]::new('merge', 'merge', [CompletionResultType]::ParameterValue, 'Move another workspace''s memory into this one, which both use from then on')
            [CompletionResult]::new('off', 'off', [CompletionResultType]::ParameterValue, 'Stop hosts from capturing, injecting and saving conversations in this project')
            [CompletionResult]::new('on', 'on', [CompletionResultType]::ParameterValue, 'Let them again')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;jiyi-index;workspace;help;list' {
            break
        }
        'ctxkit;jiyi-index;workspace;help;merge' {
            break
        }
        'ctxkit;jiyi-index;workspace;help;off' {
            break
        }
        'ctxkit;jiyi-index;workspace;help;on' {
            break
        }
        'ctxkit;jiyi-index;workspace;help;help' {
            break
        }
        'ctxkit;jiyi-index;status' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print it as JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;jiyi-index;help' {
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Remember a fact, or a stream of them. A search finds them at once')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Find facts in this workspace and global memory, best first')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the topics of this workspace and of global memory')
            [CompletionResult]::new('read', 'read', [CompletionResultType]::ParameterValue, 'Print a topic as Markdown, with the facts that wait to join it')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print what to inject: the trusted facts that fit the budget, then the other topics by title')
            [CompletionResult]::new('forget', 'forget', [CompletionResultType]::ParameterValue, 'Remove a fact for good: from its topic, the inbox, the archive and the search index')
            [CompletionResult]::new('learn', 'learn', [CompletionResultType]::ParameterValue, 'Find lasting facts in this project''s saved conversations, for review')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Keep, correct or drop what memory is not sure of: guesses, agents'' saves, and what `learn` found')
            [CompletionResult]::new('dream', 'dream', [CompletionResultType]::ParameterValue, 'Consolidate: file every inbox into topics, merging repeats and applying corrections')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print this project''s facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back')
            [CompletionResult]::new('workspace', 'workspace', [CompletionResultType]::ParameterValue, 'List workspaces with their origins, merge them, or switch memory off for this one')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show this folder''s workspace, what is stored, and the last capture, injection and dream')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;jiyi-index;help;add' {
            break
        }
        'ctxkit;jiyi-index;help;search' {
            break
        }
        'ctxkit;jiyi-index;help;list' {
            break
        }
        'ctxkit;jiyi-index;help;read' {
            break
        }
        'ctxkit;jiyi-index;help;show' {
            break
        }
        'ctxkit;jiyi-index;help;forget' {
            break
        }
        'ctxkit;jiyi-index;help;learn' {
            break
        }
        'ctxkit;jiyi-index;help;review' {
            break
        }
        'ctxkit;jiyi-index;help;dream' {
            break
        }
        'ctxkit;jiyi-index;help;export' {
            break
        }
        'ctxkit;jiyi-index;help;workspace' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every workspace, this folder''s first (the default)')
            [CompletionResult]::new('merge', 'merge', [CompletionResultType]::ParameterValue, 'Move another workspace''s memory into this one, which both use from then on')
            [CompletionResult]::new('off', 'off', [CompletionResultType]::ParameterValue, 'Stop hosts from capturing, injecting and saving conversations in this project')
            [CompletionResult]::new('on', 'on', [CompletionResultType]::ParameterValue, 'Let them again')
            break
        }
        'ctxkit;jiyi-index;help;workspace;list' {
            break
        }
        'ctxkit;jiyi-index;help;workspace;merge' {
            break
        }
        'ctxkit;jiyi-index;help;workspace;off' {
            break
        }
        'ctxkit;jiyi-index;help;workspace;on' {
            break
        }
        'ctxkit;jiyi-index;help;status' {
            break
        }
        'ctxkit;jiyi-index;help;help' {
            break
        }
        'ctxkit;search' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Only these kinds, separated by commas')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'Only these kinds, separated by commas')
            [CompletionResult]::new('--in', '--in', [CompletionResultType]::ParameterName, 'Only these parts of conversations, separated by commas')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Only conversations that edited this file; without a query, the newest first')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'Only this session: a conversation''s id, the start of it, or the host''s own id')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Only the project of this folder')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only what is no older than this: an age such as 12h, 7d or 2w, or a date')
            [CompletionResult]::new('--until', '--until', [CompletionResultType]::ParameterName, 'Only what is no newer than this; a date counts in full')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The most hits, 1 to 100')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The most hits, 1 to 100')
            [CompletionResult]::new('--wait', '--wait', [CompletionResultType]::ParameterName, 'Index all that is new first, however long it takes, instead of answering within 10 seconds')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON Lines')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;resume' {
            [CompletionResult]::new('--with', '--with', [CompletionResultType]::ParameterName, 'Start a new session of this agent from the conversation''s brief')
            [CompletionResult]::new('--print', '--print', [CompletionResultType]::ParameterName, 'Print the command, and run nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;install' {
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Only this profile of the Harness; the desktop app''s is `desktop`')
            [CompletionResult]::new('--rewrite', '--rewrite', [CompletionResultType]::ParameterName, 'In Codex, also edit noisy commands before they run')
            [CompletionResult]::new('--learn', '--learn', [CompletionResultType]::ParameterName, 'Let your agent''s small model pick facts to remember from your conversations; this spends your quota')
            [CompletionResult]::new('--no-learn', '--no-learn', [CompletionResultType]::ParameterName, 'Call no model, and do not ask about it')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would change, and change nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;uninstall' {
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Only this profile of the Harness, not all of them')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would change, and change nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;doctor' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON line for each finding: {"check","status","message","remedy"}')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;config' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print every setting in force')
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Print one setting')
            [CompletionResult]::new('set', 'set', [CompletionResultType]::ParameterValue, 'Change one setting, keeping the file''s comments')
            [CompletionResult]::new('unset', 'unset', [CompletionResultType]::ParameterValue, 'Return one setting to its default')
            [CompletionResult]::new('path', 'path', [CompletionResultType]::ParameterValue, 'Print the path of config.toml')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;config;show' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;config;get' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;config;set' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;config;unset' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;config;path' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;config;help' {
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print every setting in force')
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Print one setting')
            [CompletionResult]::new('set', 'set', [CompletionResultType]::ParameterValue, 'Change one setting, keeping the file''s comments')
            [CompletionResult]::new('unset', 'unset', [CompletionResultType]::ParameterValue, 'Return one setting to its default')
            [CompletionResult]::new('path', 'path', [CompletionResultType]::ParameterValue, 'Print the path of config.toml')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;config;help;show' {
            break
        }
        'ctxkit;config;help;get' {
            break
        }
        'ctxkit;config;help;set' {
            break
        }
        'ctxkit;config;help;unset' {
            break
        }
        'ctxkit;config;help;path' {
            break
        }
        'ctxkit;config;help;help' {
            break
        }
        'ctxkit;stats' {
            [CompletionResult]::new('--by', '--by', [CompletionResultType]::ParameterName, 'What each row counts')
            [CompletionResult]::new('--days', '--days', [CompletionResultType]::ParameterName, 'Count only the last N days')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON line a row')
            [CompletionResult]::new('--clear', '--clear', [CompletionResultType]::ParameterName, 'Forget all statistics')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;dashboard' {
            [CompletionResult]::new('--port', '--port', [CompletionResultType]::ParameterName, 'The port to listen on; 0 takes a free one')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;replay' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON line for each session')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;migrate' {
            [CompletionResult]::new('--undo', '--undo', [CompletionResultType]::ParameterName, 'Switch those plugins back on and unplug ctxkit; what was imported stays')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Switch the plugins off even if some of their data cannot be imported')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would happen, and change nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;import' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('conversations', 'conversations', [CompletionResultType]::ParameterValue, 'Save the conversations in your agents'' logs, so that they can be searched; running it again adds only what is new')
            [CompletionResult]::new('vcontext', 'vcontext', [CompletionResultType]::ParameterValue, 'Import dsh-vcontext''s pages, checkpoints, policies, usage and tool results; running it again adds only what is new')
            [CompletionResult]::new('jiyi', 'jiyi', [CompletionResultType]::ParameterValue, 'Copy jiyi''s memory and settings. Running it again adds only what is new')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;import;conversations' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each conversation')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;import;vcontext' {
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Report what would be imported, and change nothing')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print the report as JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;import;jiyi' {
            [CompletionResult]::new('--attach', '--attach', [CompletionResultType]::ParameterName, 'Give the folder ID under workspaces/ to a repository, named by its URL or by a clone''s path')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Count what is there, and copy nothing')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each scope')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;import;help' {
            [CompletionResult]::new('conversations', 'conversations', [CompletionResultType]::ParameterValue, 'Save the conversations in your agents'' logs, so that they can be searched; running it again adds only what is new')
            [CompletionResult]::new('vcontext', 'vcontext', [CompletionResultType]::ParameterValue, 'Import dsh-vcontext''s pages, checkpoints, policies, usage and tool results; running it again adds only what is new')
            [CompletionResult]::new('jiyi', 'jiyi', [CompletionResultType]::ParameterValue, 'Copy jiyi''s memory and settings. Running it again adds only what is new')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;import;help;conversations' {
            break
        }
        'ctxkit;import;help;vcontext' {
            break
        }
        'ctxkit;import;help;jiyi' {
            break
        }
        'ctxkit;import;help;help' {
            break
        }
        'ctxkit;mcp' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder, for a client that starts its servers elsewhere')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder, for a client that starts its servers elsewhere')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session whose notes these are [default: "default"]')
            [CompletionResult]::new('--no-inject', '--no-inject', [CompletionResultType]::ParameterName, 'For a host that has ctxkit''s hooks: give no memory in the instructions, and offer only the four usual tools')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;hook' {
            [CompletionResult]::new('--hold', '--hold', [CompletionResultType]::ParameterName, 'For Claude Code''s mod: until the event comes, hold open the output of this session''s commands')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ctxkit;index' {
            [CompletionResult]::new('--background', '--background', [CompletionResultType]::ParameterName, 'At low priority, and only if no other process does that')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ctxkit;help' {
            [CompletionResult]::new('rtk-compress', 'rtk-compress', [CompletionResultType]::ParameterValue, 'Shrink tool output or a CI log to the part that matters, and lose nothing')
            [CompletionResult]::new('rtk-rewrite', 'rtk-rewrite', [CompletionResultType]::ParameterValue, 'Route the noisy commands of a shell line through rtk-compress')
            [CompletionResult]::new('vctx-page', 'vctx-page', [CompletionResultType]::ParameterValue, 'Read, write, search and evict the pages that hold what left the context')
            [CompletionResult]::new('jiyi-extract', 'jiyi-extract', [CompletionResultType]::ParameterValue, 'Pick out of finished turns what is worth remembering')
            [CompletionResult]::new('jiyi-index', 'jiyi-index', [CompletionResultType]::ParameterValue, 'Keep memory across sessions in Markdown: add, consolidate, search, and print what to inject')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Search conversations, saved outputs, notes and memory at once')
            [CompletionResult]::new('resume', 'resume', [CompletionResultType]::ParameterValue, 'Reopen a conversation in its own agent and folder, or carry it on in another agent')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Plug ctxkit into your coding agents; run it again after an upgrade')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Unplug ctxkit from a coding agent; conversations, notes, memory and settings stay')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Say what is wired, what is broken and how to mend it; changes nothing')
            [CompletionResult]::new('config', 'config', [CompletionResultType]::ParameterValue, 'Show and change the settings')
            [CompletionResult]::new('stats', 'stats', [CompletionResultType]::ParameterValue, 'Show what folding and paging took out of a model''s context, less what it read back')
            [CompletionResult]::new('dashboard', 'dashboard', [CompletionResultType]::ParameterValue, 'Show context, savings and memory in a browser')
            [CompletionResult]::new('replay', 'replay', [CompletionResultType]::ParameterValue, 'Show what past sessions cost, where the bill went, and what would lower it; changes nothing')
            [CompletionResult]::new('migrate', 'migrate', [CompletionResultType]::ParameterValue, 'Move over from dsh-rtk-optimizer 0.1, dsh-vcontext up to 0.18.1, and jiyi up to 0.1.42')
            [CompletionResult]::new('import', 'import', [CompletionResultType]::ParameterValue, 'Bring over your agents'' conversations, or what dsh-vcontext or jiyi stored; their files are only read')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Serve search, notes and memory to an MCP client, over stdin and stdout')
            [CompletionResult]::new('hook', 'hook', [CompletionResultType]::ParameterValue, 'Answer one event of a host; `ctxkit install` makes the host call this')
            [CompletionResult]::new('index', 'index', [CompletionResultType]::ParameterValue, 'Index all that is new, which the next search would do otherwise')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ctxkit;help;rtk-compress' {
            break
        }
        'ctxkit;help;rtk-rewrite' {
            break
        }
        'ctxkit;help;vctx-page' {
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
            break
        }
        'ctxkit;help;vctx-page;read' {
            break
        }
        'ctxkit;help;vctx-page;search' {
            break
        }
        'ctxkit;help;vctx-page;write' {
            break
        }
        'ctxkit;help;vctx-page;ingest' {
            break
        }
        'ctxkit;help;vctx-page;recall' {
            break
        }
        'ctxkit;help;vctx-page;list' {
            break
        }
        'ctxkit;help;vctx-page;history' {
            break
        }
        'ctxkit;help;vctx-page;page-in' {
            break
        }
        'ctxkit;help;vctx-page;page-out' {
            break
        }
        'ctxkit;help;vctx-page;unpin' {
            break
        }
        'ctxkit;help;vctx-page;compact' {
            break
        }
        'ctxkit;help;vctx-page;fold' {
            break
        }
        'ctxkit;help;vctx-page;organize' {
            break
        }
        'ctxkit;help;vctx-page;delete' {
            break
        }
        'ctxkit;help;vctx-page;checkpoint' {
            break
        }
        'ctxkit;help;vctx-page;checkpoints' {
            break
        }
        'ctxkit;help;vctx-page;restore' {
            break
        }
        'ctxkit;help;vctx-page;render' {
            break
        }
        'ctxkit;help;vctx-page;snapshot' {
            break
        }
        'ctxkit;help;vctx-page;prefix' {
            break
        }
        'ctxkit;help;vctx-page;status' {
            break
        }
        'ctxkit;help;vctx-page;metrics' {
            break
        }
        'ctxkit;help;vctx-page;usage' {
            break
        }
        'ctxkit;help;vctx-page;dashboard' {
            break
        }
        'ctxkit;help;vctx-page;export' {
            break
        }
        'ctxkit;help;vctx-page;record-usage' {
            break
        }
        'ctxkit;help;vctx-page;policy' {
            break
        }
        'ctxkit;help;vctx-page;set-policy' {
            break
        }
        'ctxkit;help;vctx-page;policy-tick' {
            break
        }
        'ctxkit;help;vctx-page;session-state' {
            break
        }
        'ctxkit;help;vctx-page;set-session-enabled' {
            break
        }
        'ctxkit;help;vctx-page;sessions' {
            break
        }
        'ctxkit;help;vctx-page;outputs' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List saved outputs, the last used first')
            [CompletionResult]::new('purge', 'purge', [CompletionResultType]::ParameterValue, 'Remove saved outputs')
            break
        }
        'ctxkit;help;vctx-page;outputs;list' {
            break
        }
        'ctxkit;help;vctx-page;outputs;purge' {
            break
        }
        'ctxkit;help;vctx-page;evict' {
            break
        }
        'ctxkit;help;jiyi-extract' {
            break
        }
        'ctxkit;help;jiyi-index' {
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Remember a fact, or a stream of them. A search finds them at once')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Find facts in this workspace and global memory, best first')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the topics of this workspace and of global memory')
            [CompletionResult]::new('read', 'read', [CompletionResultType]::ParameterValue, 'Print a topic as Markdown, with the facts that wait to join it')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print what to inject: the trusted facts that fit the budget, then the other topics by title')
            [CompletionResult]::new('forget', 'forget', [CompletionResultType]::ParameterValue, 'Remove a fact for good: from its topic, the inbox, the archive and the search index')
            [CompletionResult]::new('learn', 'learn', [CompletionResultType]::ParameterValue, 'Find lasting facts in this project''s saved conversations, for review')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Keep, correct or drop what memory is not sure of: guesses, agents'' saves, and what `learn` found')
            [CompletionResult]::new('dream', 'dream', [CompletionResultType]::ParameterValue, 'Consolidate: file every inbox into topics, merging repeats and applying corrections')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print this project''s facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back')
            [CompletionResult]::new('workspace', 'workspace', [CompletionResultType]::ParameterValue, 'List workspaces with their origins, merge them, or switch memory off for this one')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show this folder''s workspace, what is stored, and the last capture, injection and dream')
            break
        }
        'ctxkit;help;jiyi-index;add' {
            break
        }
        'ctxkit;help;jiyi-index;search' {
            break
        }
        'ctxkit;help;jiyi-index;list' {
            break
        }
        'ctxkit;help;jiyi-index;read' {
            break
        }
        'ctxkit;help;jiyi-index;show' {
            break
        }
        'ctxkit;help;jiyi-index;forget' {
            break
        }
        'ctxkit;help;jiyi-index;learn' {
            break
        }
        'ctxkit;help;jiyi-index;review' {
            break
        }
        'ctxkit;help;jiyi-index;dream' {
            break
        }
        'ctxkit;help;jiyi-index;export' {
            break
        }
        'ctxkit;help;jiyi-index;workspace' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every workspace, this folder''s first (the default)')
            [CompletionResult]::new('merge', 'merge', [CompletionResultType]::ParameterValue, 'Move another workspace''s memory into this one, which both use from then on')
            [CompletionResult]::new('off', 'off', [CompletionResultType]::ParameterValue, 'Stop hosts from capturing, injecting and saving conversations in this project')
            [CompletionResult]::new('on', 'on', [CompletionResultType]::ParameterValue, 'Let them again')
            break
        }
        'ctxkit;help;jiyi-index;workspace;list' {
            break
        }
        'ctxkit;help;jiyi-index;workspace;merge' {
            break
        }
        'ctxkit;help;jiyi-index;workspace;off' {
            break
        }
        'ctxkit;help;jiyi-index;workspace;on' {
            break
        }
        'ctxkit;help;jiyi-index;status' {
            break
        }
        'ctxkit;help;search' {
            break
        }
        'ctxkit;help;resume' {
            break
        }
        'ctxkit;help;install' {
            break
        }
        'ctxkit;help;uninstall' {
            break
        }
        'ctxkit;help;doctor' {
            break
        }
        'ctxkit;help;config' {
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print every setting in force')
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Print one setting')
            [CompletionResult]::new('set', 'set', [CompletionResultType]::ParameterValue, 'Change one setting, keeping the file''s comments')
            [CompletionResult]::new('unset', 'unset', [CompletionResultType]::ParameterValue, 'Return one setting to its default')
            [CompletionResult]::new('path', 'path', [CompletionResultType]::ParameterValue, 'Print the path of config.toml')
            break
        }
        'ctxkit;help;config;show' {
            break
        }
        'ctxkit;help;config;get' {
            break
        }
        'ctxkit;help;config;set' {
            break
        }
        'ctxkit;help;config;unset' {
            break
        }
        'ctxkit;help;config;path' {
            break
        }
        'ctxkit;help;stats' {
            break
        }
        'ctxkit;help;dashboard' {
            break
        }
        'ctxkit;help;replay' {
            break
        }
        'ctxkit;help;migrate' {
            break
        }
        'ctxkit;help;import' {
            [CompletionResult]::new('conversations', 'conversations', [CompletionResultType]::ParameterValue, 'Save the conversations in your agents'' logs, so that they can be searched; running it again adds only what is new')
            [CompletionResult]::new('vcontext', 'vcontext', [CompletionResultType]::ParameterValue, 'Import dsh-vcontext''s pages, checkpoints, policies, usage and tool results; running it again adds only what is new')
            [CompletionResult]::new('jiyi', 'jiyi', [CompletionResultType]::ParameterValue, 'Copy jiyi''s memory and settings. Running it again adds only what is new')
            break
        }
        'ctxkit;help;import;conversations' {
            break
        }
        'ctxkit;help;import;vcontext' {
            break
        }
        'ctxkit;help;import;jiyi' {
            break
        }
        'ctxkit;help;mcp' {
            break
        }
        'ctxkit;help;hook' {
            break
        }
        'ctxkit;help;index' {
            break
        }
        'ctxkit;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
