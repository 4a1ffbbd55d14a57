# Completes seamscan's commands, flags and choices, besides files.
function __seamscan_candidates
    set -l words (commandline -opc)
    set -e words[1]
    set -l begun (commandline -ct)
    seamscan completions -- $words "$begun" 2>/dev/null
end
complete -c seamscan -a '(__seamscan_candidates)'
