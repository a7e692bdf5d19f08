complete -c rtk-rewrite -l json -d 'Print the decision on each command as JSON, with the reason if it was left alone'
complete -c rtk-rewrite -s h -l help -d 'Print help (see more with \'--help\')'
complete -c rtk-rewrite -s V -l version -d 'Print version'
