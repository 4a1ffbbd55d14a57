# shellcheck shell=bash
# Completes seamscan's commands, flags and choices, and otherwise files.
_seamscan() {
  mapfile -t COMPREPLY < <(seamscan completions -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1)
}
complete -o default -F _seamscan seamscan
