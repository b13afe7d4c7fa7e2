# shellcheck shell=bash
# Installs the programs that CI steps need under target/, and puts them on PATH.
# Source it from the repository's root.

TOOLS=${TOOLS:-$PWD/target/ci-tools}
export TOOLS
export PATH=$TOOLS/venv/bin:$TOOLS/bin:$PATH

# Installs Python packages into a virtual environment.
need_pip() {
    [[ -x $TOOLS/venv/bin/pip ]] || python3 -m venv "$TOOLS/venv"
    "$TOOLS/venv/bin/pip" install --quiet --disable-pip-version-check "$@"
    hash -r
}

# Installs each missing program from conda-forge. PROGRAM=PACKAGE names a package of another name.
need_conda() {
    local wanted program
    for wanted; do
        program=${wanted%%=*}
        command -v "$program" >/dev/null && continue
        micromamba create --quiet --yes --prefix "$TOOLS/conda/$program" \
            --override-channels --channel conda-forge "${wanted#*=}"
        mkdir -p "$TOOLS/bin"
        ln -sf "$TOOLS/conda/$program/bin/$program" "$TOOLS/bin/"
    done
}
