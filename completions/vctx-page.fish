# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_vctx_page_global_optspecs
    string join \n session= budget= json h/help V/version
end

function __fish_vctx_page_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_vctx_page_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_vctx_page_using_subcommand
    set -l cmd (__fish_vctx_page_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c vctx-page -n "__fish_vctx_page_needs_command" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_needs_command" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_needs_command" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -s V -l version -d 'Print version'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "read" -d 'Print a saved output, a conversation or a note'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "search" -d 'Find notes and saved outputs; changes nothing'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "write" -d 'Store stdin as a note, or as the next revision of one, and print its id'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "ingest" -d 'Cut the document on stdin into archived notes, and print their ids'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "recall" -d 'Search the session\'s notes, and bring the hits into the render'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "list" -d 'List the session\'s notes, newest first'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "history" -d 'List a note\'s revisions'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "page-in" -d 'Bring a note into the render'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "page-out" -d 'Move a working note to the archive'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "unpin" -d 'Move a core note to the working tier'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "compact" -d 'Replace a note\'s text with a shorter summary; the old revision stays'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "fold" -d 'Fold the older outline rows into one milestone'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "organize" -d 'Link a note and the notes most like it, both ways'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "delete" -d 'Delete notes with all their revisions, or a conversation, for good'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "checkpoint" -d 'Save the version and tier of every note, and print the checkpoint\'s id'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "checkpoints" -d 'List the checkpoints, oldest first'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "restore" -d 'Return to a checkpoint; newer notes go to the archive'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "render" -d 'Print the core and working notes as a model gets them'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "snapshot" -d 'Print the render\'s fingerprint, and its text if that has changed'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "prefix" -d 'Print the render\'s stable prefix'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "status" -d 'Show the render\'s size and the notes in it'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "metrics" -d 'Show how much of the render each change invalidated'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "usage" -d 'Show the tokens and cache hits that the provider reported'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "dashboard" -d 'Print all the figures that the dashboard shows of the session'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "export" -d 'Print the session\'s notes, revisions and checkpoints as JSON'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "record-usage" -d 'Record the usage of one model call'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "policy" -d 'Show the replacement policy'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "set-policy" -d 'Change the replacement policy of all sessions in the namespace'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "policy-tick" -d 'Run the replacement policy'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "session-state" -d 'Show whether the session\'s panel is on'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "set-session-enabled" -d 'Switch the session\'s panel'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "sessions" -d 'List the sessions of every host, the last changed first'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "outputs" -d 'List and purge the originals that rtk-compress saved'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "evict" -d 'Choose which live tool results to page out now; changes nothing'
complete -c vctx-page -n "__fish_vctx_page_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l lines -d 'Print only these lines, counted from 1: A-B, A or A-, or several with commas between them' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l grep -d 'Print only the lines that match this regular expression, with their numbers. (?i) before it ignores case' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -s C -l context -d 'Also print N lines before and after each line that matches' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -s B -l before-context -d 'Also print N lines before each line that matches' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -s A -l after-context -d 'Also print N lines after each line that matches' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l around -d 'Of a long line, print only this much on each side of a match, such as 200 or 2k' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l version -d 'Print this revision of a page' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l turns -d 'Print only these turns of a conversation: A-B, A or A-' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l call -d 'Print only this call of a conversation, with its result' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l talk -d 'Print a conversation as Markdown: its prompts, its replies and a line for each call'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l brief -d 'Print what someone needs to carry on from a conversation, within --budget [default: 30000]'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand read" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -s n -l limit -d 'The most hits, 1 to 100 [default: 5]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -l no-links -d 'Leave out notes that are only linked from a hit'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -l no-outputs -d 'Leave out saved outputs'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -l all-sessions -d 'Search the notes of every session'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -l all-workspaces -d 'Search the saved outputs of every workspace'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand search" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l title -d 'What the note is about' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l tag -d 'A tag; repeat for more' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l source -d 'Where the text came from' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l tier -d 'Where it goes [default: archive, or where it is]' -r -f -a "core\t'Rendered, and never evicted'
working\t'Rendered until the room is needed'
archive\t'Only stored'"
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l summary -d 'One line about it; an outline row shows this' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l importance -d 'From 0 to 1; the less important leaves first [default: 0.5]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l link -d 'A note that it links to; repeat for more' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l outline -d 'Pin only its title and summary, as an index row' -r -f -a "true\t''
false\t''"
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l page-id -d 'Update this note; what is not given stays as it is' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l expected-version -d 'The version that the update is based on' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand write" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand ingest" -l title -d 'What the document is about' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand ingest" -l tag -d 'A tag; repeat for more' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand ingest" -l source -d 'Where the text came from' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand ingest" -l page-bytes -d 'The most bytes in a note, 32 to 65536 [default: 2048]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand ingest" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand ingest" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand ingest" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand ingest" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand recall" -s n -l limit -d 'The most hits, 1 to 100 [default: 5]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand recall" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand recall" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand recall" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand recall" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand list" -l tier -d 'Only those of this tier' -r -f -a "core\t'Rendered, and never evicted'
working\t'Rendered until the room is needed'
archive\t'Only stored'"
complete -c vctx-page -n "__fish_vctx_page_using_subcommand list" -s n -l limit -d 'The most to list' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand list" -l offset -d 'How many to pass over first' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand list" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand list" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand list" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand history" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand history" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand history" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand history" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-in" -l tier -d 'Where it goes [default: working]' -r -f -a "working\t''
core\t''"
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-in" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-in" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-in" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-in" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-out" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-out" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-out" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand page-out" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand unpin" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand unpin" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand unpin" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand unpin" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand compact" -l summary -d 'The new text' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand compact" -l expected-version -d 'The version that the summary is of' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand compact" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand compact" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand compact" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand compact" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand fold" -l keep -d 'How many of the newest rows stay, 1 to 31 [default: 12]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand fold" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand fold" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand fold" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand fold" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand organize" -l threshold -d 'The least likeness, above 0 and up to 1 [default: 0.55]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand organize" -s n -l limit -d 'The most links to add, 1 to 8 [default: 3]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand organize" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand organize" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand organize" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand organize" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand delete" -l checkpoint -d 'Delete this checkpoint instead' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand delete" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand delete" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand delete" -l all -d 'Delete all notes and checkpoints of the session'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand delete" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand delete" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoint" -l label -d 'A name to know it by' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoint" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoint" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoint" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoint" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoints" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoints" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoints" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand checkpoints" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand restore" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand restore" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand restore" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand restore" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand render" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand render" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand render" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand render" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand snapshot" -l since -d 'The generation that the caller has' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand snapshot" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand snapshot" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand snapshot" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand snapshot" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand prefix" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand prefix" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand prefix" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand prefix" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand status" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand status" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand status" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand status" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand metrics" -s n -l limit -d 'The most events, 1 to 1000 [default: 50]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand metrics" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand metrics" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand metrics" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand metrics" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand usage" -s n -l limit -d 'The most calls to list, 1 to 2000 [default: 200]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand usage" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand usage" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand usage" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand usage" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand dashboard" -l events -d 'The most events of each log, 1 to 2000 [default: 200]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand dashboard" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand dashboard" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand dashboard" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand dashboard" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand export" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand export" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand export" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand export" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l input-tokens -d 'Input tokens that were neither read from the cache nor written to it' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l cache-read-tokens -d 'Input tokens read from the cache' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l cache-write-tokens -d 'Input tokens written to the cache' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l output-tokens -d 'Tokens of the reply' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l turn -d 'The call\'s turn' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l step -d 'Its step in that turn' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l source -d 'A simulated call enters no total [default: provider]' -r -f -a "provider\t''
simulated\t'Listed and counted, but in no sum or ratio'"
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand record-usage" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l mode -d 'What triggers a replacement' -r -f -a "manual\t''
turns\t''
threshold\t''
either\t''"
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l every-n -d 'The turns between replacements, 1 to 100' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l threshold-pct -d 'The share of the budget that triggers one, 10 to 100' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l target-pct -d 'The share of the budget to get down to, 5 to 95 and below the threshold' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l keep-recent -d 'How many of the last touched working notes always stay, 0 to 20' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l strategy -d 'Which notes go first' -r -f -a "value\t'The least worth for its size goes first'
lru\t'The least recently touched goes first'"
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-policy" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy-tick" -l turn-id -d 'Count a turn, unless this id has been counted' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy-tick" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy-tick" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy-tick" -l force -d 'Replace now, whatever the mode'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy-tick" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand policy-tick" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand session-state" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand session-state" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand session-state" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand session-state" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-session-enabled" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-session-enabled" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-session-enabled" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand set-session-enabled" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand sessions" -l project -d 'Only the sessions of this folder\'s project' -r -F
complete -c vctx-page -n "__fish_vctx_page_using_subcommand sessions" -l since -d 'Only those active since then: a date such as 2026-03-01, or an age such as 3d' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand sessions" -l until -d 'Only those that had begun by then' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand sessions" -s n -l limit -d 'List at most N [default: a screenful at a terminal, else all]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand sessions" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand sessions" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand sessions" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand sessions" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and not __fish_seen_subcommand_from list purge help" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and not __fish_seen_subcommand_from list purge help" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and not __fish_seen_subcommand_from list purge help" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and not __fish_seen_subcommand_from list purge help" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and not __fish_seen_subcommand_from list purge help" -f -a "list" -d 'List saved outputs, the last used first'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and not __fish_seen_subcommand_from list purge help" -f -a "purge" -d 'Remove saved outputs'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and not __fish_seen_subcommand_from list purge help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from list" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from list" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from list" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from purge" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from purge" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from purge" -l expired -d 'Remove those past the age or size limit of the settings'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from purge" -l all -d 'Remove every one, even those that a session points to, and all conversations'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from purge" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from purge" -s h -l help -d 'Print help'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from help" -f -a "list" -d 'List saved outputs, the last used first'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from help" -f -a "purge" -d 'Remove saved outputs'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand outputs; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand evict" -l session -d 'The session whose notes these are, or the start of its id [default: $CTXKIT_SESSION, else "default"]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand evict" -l budget -d 'The most that the session\'s render may take [default: pages.budget, which is 8192]' -r
complete -c vctx-page -n "__fish_vctx_page_using_subcommand evict" -l json -d 'Print JSON Lines'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand evict" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "read" -d 'Print a saved output, a conversation or a note'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "search" -d 'Find notes and saved outputs; changes nothing'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "write" -d 'Store stdin as a note, or as the next revision of one, and print its id'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "ingest" -d 'Cut the document on stdin into archived notes, and print their ids'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "recall" -d 'Search the session\'s notes, and bring the hits into the render'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "list" -d 'List the session\'s notes, newest first'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "history" -d 'List a note\'s revisions'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "page-in" -d 'Bring a note into the render'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "page-out" -d 'Move a working note to the archive'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "unpin" -d 'Move a core note to the working tier'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "compact" -d 'Replace a note\'s text with a shorter summary; the old revision stays'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "fold" -d 'Fold the older outline rows into one milestone'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "organize" -d 'Link a note and the notes most like it, both ways'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "delete" -d 'Delete notes with all their revisions, or a conversation, for good'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "checkpoint" -d 'Save the version and tier of every note, and print the checkpoint\'s id'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "checkpoints" -d 'List the checkpoints, oldest first'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "restore" -d 'Return to a checkpoint; newer notes go to the archive'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "render" -d 'Print the core and working notes as a model gets them'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "snapshot" -d 'Print the render\'s fingerprint, and its text if that has changed'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "prefix" -d 'Print the render\'s stable prefix'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "status" -d 'Show the render\'s size and the notes in it'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "metrics" -d 'Show how much of the render each change invalidated'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "usage" -d 'Show the tokens and cache hits that the provider reported'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "dashboard" -d 'Print all the figures that the dashboard shows of the session'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "export" -d 'Print the session\'s notes, revisions and checkpoints as JSON'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "record-usage" -d 'Record the usage of one model call'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "policy" -d 'Show the replacement policy'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "set-policy" -d 'Change the replacement policy of all sessions in the namespace'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "policy-tick" -d 'Run the replacement policy'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "session-state" -d 'Show whether the session\'s panel is on'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "set-session-enabled" -d 'Switch the session\'s panel'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "sessions" -d 'List the sessions of every host, the last changed first'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "outputs" -d 'List and purge the originals that rtk-compress saved'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "evict" -d 'Choose which live tool results to page out now; changes nothing'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and not __fish_seen_subcommand_from read search write ingest recall list history page-in page-out unpin compact fold organize delete checkpoint checkpoints restore render snapshot prefix status metrics usage dashboard export record-usage policy set-policy policy-tick session-state set-session-enabled sessions outputs evict help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and __fish_seen_subcommand_from outputs" -f -a "list" -d 'List saved outputs, the last used first'
complete -c vctx-page -n "__fish_vctx_page_using_subcommand help; and __fish_seen_subcommand_from outputs" -f -a "purge" -d 'Remove saved outputs'
