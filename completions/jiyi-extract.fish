complete -c jiyi-extract -l llm -d 'Ask a model: a shell command that reads a prompt and prints the reply. Repeat it for fallbacks' -r
complete -c jiyi-extract -l offline -d 'Use the rules alone, even if the settings name a model'
complete -c jiyi-extract -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jiyi-extract -s V -l version -d 'Print version'
