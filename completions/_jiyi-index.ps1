
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'jiyi-index' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'jiyi-index'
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
        'jiyi-index' {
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
        'jiyi-index;add' {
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
        'jiyi-index;search' {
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
        'jiyi-index;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'List every workspace')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each topic, with the path of its file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;read' {
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Look only in this scope')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each fact, with its id, date and source')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;show' {
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'The most bytes to print [default: the setting inject_budget, 8192]')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;forget' {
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
        'jiyi-index;learn' {
            [CompletionResult]::new('--llm', '--llm', [CompletionResultType]::ParameterName, 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Use the rules alone, even if the settings allow a model')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Say how many turns and calls it would take, and stop')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jiyi-index;review' {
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
        'jiyi-index;dream' {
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
        'jiyi-index;export' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;workspace' {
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
        'jiyi-index;workspace;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;workspace;merge' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;workspace;off' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;workspace;on' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print a line of JSON for each workspace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;workspace;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every workspace, this folder''s first (the default)')
            [CompletionResult]::new('merge', 'merge', [CompletionResultType]::ParameterValue, 'Move another workspace''s memory into this one, which both use from then on')
            [CompletionResult]::new('off', 'off', [CompletionResultType]::ParameterValue, 'Stop hosts from capturing, injecting and saving conversations in this project')
            [CompletionResult]::new('on', 'on', [CompletionResultType]::ParameterValue, 'Let them again')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jiyi-index;workspace;help;list' {
            break
        }
        'jiyi-index;workspace;help;merge' {
            break
        }
        'jiyi-index;workspace;help;off' {
            break
        }
        'jiyi-index;workspace;help;on' {
            break
        }
        'jiyi-index;workspace;help;help' {
            break
        }
        'jiyi-index;status' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Use the workspace of this folder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print it as JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jiyi-index;help' {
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
        'jiyi-index;help;add' {
            break
        }
        'jiyi-index;help;search' {
            break
        }
        'jiyi-index;help;list' {
            break
        }
        'jiyi-index;help;read' {
            break
        }
        'jiyi-index;help;show' {
            break
        }
        'jiyi-index;help;forget' {
            break
        }
        'jiyi-index;help;learn' {
            break
        }
        'jiyi-index;help;review' {
            break
        }
        'jiyi-index;help;dream' {
            break
        }
        'jiyi-index;help;export' {
            break
        }
        'jiyi-index;help;workspace' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List every workspace, this folder''s first (the default)')
            [CompletionResult]::new('merge', 'merge', [CompletionResultType]::ParameterValue, 'Move another workspace''s memory into this one, which both use from then on')
            [CompletionResult]::new('off', 'off', [CompletionResultType]::ParameterValue, 'Stop hosts from capturing, injecting and saving conversations in this project')
            [CompletionResult]::new('on', 'on', [CompletionResultType]::ParameterValue, 'Let them again')
            break
        }
        'jiyi-index;help;workspace;list' {
            break
        }
        'jiyi-index;help;workspace;merge' {
            break
        }
        'jiyi-index;help;workspace;off' {
            break
        }
        'jiyi-index;help;workspace;on' {
            break
        }
        'jiyi-index;help;status' {
            break
        }
        'jiyi-index;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
