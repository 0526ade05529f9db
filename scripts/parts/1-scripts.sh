# shellcheck shell=bash
# The linters and type checkers of the Python and JavaScript code.

python_linters=(ruff==0.17.9 ty==1.6.0)

# install_python_linters DIRECTORY
install_python_linters() {
    python3 -m pip install -q --disable-pip-version-check --root-user-action ignore --target "$1" "${python_linters[@]}"
}

# install_javascript_linters DIRECTORY
install_javascript_linters() {
    cp package.json "$1"
    npm install --prefix "$1" --engine-strict --ignore-scripts --no-audit --no-fund --loglevel error
}

# Puts them on the path, and sets `lint` and `type_check` to their commands.
need_javascript_linters() {
    local directory
    need_node
    directory=$tools/javascript-linters-$(cksum <package.json | cut -d' ' -f1)
    exclusively install_once "$directory" install_javascript_linters
    PATH=$directory/node_modules/.bin:$PATH
    lint=(oxlint --deny-warnings --warn suspicious)
    type_check=(tsc --noEmit --allowJs --checkJs --strict --module nodenext --target esnext
        --types node --typeRoots "$directory/node_modules/@types")
}

cross python "ruff on the Python code, and ty on all but the tests"
part_python() {
    local files sources directory ruff_check ty_check
    need_python
    directory=$tools/python-linters-$(cksum <<<"${python_linters[*]}" | cut -d' ' -f1)
    exclusively install_once "$directory" install_python_linters
    PATH=$directory/bin:$PATH
    export RUFF_NO_CACHE=true
    ruff_check=(ruff check --config ruff.toml)
    ty_check=(ty check --error-on-warning --python-version "$(<.python-version)" --extra-search-path bindings/python)
    mapfile -t files < <(git ls-files '*.py' '*.pyi')
    mapfile -t sources < <(git ls-files '*.py' '*.pyi' ':!*/tests/*')
    "${ruff_check[@]}" "${files[@]}"
    ruff format --diff "${files[@]}"
    "${ty_check[@]}" "${sources[@]}"

    make_scratch
    printf 'import os\n\ncount: int = "1"\n' >"$scratch/injected.py"
    must_fail "imported but unused" "${ruff_check[@]}" "$scratch/injected.py"
    must_fail invalid-assignment "${ty_check[@]}" "$scratch/injected.py"
}

cross javascript "oxlint and tsc on the JavaScript code"
part_javascript() {
    local files
    need_javascript_linters
    mapfile -t files < <(git ls-files '*.mjs' '*.mts')
    "${lint[@]}" "${files[@]}"
    # The package's types exist once it is built, so the part `packages` checks those.
    mapfile -t files < <(git ls-files '*.mjs' ':!bindings/javascript')
    "${type_check[@]}" "${files[@]}"

    make_scratch
    printf 'const unused = Math.abs("1");\n' >"$scratch/injected.mjs"
    must_fail no-unused-vars "${lint[@]}" "$scratch/injected.mjs"
    must_fail TS2345 "${type_check[@]}" "$scratch/injected.mjs"
}
