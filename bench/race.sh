# shellcheck shell=bash
# Times whole processes in interleaved rounds, and formats the results. Sourced by bench/compare.

# Results of the last time_commands call, indexed by command.
answers=() # standard output
best_microseconds=()
peak_kib=() # peak resident memory

# time_commands COMMAND... runs the commands in interleaved rounds, so that varying machine load
# affects all equally. An empty command is skipped. Files named out.* are removed before each run.
time_commands() {
  local -r max_rounds=40 budget_microseconds=3000000
  local round i total_elapsed=0 elapsed
  answers=() best_microseconds=() peak_kib=()
  for ((round = 0; round < max_rounds && total_elapsed < budget_microseconds; round++)); do
    for ((i = 0; i < $#; i++)); do
      [[ ${*:i+1:1} ]] || continue
      run_command "$i" "${*:i+1:1}"
      total_elapsed=$((total_elapsed + elapsed))
      if ((round == 0 || elapsed < best_microseconds[i])); then best_microseconds[i]=$elapsed; fi
    done
  done
}

# run_command INDEX COMMAND sets `elapsed`. Only the first run uses GNU time. Its overhead of 1 ms
# matters only for short commands, which run many more rounds.
run_command() {
  local words time_prefix=() start
  read -ra words <<<"$2"
  [[ -v peak_kib[$1] ]] || time_prefix=(time --format %M --output memory)
  rm -f out.*
  start=${EPOCHREALTIME/./}
  "${time_prefix[@]}" "${words[@]}" </dev/null >stdout 2>stderr ||
    exit_with_error "'$2' failed: $(<stderr)"
  elapsed=$((${EPOCHREALTIME/./} - start))
  answers[$1]=$(<stdout)
  [[ -v peak_kib[$1] ]] || peak_kib[$1]=$(<memory)
}

# check_answers INDEX... fails if one of these commands printed a different answer than command 0.
check_answers() {
  local i
  for i; do
    [[ ! -v answers[i] || ${answers[i]} == "${answers[0]}" ]] ||
      exit_with_error \
        "command $((i + 1)) of the next row printed '${answers[i]}', not '${answers[0]}'"
  done
}

exit_with_error() {
  echo "bench/compare: $*" >&2
  exit 1
}

# format_quotient A B DIGITS
format_quotient() { printf '%.*f' "$3" "$(($1 * 10000 / $2))e-4"; }

# These three functions take the index of a command, and print nothing if it was skipped.

format_time() {
  [[ -v best_microseconds[$1] ]] || return 0
  if ((best_microseconds[$1] < 100000)); then
    echo "$(format_quotient "${best_microseconds[$1]}" 1000 1) ms"
  else
    echo "$(format_quotient "${best_microseconds[$1]}" 1000000 2) s"
  fi
}

format_memory() {
  [[ ! -v peak_kib[$1] ]] || echo "$(format_quotient "${peak_kib[$1]}" 1024 0) MiB"
}

# The time of this command divided by that of command 0.
format_speedup() {
  [[ ! -v best_microseconds[$1] ]] ||
    echo "$(format_quotient "${best_microseconds[$1]}" "${best_microseconds[0]}" 2)×"
}

print_heading() { printf '\n## %s\n' "$1"; }

# print_table_header COLUMN... starts a table whose first column is text and the rest numbers.
print_table_header() {
  echo
  print_row "$@"
  printf '|---|'
  printf -- '--:|%.0s' "${@:2}"
  echo
}

print_row() {
  printf '| %s ' "$@"
  echo '|'
}
