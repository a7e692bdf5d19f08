complete -c rtk-compress -l command -d 'The shell line that gave the output, which chooses the filter [default: judged from the content]' -r
complete -c rtk-compress -l exit-code -d 'How that command ended' -r
complete -c rtk-compress -l budget -d 'The most to print, in UTF-8 bytes, markers included, such as 8000 or 8k [default: 30k, or the setting]' -r
complete -c rtk-compress -l session -d 'Also fold the details that this session\'s last run of the command showed' -r
complete -c rtk-compress -l baseline -d 'The log of a passing run; lines that it also has count for less' -r -F
complete -c rtk-compress -l encoding -d 'The encoding of an input without a BOM, such as gb18030 or utf-16le [default: utf-8]' -r
complete -c rtk-compress -l format -d 'The form of the result; markdown and github mask secrets and imply --no-save' -r -f -a "text\t'The kept lines and markers'
markdown\t'A job summary or a pull-request comment'
github\t'Text, then an annotation for each finding and traceback'"
complete -c rtk-compress -l no-save -d 'Fold without saving the original; markers then give line ranges alone'
complete -c rtk-compress -l explain -d 'Say on stderr which filters ran, and what was folded and why'
complete -c rtk-compress -l json -d 'Answer JSON Lines of {"tool","command","output","exit_code"} with {"output","page","bytes_in","bytes_out"}'
complete -c rtk-compress -s h -l help -d 'Print help (see more with \'--help\')'
complete -c rtk-compress -s V -l version -d 'Print version'
