#compdef seamscan
# Completes seamscan's commands, flags and choices, and otherwise files.
_seamscan() {
  local -a found
  found=(${(f)"$(seamscan completions -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=(${found%$'\t'})
  found=(${found/$'\t'/:})
  _describe seamscan found || _files
}
# This file is either loaded from fpath, as the function itself, or sourced.
if [[ $funcstack[1] == _seamscan ]]; then _seamscan "$@"; else compdef _seamscan seamscan; fi
