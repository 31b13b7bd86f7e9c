#!/usr/bin/env bash
# Sets up .venv with locked versions and the base pipeline, and then runs one of:
#   ./run.sh example          score the example text
#   ./run.sh serve [ARGS]     the editor, at http://127.0.0.1:8081
#   ./run.sh test [ARGS]      ruff, import-linter, mypy and pytest; with CI set, a skip fails
#   ./run.sh project NAME     a workflow or command of project.yml
set -euo pipefail
cd "$(dirname "$0")"

usage() {
    sed -n '2,6s/^# //p' "$0" >&2
    exit 2
}

find_python() {
    for candidate in "${PYTHON:-python3}" python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11, 4))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "error: Python 3.11.4 or later is needed. Install it, or name it in PYTHON." >&2
    exit 1
}

# install LOCK_FILE BASE_PIPELINE...
install() {
    local lock=$1 stamp=".venv/$(basename "$1").installed"
    shift
    if [ ! -x .venv/bin/python ]; then
        python=$(find_python)
        "$python" -m venv .venv
    fi
    export PATH="$PWD/.venv/bin:$PATH"
    if ! cat "$lock" pyproject.toml | cmp -s - "$stamp"; then
        echo "Installing $lock into .venv" >&2
        python -m pip install --quiet --no-deps --requirement "$lock"
        python -m pip install --quiet --no-deps --editable .
        cat "$lock" pyproject.toml >"$stamp"
    fi
    python -m spacy_coherence.research.steps.project install "$@"
}

# The lock leaves torch out, since what it needs depends on the build that pip finds.
install_transformers() {
    if ! cmp -s requirements/trf.txt .venv/trf.txt.installed; then
        echo "Installing torch and requirements/trf.txt into .venv" >&2
        python -m pip install --quiet --constraint requirements/trf.txt torch==2.13.0
        python -m pip install --quiet --no-deps --requirement requirements/trf.txt
        cp requirements/trf.txt .venv/trf.txt.installed
    fi
}

command=${1:-}
[ $# -eq 0 ] || shift
case $command in
example)
    install requirements/core.txt de_core_news_md
    spacy-coherence score examples/bibliothek.txt
    ;;
serve)
    install requirements/serve.txt de_core_news_md
    [[ $* != *--proofread* && $* != *de_trf* ]] || install requirements/proofread.txt de_core_news_md
    exec spacy-coherence serve "$@"
    ;;
test)
    install requirements/dev.txt de_core_news_md en_core_web_sm
    install_transformers
    ruff check .
    ruff format --check .
    lint-imports --no-logo
    mypy
    pytest --numprocesses 2 --dist loadfile ${CI:+--forbid-skips} "$@"
    ;;
project)
    [ $# -gt 0 ] || usage
    install requirements/dev.txt de_core_news_md
    [[ $1 != trf* ]] || install_transformers
    python -m spacy project run "$1" . "${@:2}"
    ;;
*) usage ;;
esac
