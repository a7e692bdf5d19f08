# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_ctxkit_global_optspecs
    string join \n h/help V/version
end

function __fish_ctxkit_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_ctxkit_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_ctxkit_using_subcommand
    set -l cmd (__fish_ctxkit_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c ctxkit -n "__fish_ctxkit_needs_command" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -s V -l version -d 'Print version'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "rtk-compress" -d 'Shrink tool output or a CI log to the part that matters, and lose nothing'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "rtk-rewrite" -d 'Route the noisy commands of a shell line through rtk-compress'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "vctx-page" -d 'Read, write, search and evict the pages that hold what left the context'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "jiyi-extract" -d 'Pick out of finished turns what is worth remembering'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "jiyi-index" -d 'Keep memory across sessions in Markdown: add, consolidate, search, and print what to inject'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "search" -d 'Search conversations, saved outputs, notes and memory at once'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "resume" -d 'Reopen a conversation in its own agent and folder, or carry it on in another agent'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "install" -d 'Plug ctxkit into your coding agents; run it again after an upgrade'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "uninstall" -d 'Unplug ctxkit from a coding agent; conversations, notes, memory and settings stay'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "doctor" -d 'Say what is wired, what is broken and how to mend it; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "config" -d 'Show and change the settings'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "stats" -d 'Show what folding and paging took out of a model\'s context, less what it read back'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "dashboard" -d 'Show context, savings and memory in a browser'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "replay" -d 'Show what past sessions cost, where the bill went, and what would lower it; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "migrate" -d 'Move over from dsh-rtk-optimizer 0.1, dsh-vcontext up to 0.18.1, and jiyi up to 0.1.42'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "import" -d 'Bring over your agents\' conversations, or what dsh-vcontext or jiyi stored; their files are only read'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "mcp" -d 'Serve search, notes and memory to an MCP client, over stdin and stdout'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "hook" -d 'Answer one event of a host; `ctxkit install` makes the host call this'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "index" -d 'Index all that is new, which the next search would do otherwise'
complete -c ctxkit -n "__fish_ctxkit_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l command -d 'The shell line that gave the output, which chooses the filter [default: judged from the content]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l exit-code -d 'How that command ended' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l budget -d 'The most to print, in UTF-8 bytes, markers included, such as 8000 or 8k [default: 30k, or the setting]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l session -d 'Also fold the details that this session\'s last run of the command showed' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l baseline -d 'The log of a passing run; lines that it also has count for less' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l encoding -d 'The encoding of an input without a BOM, such as gb18030 or utf-16le [default: utf-8]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l format -d 'The form of the result; markdown and github mask secrets and imply --no-save' -r -f -a "text\t'The kept lines and markers'
markdown\t'A job summary or a pull-request comment'
github\t'Text, then an annotation for each finding and traceback'"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l no-save -d 'Fold without saving the original; markers then give line ranges alone'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l explain -d 'Say on stderr which filters ran, and what was folded and why'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -l json -d 'Answer JSON Lines of {"tool","command","output","exit_code"} with {"output","page","bytes_in","bytes_out"}'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-compress" -s V -l version -d 'Print version'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-rewrite" -l json -d 'Print the decision on each command as JSON, with the reason if it was left alone'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-rewrite" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand rtk-rewrite" -s V -l version -d 'Print version'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -s V -l version -d 'Print version'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "read" -d 'Print a saved output, a conversation or a note'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "search" -d 'Find notes and saved outputs; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "write" -d 'Store stdin as a note, or as the next revision of one, and print its id'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "ingest" -d 'Cut the document on stdin into archived notes, and print their ids'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "recall" -d 'Search the session\'s notes, and bring the hits into the render'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "list" -d 'List the session\'s notes, newest first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "history" -d 'List a note\'s revisions'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "page-in" -d 'Bring a note into the render'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "page-out" -d 'Move a working note to the archive'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "unpin" -d 'Move a core note to the working tier'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "compact" -d 'Replace a note\'s text with a shorter summary; the old revision stays'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "fold" -d 'Fold the older outline rows into one milestone'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "organize" -d 'Link a note and the notes most like it, both ways'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "delete" -d 'Delete notes with all their revisions, or a conversation, for good'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "checkpoint" -d 'Save the version and tier of every note, and print the checkpoint\'s id'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "checkpoints" -d 'List the checkpoints, oldest first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "restore" -d 'Return to a checkpoint; newer notes go to the archive'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "render" -d 'Print the core and working notes as a model gets them'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "snapshot" -d 'Print the render\'s fingerprint, and its text if that has changed'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "prefix" -d 'Print the render\'s stable prefix'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "status" -d 'Show the render\'s size and the notes in it'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "metrics" -d 'Show how much of the render each change invalidated'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "usage" -d 'Show the tokens and cache hits that the provider reported'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "dashboard" -d 'Print all the figures that the dashboard shows of the session'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "export" -d 'Print the session\'s notes, revisions and checkpoints as JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "record-usage" -d 'Record the usage of one model call'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "policy" -d 'Show the replacement policy'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "set-policy" -d 'Change the replacement policy of all sessions in the namespace'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "policy-tick" -d 'Run the replacement policy'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "session-state" -d 'Show whether the session\'s panel is on'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "set-session-enabled" -d 'Switch the session\'s panel'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "sessions" -d 'List the sessions of every host, the last changed first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "outputs" -d 'List and purge the originals that rtk-compress saved'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "evict" -d 'Choose which live tool results to page out now; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l lines -d 'Print only these lines, counted from 1: A-B, A or A-, or several with commas between them' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l grep -d 'Print only the lines that match this regular expression, with their numbers. (?i) before it ignores case' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -s C -l context -d 'Also print N lines before and after each line that matches' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -s B -l before-context -d 'Also print N lines before each line that matches' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -s A -l after-context -d 'Also print N lines after each line that matches' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l around -d 'Of a long line, print only this much on each side of a match, such as 200 or 2k' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l version -d 'Print this revision of a page' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l turns -d 'Print only these turns of a conversation: A-B, A or A-' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l call -d 'Print only this call of a conversation, with its result' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l talk -d 'Print a conversation as Markdown: its prompts, its replies and a line for each call'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l brief -d 'Print what someone needs to carry on from a conversation, within --budget [default: 30000]'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from read" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -s n -l limit -d 'The most hits, 1 to 100 [default: 5]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -l no-links -d 'Leave out notes that are only linked from a hit'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -l no-outputs -d 'Leave out saved outputs'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -l all-sessions -d 'Search the notes of every session'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -l all-workspaces -d 'Search the saved outputs of every workspace'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from search" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l title -d 'What the note is about' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l tag -d 'A tag; repeat for more' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l source -d 'Where the text came from' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l tier -d 'Where it goes [default: archive, or where it is]' -r -f -a "core\t'Rendered, and never evicted'
working\t'Rendered until the room is needed'
archive\t'Only stored'"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l summary -d 'One line about it; an outline row shows this' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l importance -d 'From 0 to 1; the less important leaves first [default: 0.5]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l link -d 'A note that it links to; repeat for more' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l outline -d 'Pin only its title and summary, as an index row' -r -f -a "true\t''
false\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l page-id -d 'Update this note; what is not given stays as it is' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l expected-version -d 'The version that the update is based on' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from write" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from ingest" -l title -d 'What the document is about' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from ingest" -l tag -d 'A tag; repeat for more' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from ingest" -l source -d 'Where the text came from' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from ingest" -l page-bytes -d 'The most bytes in a note, 32 to 65536 [default: 2048]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from ingest" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from ingest" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from ingest" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from ingest" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from recall" -s n -l limit -d 'The most hits, 1 to 100 [default: 5]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from recall" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from recall" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from recall" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from recall" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from list" -l tier -d 'Only those of this tier' -r -f -a "core\t'Rendered, and never evicted'
working\t'Rendered until the room is needed'
archive\t'Only stored'"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from list" -s n -l limit -d 'The most to list' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from list" -l offset -d 'How many to pass over first' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from list" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from list" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from list" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from history" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from history" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from history" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from history" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-in" -l tier -d 'Where it goes [default: working]' -r -f -a "working\t''
core\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-in" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-in" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-in" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-in" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-out" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-out" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-out" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from page-out" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from unpin" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from unpin" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from unpin" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from unpin" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from compact" -l summary -d 'The new text' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from compact" -l expected-version -d 'The version that the summary is of' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from compact" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from compact" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from compact" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from compact" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from fold" -l keep -d 'How many of the newest rows stay, 1 to 31 [default: 12]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from fold" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from fold" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from fold" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from fold" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from organize" -l threshold -d 'The least likeness, above 0 and up to 1 [default: 0.55]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from organize" -s n -l limit -d 'The most links to add, 1 to 8 [default: 3]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from organize" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from organize" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from organize" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from organize" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from delete" -l checkpoint -d 'Delete this checkpoint instead' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from delete" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from delete" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from delete" -l all -d 'Delete all notes and checkpoints of the session'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from delete" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoint" -l label -d 'A name to know it by' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoint" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoint" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoint" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoint" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoints" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoints" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoints" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from checkpoints" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from restore" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from restore" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from restore" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from restore" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from render" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from render" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from render" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from render" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from snapshot" -l since -d 'The generation that the caller has' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from snapshot" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from snapshot" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from snapshot" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from snapshot" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from prefix" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from prefix" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from prefix" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from prefix" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from status" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from status" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from status" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from status" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from metrics" -s n -l limit -d 'The most events, 1 to 1000 [default: 50]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from metrics" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from metrics" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from metrics" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from metrics" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from usage" -s n -l limit -d 'The most calls to list, 1 to 2000 [default: 200]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from usage" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from usage" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from usage" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from usage" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from dashboard" -l events -d 'The most events of each log, 1 to 2000 [default: 200]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from dashboard" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from dashboard" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from dashboard" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from dashboard" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from export" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from export" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from export" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from export" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l input-tokens -d 'Input tokens that were neither read from the cache nor written to it' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l cache-read-tokens -d 'Input tokens read from the cache' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l cache-write-tokens -d 'Input tokens written to the cache' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l output-tokens -d 'Tokens of the reply' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l turn -d 'The call\'s turn' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l step -d 'Its step in that turn' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l source -d 'A simulated call enters no total [default: provider]' -r -f -a "provider\t''
simulated\t'Listed and counted, but in no sum or ratio'"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from record-usage" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l mode -d 'What triggers a replacement' -r -f -a "manual\t''
turns\t''
threshold\t''
either\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l every-n -d 'The turns between replacements, 1 to 100' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l threshold-pct -d 'The share of the budget that triggers one, 10 to 100' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l target-pct -d 'The share of the budget to get down to, 5 to 95 and below the threshold' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l keep-recent -d 'How many of the last touched working notes always stay, 0 to 20' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l strategy -d 'Which notes go first' -r -f -a "value\t'The least worth for its size goes first'
lru\t'The least recently touched goes first'"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-policy" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy-tick" -l turn-id -d 'Count a turn, unless this id has been counted' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy-tick" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy-tick" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy-tick" -l force -d 'Replace now, whatever the mode'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy-tick" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from policy-tick" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from session-state" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from session-state" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from session-state" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from session-state" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-session-enabled" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-session-enabled" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-session-enabled" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from set-session-enabled" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from sessions" -l project -d 'Only the sessions of this folder\'s project' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from sessions" -l since -d 'Only those active since then: a date such as 2026-03-01, or an age such as 3d' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from sessions" -l until -d 'Only those that had begun by then' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from sessions" -s n -l limit -d 'List at most N [default: a screenful at a terminal, else all]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from sessions" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from sessions" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from sessions" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from sessions" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from outputs" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from outputs" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from outputs" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from outputs" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from outputs" -f -a "list" -d 'List saved outputs, the last used first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from outputs" -f -a "purge" -d 'Remove saved outputs'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from outputs" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from evict" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from evict" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from evict" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from evict" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "read" -d 'Print a saved output, a conversation or a note'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "search" -d 'Find notes and saved outputs; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "write" -d 'Store stdin as a note, or as the next revision of one, and print its id'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "ingest" -d 'Cut the document on stdin into archived notes, and print their ids'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "recall" -d 'Search the session\'s notes, and bring the hits into the render'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the session\'s notes, newest first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "history" -d 'List a note\'s revisions'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "page-in" -d 'Bring a note into the render'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "page-out" -d 'Move a working note to the archive'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "unpin" -d 'Move a core note to the working tier'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "compact" -d 'Replace a note\'s text with a shorter summary; the old revision stays'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "fold" -d 'Fold the older outline rows into one milestone'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "organize" -d 'Link a note and the notes most like it, both ways'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete notes with all their revisions, or a conversation, for good'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "checkpoint" -d 'Save the version and tier of every note, and print the checkpoint\'s id'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "checkpoints" -d 'List the checkpoints, oldest first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "restore" -d 'Return to a checkpoint; newer notes go to the archive'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "render" -d 'Print the core and working notes as a model gets them'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "snapshot" -d 'Print the render\'s fingerprint, and its text if that has changed'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "prefix" -d 'Print the render\'s stable prefix'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "status" -d 'Show the render\'s size and the notes in it'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "metrics" -d 'Show how much of the render each change invalidated'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "usage" -d 'Show the tokens and cache hits that the provider reported'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "dashboard" -d 'Print all the figures that the dashboard shows of the session'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "export" -d 'Print the session\'s notes, revisions and checkpoints as JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "record-usage" -d 'Record the usage of one model call'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "policy" -d 'Show the replacement policy'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "set-policy" -d 'Change the replacement policy of all sessions in the namespace'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "policy-tick" -d 'Run the replacement policy'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "session-state" -d 'Show whether the session\'s panel is on'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "set-session-enabled" -d 'Switch the session\'s panel'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "sessions" -d 'List the sessions of every host, the last changed first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "outputs" -d 'List and purge the originals that rtk-compress saved'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "evict" -d 'Choose which live tool results to page out now; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand vctx-page; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-extract" -l llm -d 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-extract" -l offline -d 'Use the rules alone, even if the settings name a model'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-extract" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-extract" -s V -l version -d 'Print version'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -s V -l version -d 'Print version'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "add" -d 'Remember a fact, or a stream of them. A search finds them at once'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "search" -d 'Find facts in this workspace and global memory, best first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "list" -d 'List the topics of this workspace and of global memory'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "read" -d 'Print a topic as Markdown, with the facts that wait to join it'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "show" -d 'Print what to inject: the trusted facts that fit the budget, then the other topics by title'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "forget" -d 'Remove a fact for good: from its topic, the inbox, the archive and the search index'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "learn" -d 'Find lasting facts in this project\'s saved conversations, for review'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "review" -d 'Keep, correct or drop what memory is not sure of: guesses, agents\' saves, and what `learn` found'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "dream" -d 'Consolidate: file every inbox into topics, merging repeats and applying corrections'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "export" -d 'Print this project\'s facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "workspace" -d 'List workspaces with their origins, merge them, or switch memory off for this one'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "status" -d 'Show this folder\'s workspace, what is stored, and the last capture, injection and dream'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from add" -s t -l topic -d 'The topic of facts that name none [default: notes]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from add" -l scope -d 'Where every fact goes [default: the workspace, if this folder has one]' -r -f -a "global\t''
workspace\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from add" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from add" -l json -d 'Answer TEXT with JSON too, and take only JSON on stdin'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from search" -s n -l limit -d 'The most hits to print' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from search" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from search" -l all -d 'Search every workspace'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from search" -l json -d 'Print {"hits":[...]}'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from search" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from list" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from list" -l all -d 'List every workspace'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from list" -l json -d 'Print a line of JSON for each topic, with the path of its file'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from read" -l scope -d 'Look only in this scope' -r -f -a "global\t''
workspace\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from read" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from read" -l json -d 'Print a line of JSON for each fact, with its id, date and source'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from read" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from show" -l budget -d 'The most bytes to print [default: the setting inject_budget, 8192]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from show" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from forget" -l scope -d 'Look only in this scope' -r -f -a "global\t''
workspace\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from forget" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from forget" -l matching -d 'Forget every fact that has the words'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from forget" -l topic -d 'Forget the whole topic of that name'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from forget" -l all -d 'Look in every workspace'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from forget" -l undo -d 'Bring back a fact that a conversation, an agent or a review set aside: the last, unless WHAT names one'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from forget" -l json -d 'Print what was forgotten as JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from forget" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from learn" -l llm -d 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from learn" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from learn" -l offline -d 'Use the rules alone, even if the settings allow a model'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from learn" -l dry-run -d 'Say how many turns and calls it would take, and stop'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from learn" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from review" -l keep -d 'Keep the one with this id, without asking' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from review" -l drop -d 'Drop the one with this id, without asking' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from review" -l correct -d 'Give the fact or guess with this id a new text, and keep it. The old text goes to the archive' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from review" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from review" -l json -d 'Print a line of JSON for each, and ask nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from review" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from dream" -l llm -d 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from dream" -l lent-by -d 'Read only the turns that a session of this host has claimed, with the host\'s executable. Hooks pass this' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from dream" -l session -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from dream" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from dream" -l offline -d 'Use the rules alone, even if the settings name a model'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from dream" -l undo -d 'Take back the last pass made in this workspace or global memory, keeping later edits'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from dream" -l json -d 'Print the result as JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from dream" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from export" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from export" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from workspace" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from workspace" -l json -d 'Print a line of JSON for each workspace'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from workspace" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from workspace" -f -a "list" -d 'List every workspace, this folder\'s first (the default)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from workspace" -f -a "merge" -d 'Move another workspace\'s memory into this one, which both use from then on'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from workspace" -f -a "off" -d 'Stop hosts from capturing, injecting and saving conversations in this project'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from workspace" -f -a "on" -d 'Let them again'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from workspace" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from status" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from status" -l json -d 'Print it as JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from status" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "add" -d 'Remember a fact, or a stream of them. A search finds them at once'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "search" -d 'Find facts in this workspace and global memory, best first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the topics of this workspace and of global memory'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "read" -d 'Print a topic as Markdown, with the facts that wait to join it'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "show" -d 'Print what to inject: the trusted facts that fit the budget, then the other topics by title'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "forget" -d 'Remove a fact for good: from its topic, the inbox, the archive and the search index'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "learn" -d 'Find lasting facts in this project\'s saved conversations, for review'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "review" -d 'Keep, correct or drop what memory is not sure of: guesses, agents\' saves, and what `learn` found'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "dream" -d 'Consolidate: file every inbox into topics, merging repeats and applying corrections'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "export" -d 'Print this project\'s facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "workspace" -d 'List workspaces with their origins, merge them, or switch memory off for this one'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "status" -d 'Show this folder\'s workspace, what is stored, and the last capture, injection and dream'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand jiyi-index; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -s k -l kind -d 'Only these kinds, separated by commas' -r -f -a "memory\t''
page\t''
conversation\t''
output\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -l in -d 'Only these parts of conversations, separated by commas' -r -f -a "prompt\t''
reply\t''
command\t''
edit\t''
failure\t''
result\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -l file -d 'Only conversations that edited this file; without a query, the newest first' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -l session -d 'Only this session: a conversation\'s id, the start of it, or the host\'s own id' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -l project -d 'Only the project of this folder' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -l since -d 'Only what is no older than this: an age such as 12h, 7d or 2w, or a date' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -l until -d 'Only what is no newer than this; a date counts in full' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -s n -l limit -d 'The most hits, 1 to 100' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -l wait -d 'Index all that is new first, however long it takes, instead of answering within 10 seconds'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -l json -d 'Print JSON Lines'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand search" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand resume" -l with -d 'Start a new session of this agent from the conversation\'s brief' -r -f -a "dsh\t''
claude\t''
codex\t''
opencode\t''
pi\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand resume" -l print -d 'Print the command, and run nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand resume" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand install" -l profile -d 'Only this profile of the Harness; the desktop app\'s is `desktop`' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand install" -l rewrite -d 'In Codex, also edit noisy commands before they run'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand install" -l learn -d 'Let your agent\'s small model pick facts to remember from your conversations; this spends your quota'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand install" -l no-learn -d 'Call no model, and do not ask about it'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand install" -l dry-run -d 'Show what would change, and change nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand install" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand uninstall" -l profile -d 'Only this profile of the Harness, not all of them' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand uninstall" -l dry-run -d 'Show what would change, and change nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand uninstall" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand doctor" -l json -d 'Print one JSON line for each finding: {"check","status","message","remedy"}'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand doctor" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and not __fish_seen_subcommand_from show get set unset path help" -l json -d 'Print JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and not __fish_seen_subcommand_from show get set unset path help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and not __fish_seen_subcommand_from show get set unset path help" -f -a "show" -d 'Print every setting in force'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and not __fish_seen_subcommand_from show get set unset path help" -f -a "get" -d 'Print one setting'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and not __fish_seen_subcommand_from show get set unset path help" -f -a "set" -d 'Change one setting, keeping the file\'s comments'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and not __fish_seen_subcommand_from show get set unset path help" -f -a "unset" -d 'Return one setting to its default'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and not __fish_seen_subcommand_from show get set unset path help" -f -a "path" -d 'Print the path of config.toml'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and not __fish_seen_subcommand_from show get set unset path help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from show" -l json -d 'Print JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from get" -l json -d 'Print JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from get" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from set" -l json -d 'Print JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from unset" -l json -d 'Print JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from unset" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from path" -l json -d 'Print JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from path" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "show" -d 'Print every setting in force'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "get" -d 'Print one setting'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change one setting, keeping the file\'s comments'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "unset" -d 'Return one setting to its default'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "path" -d 'Print the path of config.toml'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand stats" -l by -d 'What each row counts' -r -f -a "tool\t''
day\t''
session\t''"
complete -c ctxkit -n "__fish_ctxkit_using_subcommand stats" -l days -d 'Count only the last N days' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand stats" -l json -d 'Print one JSON line a row'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand stats" -l clear -d 'Forget all statistics'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand stats" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand dashboard" -l port -d 'The port to listen on; 0 takes a free one' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand dashboard" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand replay" -l json -d 'Print one JSON line for each session'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand replay" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand migrate" -l undo -d 'Switch those plugins back on and unplug ctxkit; what was imported stays'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand migrate" -l force -d 'Switch the plugins off even if some of their data cannot be imported'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand migrate" -l dry-run -d 'Show what would happen, and change nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand migrate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and not __fish_seen_subcommand_from conversations vcontext jiyi help" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and not __fish_seen_subcommand_from conversations vcontext jiyi help" -f -a "conversations" -d 'Save the conversations in your agents\' logs, so that they can be searched; running it again adds only what is new'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and not __fish_seen_subcommand_from conversations vcontext jiyi help" -f -a "vcontext" -d 'Import dsh-vcontext\'s pages, checkpoints, policies, usage and tool results; running it again adds only what is new'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and not __fish_seen_subcommand_from conversations vcontext jiyi help" -f -a "jiyi" -d 'Copy jiyi\'s memory and settings. Running it again adds only what is new'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and not __fish_seen_subcommand_from conversations vcontext jiyi help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from conversations" -l json -d 'Print a line of JSON for each conversation'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from conversations" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from vcontext" -l dry-run -d 'Report what would be imported, and change nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from vcontext" -l json -d 'Print the report as JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from vcontext" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from jiyi" -l attach -d 'Give the folder ID under workspaces/ to a repository, named by its URL or by a clone\'s path' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from jiyi" -l dry-run -d 'Count what is there, and copy nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from jiyi" -l json -d 'Print a line of JSON for each scope'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from jiyi" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "conversations" -d 'Save the conversations in your agents\' logs, so that they can be searched; running it again adds only what is new'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "vcontext" -d 'Import dsh-vcontext\'s pages, checkpoints, policies, usage and tool results; running it again adds only what is new'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "jiyi" -d 'Copy jiyi\'s memory and settings. Running it again adds only what is new'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand import; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand mcp" -s C -l directory -d 'Use the workspace of this folder, for a client that starts its servers elsewhere' -r -F
complete -c ctxkit -n "__fish_ctxkit_using_subcommand mcp" -l session -d 'The session whose notes these are [default: "default"]' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand mcp" -l no-inject -d 'For a host that has ctxkit\'s hooks: give no memory in the instructions, and offer only the four usual tools'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand mcp" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand hook" -l hold -d 'For Claude Code\'s mod: until the event comes, hold open the output of this session\'s commands' -r
complete -c ctxkit -n "__fish_ctxkit_using_subcommand hook" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand index" -l background -d 'At low priority, and only if no other process does that'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand index" -s h -l help -d 'Print help'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "rtk-compress" -d 'Shrink tool output or a CI log to the part that matters, and lose nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "rtk-rewrite" -d 'Route the noisy commands of a shell line through rtk-compress'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "vctx-page" -d 'Read, write, search and evict the pages that hold what left the context'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "jiyi-extract" -d 'Pick out of finished turns what is worth remembering'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "jiyi-index" -d 'Keep memory across sessions in Markdown: add, consolidate, search, and print what to inject'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "search" -d 'Search conversations, saved outputs, notes and memory at once'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "resume" -d 'Reopen a conversation in its own agent and folder, or carry it on in another agent'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "install" -d 'Plug ctxkit into your coding agents; run it again after an upgrade'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "uninstall" -d 'Unplug ctxkit from a coding agent; conversations, notes, memory and settings stay'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "doctor" -d 'Say what is wired, what is broken and how to mend it; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "config" -d 'Show and change the settings'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "stats" -d 'Show what folding and paging took out of a model\'s context, less what it read back'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "dashboard" -d 'Show context, savings and memory in a browser'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "replay" -d 'Show what past sessions cost, where the bill went, and what would lower it; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "migrate" -d 'Move over from dsh-rtk-optimizer 0.1, dsh-vcontext up to 0.18.1, and jiyi up to 0.1.42'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "import" -d 'Bring over your agents\' conversations, or what dsh-vcontext or jiyi stored; their files are only read'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "mcp" -d 'Serve search, notes and memory to an MCP client, over stdin and stdout'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "hook" -d 'Answer one event of a host; `ctxkit install` makes the host call this'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "index" -d 'Index all that is new, which the next search would do otherwise'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and not __fish_seen_subcommand_from rtk-compress rtk-rewrite vctx-page jiyi-extract jiyi-index search resume install uninstall doctor config stats dashboard replay migrate import mcp hook index help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "read" -d 'Print a saved output, a conversation or a note'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "search" -d 'Find notes and saved outputs; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "write" -d 'Store stdin as a note, or as the next revision of one, and print its id'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "ingest" -d 'Cut the document on stdin into archived notes, and print their ids'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "recall" -d 'Search the session\'s notes, and bring the hits into the render'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "list" -d 'List the session\'s notes, newest first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "history" -d 'List a note\'s revisions'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "page-in" -d 'Bring a note into the render'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "page-out" -d 'Move a working note to the archive'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "unpin" -d 'Move a core note to the working tier'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "compact" -d 'Replace a note\'s text with a shorter summary; the old revision stays'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "fold" -d 'Fold the older outline rows into one milestone'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "organize" -d 'Link a note and the notes most like it, both ways'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "delete" -d 'Delete notes with all their revisions, or a conversation, for good'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "checkpoint" -d 'Save the version and tier of every note, and print the checkpoint\'s id'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "checkpoints" -d 'List the checkpoints, oldest first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "restore" -d 'Return to a checkpoint; newer notes go to the archive'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "render" -d 'Print the core and working notes as a model gets them'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "snapshot" -d 'Print the render\'s fingerprint, and its text if that has changed'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "prefix" -d 'Print the render\'s stable prefix'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "status" -d 'Show the render\'s size and the notes in it'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "metrics" -d 'Show how much of the render each change invalidated'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "usage" -d 'Show the tokens and cache hits that the provider reported'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "dashboard" -d 'Print all the figures that the dashboard shows of the session'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "export" -d 'Print the session\'s notes, revisions and checkpoints as JSON'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "record-usage" -d 'Record the usage of one model call'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "policy" -d 'Show the replacement policy'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "set-policy" -d 'Change the replacement policy of all sessions in the namespace'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "policy-tick" -d 'Run the replacement policy'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "session-state" -d 'Show whether the session\'s panel is on'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "set-session-enabled" -d 'Switch the session\'s panel'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "sessions" -d 'List the sessions of every host, the last changed first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "outputs" -d 'List and purge the originals that rtk-compress saved'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from vctx-page" -f -a "evict" -d 'Choose which live tool results to page out now; changes nothing'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "add" -d 'Remember a fact, or a stream of them. A search finds them at once'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "search" -d 'Find facts in this workspace and global memory, best first'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "list" -d 'List the topics of this workspace and of global memory'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "read" -d 'Print a topic as Markdown, with the facts that wait to join it'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "show" -d 'Print what to inject: the trusted facts that fit the budget, then the other topics by title'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "forget" -d 'Remove a fact for good: from its topic, the inbox, the archive and the search index'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "learn" -d 'Find lasting facts in this project\'s saved conversations, for review'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "review" -d 'Keep, correct or drop what memory is not sure of: guesses, agents\' saves, and what `learn` found'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "dream" -d 'Consolidate: file every inbox into topics, merging repeats and applying corrections'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "export" -d 'Print this project\'s facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "workspace" -d 'List workspaces with their origins, merge them, or switch memory off for this one'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from jiyi-index" -f -a "status" -d 'Show this folder\'s workspace, what is stored, and the last capture, injection and dream'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from config" -f -a "show" -d 'Print every setting in force'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from config" -f -a "get" -d 'Print one setting'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from config" -f -a "set" -d 'Change one setting, keeping the file\'s comments'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from config" -f -a "unset" -d 'Return one setting to its default'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from config" -f -a "path" -d 'Print the path of config.toml'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from import" -f -a "conversations" -d 'Save the conversations in your agents\' logs, so that they can be searched; running it again adds only what is new'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from import" -f -a "vcontext" -d 'Import dsh-vcontext\'s pages, checkpoints, policies, usage and tool results; running it again adds only what is new'
complete -c ctxkit -n "__fish_ctxkit_using_subcommand help; and __fish_seen_subcommand_from import" -f -a "jiyi" -d 'Copy jiyi\'s memory and settings. Running it again adds only what is new'
