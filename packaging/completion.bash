# Bash completion for pvrsim. Every word comes from the command's own help.

_pvrsim_rules() {
    "$1" explain 2>/dev/null | awk '/^  [a-z]/ { print $1 }'
}

_pvrsim() {
    local pvrsim=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} words='' value='' help i
    COMPREPLY=()
    for ((i = 2; i < COMP_CWORD; i++)); do
        [[ ${COMP_WORDS[i]} == -- ]] && return
    done

    if ((COMP_CWORD == 1)); then
        words="$("$pvrsim" --help 2>/dev/null | awk '/^  [a-z]/ { print $1 }') --help --version"
    else
        help=$("$pvrsim" "$command" --help 2>/dev/null)
        [[ $previous == --* ]] &&
            value=$(grep -oE -m1 -e "^  (-., )?$previous [^ ]+" <<<"$help" 2>/dev/null)
        value=${value##* }
        if [[ $value == *\|* ]]; then
            words=${value//|/ }
        elif [[ $value == RULE* || $command == explain && $word != -* ]]; then
            words=$(_pvrsim_rules "$pvrsim")
        elif [[ $value == DIR ]]; then
            compopt +o default -o dirnames 2>/dev/null
        elif [[ $word == -* ]]; then
            words="$(grep -oE '^  (-., )?--[a-z-]+' <<<"$help" | grep -oE -e '--.*') --help"
        elif [[ $command == demo && -z $value ]]; then
            words=$("$pvrsim" demo --list 2>/dev/null | awk '{ print $1 }')
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _pvrsim pvrsim
