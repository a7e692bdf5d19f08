# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_jiyi_index_global_optspecs
    string join \n C/directory= h/help V/version
end

function __fish_jiyi_index_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_jiyi_index_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_jiyi_index_using_subcommand
    set -l cmd (__fish_jiyi_index_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -s V -l version -d 'Print version'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "add" -d 'Remember a fact, or a stream of them. A search finds them at once'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "search" -d 'Find facts in this workspace and global memory, best first'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "list" -d 'List the topics of this workspace and of global memory'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "read" -d 'Print a topic as Markdown, with the facts that wait to join it'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "show" -d 'Print what to inject: the trusted facts that fit the budget, then the other topics by title'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "forget" -d 'Remove a fact for good: from its topic, the inbox, the archive and the search index'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "learn" -d 'Find lasting facts in this project\'s saved conversations, for review'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "review" -d 'Keep, correct or drop what memory is not sure of: guesses, agents\' saves, and what `learn` found'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "dream" -d 'Consolidate: file every inbox into topics, merging repeats and applying corrections'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "export" -d 'Print this project\'s facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "workspace" -d 'List workspaces with their origins, merge them, or switch memory off for this one'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "status" -d 'Show this folder\'s workspace, what is stored, and the last capture, injection and dream'
complete -c jiyi-index -n "__fish_jiyi_index_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand add" -s t -l topic -d 'The topic of facts that name none [default: notes]' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand add" -l scope -d 'Where every fact goes [default: the workspace, if this folder has one]' -r -f -a "global\t''
workspace\t''"
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand add" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand add" -l json -d 'Answer TEXT with JSON too, and take only JSON on stdin'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand search" -s n -l limit -d 'The most hits to print' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand search" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand search" -l all -d 'Search every workspace'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand search" -l json -d 'Print {"hits":[...]}'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand search" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand list" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand list" -l all -d 'List every workspace'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand list" -l json -d 'Print a line of JSON for each topic, with the path of its file'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand list" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand read" -l scope -d 'Look only in this scope' -r -f -a "global\t''
workspace\t''"
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand read" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand read" -l json -d 'Print a line of JSON for each fact, with its id, date and source'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand read" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand show" -l budget -d 'The most bytes to print [default: the setting inject_budget, 8192]' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand show" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand show" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand forget" -l scope -d 'Look only in this scope' -r -f -a "global\t''
workspace\t''"
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand forget" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand forget" -l matching -d 'Forget every fact that has the words'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand forget" -l topic -d 'Forget the whole topic of that name'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand forget" -l all -d 'Look in every workspace'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand forget" -l undo -d 'Bring back a fact that a conversation, an agent or a review set aside: the last, unless WHAT names one'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand forget" -l json -d 'Print what was forgotten as JSON'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand forget" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand learn" -l llm -d 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand learn" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand learn" -l offline -d 'Use the rules alone, even if the settings allow a model'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand learn" -l dry-run -d 'Say how many turns and calls it would take, and stop'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand learn" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand review" -l keep -d 'Keep the one with this id, without asking' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand review" -l drop -d 'Drop the one with this id, without asking' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand review" -l correct -d 'Give the fact or guess with this id a new text, and keep it. The old text goes to the archive' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand review" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand review" -l json -d 'Print a line of JSON for each, and ask nothing'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand review" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand dream" -l llm -d 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand dream" -l lent-by -d 'Read only the turns that a session of this host has claimed, with the host\'s executable. Hooks pass this' -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand dream" -l session -r
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand dream" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand dream" -l offline -d 'Use the rules alone, even if the settings name a model'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand dream" -l undo -d 'Take back the last pass made in this workspace or global memory, keeping later edits'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand dream" -l json -d 'Print the result as JSON'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand dream" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand export" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand export" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and not __fish_seen_subcommand_from list merge off on help" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and not __fish_seen_subcommand_from list merge off on help" -l json -d 'Print a line of JSON for each workspace'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and not __fish_seen_subcommand_from list merge off on help" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and not __fish_seen_subcommand_from list merge off on help" -f -a "list" -d 'List every workspace, this folder\'s first (the default)'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and not __fish_seen_subcommand_from list merge off on help" -f -a "merge" -d 'Move another workspace\'s memory into this one, which both use from then on'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and not __fish_seen_subcommand_from list merge off on help" -f -a "off" -d 'Stop hosts from capturing, injecting and saving conversations in this project'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and not __fish_seen_subcommand_from list merge off on help" -f -a "on" -d 'Let them again'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and not __fish_seen_subcommand_from list merge off on help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from list" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from list" -l json -d 'Print a line of JSON for each workspace'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from merge" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from merge" -l json -d 'Print a line of JSON for each workspace'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from merge" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from off" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from off" -l json -d 'Print a line of JSON for each workspace'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from off" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from on" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from on" -l json -d 'Print a line of JSON for each workspace'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from on" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from help" -f -a "list" -d 'List every workspace, this folder\'s first (the default)'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from help" -f -a "merge" -d 'Move another workspace\'s memory into this one, which both use from then on'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from help" -f -a "off" -d 'Stop hosts from capturing, injecting and saving conversations in this project'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from help" -f -a "on" -d 'Let them again'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand workspace; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand status" -s C -l directory -d 'Use the workspace of this folder' -r -F
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand status" -l json -d 'Print it as JSON'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand status" -s h -l help -d 'Print help'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "add" -d 'Remember a fact, or a stream of them. A search finds them at once'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "search" -d 'Find facts in this workspace and global memory, best first'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "list" -d 'List the topics of this workspace and of global memory'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "read" -d 'Print a topic as Markdown, with the facts that wait to join it'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "show" -d 'Print what to inject: the trusted facts that fit the budget, then the other topics by title'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "forget" -d 'Remove a fact for good: from its topic, the inbox, the archive and the search index'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "learn" -d 'Find lasting facts in this project\'s saved conversations, for review'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "review" -d 'Keep, correct or drop what memory is not sure of: guesses, agents\' saves, and what `learn` found'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "dream" -d 'Consolidate: file every inbox into topics, merging repeats and applying corrections'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "export" -d 'Print this project\'s facts as Markdown, for AGENTS.md. `jiyi-index add` reads it back'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "workspace" -d 'List workspaces with their origins, merge them, or switch memory off for this one'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "status" -d 'Show this folder\'s workspace, what is stored, and the last capture, injection and dream'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and not __fish_seen_subcommand_from add search list read show forget learn review dream export workspace status help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and __fish_seen_subcommand_from workspace" -f -a "list" -d 'List every workspace, this folder\'s first (the default)'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and __fish_seen_subcommand_from workspace" -f -a "merge" -d 'Move another workspace\'s memory into this one, which both use from then on'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and __fish_seen_subcommand_from workspace" -f -a "off" -d 'Stop hosts from capturing, injecting and saving conversations in this project'
complete -c jiyi-index -n "__fish_jiyi_index_using_subcommand help; and __fish_seen_subcommand_from workspace" -f -a "on" -d 'Let them again'
