# The shell client: it carries a call to the resident, and the rows back. It knows nothing of the line.
#
# The host's own shell sources this file and calls statusline_theme, so $PPID is the host and no other shell has to
# start. `install` fills in the words between @ signs, and leaves out these comments. serve/shell_calls.py is the other
# side, and describes the protocol.

statusline_theme() {
  for _st_folder in "${XDG_RUNTIME_DIR-}" "${TMPDIR-}" /tmp; do
    case $_st_folder in /*) [ ${#_st_folder} -le @LONGEST_FOLDER@ ] && [ -w "$_st_folder" ] && break ;; esac
  done
  _st_folder=$_st_folder/@FOLDER_PREFIX@$PPID
  if ! _st_has_resident; then
    _st_python_client "$@"
    return
  fi
  _st_read_payload
  # A failed redirection of `true` is an ordinary failure, whereas some others would end the shell.
  if { true >"$_st_folder/$$" && _st_ask "$@" 3<>"$_st_folder/$$"; } 2>/dev/null; then
    printf %b "${_st_answer#+}"
  else
    printf %s "$_st_payload" | _st_python_client "$@"
  fi
}

# Starting `cat` costs as much as all the rest of a call. But `read` makes a system call for each byte, except with
# bash's -N, so the resident makes the file `large` once a payload has been too large for that.
_st_read_payload() {
  _st_payload=
  if [ -e "$_st_folder/large" ]; then
    # The file `end` holds a dot, which keeps the shell from dropping the payload's last line break.
    _st_payload=$(LC_ALL=C exec @CAT@ - "$_st_folder/end" 2>/dev/null) || true
    _st_payload=${_st_payload%.}
  elif [ "${BASH_VERSINFO-0}" -ge 5 ]; then
    LC_ALL=C read -r -N @LARGEST_PAYLOAD@ _st_payload || true
  else
    while LC_ALL=C IFS= read -r _st_part; do
      _st_payload="$_st_payload$_st_part@LINE_BREAK@"
    done
    _st_payload=$_st_payload$_st_part
  fi
}

_st_python_client() {
  @PARENT_VARIABLE@=$PPID @PYTHON_CLIENT@ "$@"
}

# The gate's name ends with the resident's process id. Where there is /proc, the resident's working folder shows that
# the id is not that of a later process, or of one in another container.
_st_has_resident() {
  [ -O "$_st_folder" ] && [ ! -h "$_st_folder" ] && _st_find_gate || return
  [ "/proc/${_st_gate##*.}/cwd" -ef "$_st_folder" ] || [ ! -d /proc/self ]
}

_st_find_gate() {
  # Otherwise zsh ends the whole command if nothing matches.
  [ -z "${ZSH_VERSION-}" ] || setopt localoptions nonomatch
  for _st_gate in "$_st_folder"/gate.*; do
    [ -p "$_st_gate" ] && return
  done
}

# Descriptor 3 is this call's file. The resident adds its answer to that as one line.
_st_ask() {
  _st_write_request "$@" >&3 || return
  _st_answer=
  for _st_round in 1 2 3 4; do
    # Descriptor 4 is a writer of our own, without which opening 5 would block once the resident has died.
    { [ -p "$_st_gate" ] || _st_find_gate; } && { _st_ring_and_wait; } 4<>"$_st_gate" 5<"$_st_gate"
    if IFS= read -r _st_part <&3; then
      _st_answer=$_st_answer$_st_part
      [ -n "$_st_answer" ]
      return
    fi
    _st_answer=$_st_answer$_st_part
  done
  return 1
}

# What follows --earlier is only a note for `uninstall`, and may hold a secret.
_st_write_request() {
  _st_previous=
  for _st_word; do
    [ "$_st_previous" = --earlier ] && _st_word=-
    printf '%s\0' "$_st_word" || return
    _st_previous=$_st_word
  done
  printf '%s\0' @PASSED_VARIABLES@ "$PWD" "$_st_payload" end-of-request
}

# Where `read` has a timeout, the next round continues a resident that was stopped in the middle of this call.
_st_ring_and_wait() {
  kill -CONT "${_st_gate##*.}" && echo $$ 1<>"$_st_folder/bell" && exec 4>&- && read ${BASH_VERSION:+-t1} -r _st_part <&5
}
