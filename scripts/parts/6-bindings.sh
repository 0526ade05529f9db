# shellcheck shell=bash
# The Python and JavaScript packages, installed outside the checkout.

python_testers=(mypy==2.5.0 pytest==9.2.0)

# print_examples LANGUAGE FILE: the code blocks of a page, as one program.
print_examples() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"
}

# Installs the module into a virtual environment in `scratch`, and activates that.
install_python_package() {
    need_python
    python3 -m venv "$scratch/venv"
    PATH=$scratch/venv/bin:$PATH
    export PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTEST_ADDOPTS="-q -rs -p no:cacheprovider"
    pip install -q "$@"
}

# Packs the package into the build directory, and installs it in `scratch` beside its tests.
install_javascript_package() {
    local tarball
    need_node
    mkdir -p "$out"
    tarball=$(use_wasm && unset CARGO_BUILD_TARGET && cd bindings/javascript && npm pack --silent --pack-destination "$out")
    echo "The package is $out/$tarball"
    cp -r bindings/javascript/{bench.mjs,examples,tests} tests/algorithms.json "$scratch"
    npm install --prefix "$scratch" --engine-strict --no-audit --no-fund --loglevel error "$out/$tarball"
}

test_python_package() {
    local stub
    must_print '^[1-9][0-9]* passed' pytest bindings/python/tests
    print_examples python bindings/python/README.md >"$scratch/example.py"
    (
        cd "$scratch" || exit
        must_print '^verified with key 1$' python example.py
        mypy --strict example.py
        # maturin's package only re-exports the module inside it.
        echo aes_round_mac.aes_round_mac >allowed.txt
        stub=$(echo venv/lib/*/site-packages/aes_round_mac/__init__.pyi)
        stubtest --allowlist allowed.txt aes_round_mac
        sed -i 's/def mac(self, message/def mac(self, injected/' "$stub"
        must_fail injected stubtest --allowlist allowed.txt aes_round_mac
    )
}

test_javascript_package() {
    need_command chromium chromium
    need_javascript_linters
    # shellcheck disable=SC2154 # the line above sets it
    "${type_check[@]}" bindings/javascript/{build,node,browser}.mjs
    print_examples js bindings/javascript/README.md >"$scratch/example.mjs"
    (
        cd "$scratch" || exit
        must_print '^verified with key 1$' node example.mjs
        "${type_check[@]}" example.mjs bench.mjs examples/*.mjs tests/types.mts
        must_print ' pass [1-9]' node --test --test-reporter spec tests/package.test.mjs
    )
}

cross packages "the Python and JavaScript packages, in Chromium too; each language verifies the others' signatures"
part_packages() {
    make_scratch
    install_python_package ./bindings/python "${python_testers[@]}"
    test_python_package
    install_javascript_package
    test_javascript_package
    bindings build -q --example peer
    RUST_PEER=$out/debug/examples/peer JAVASCRIPT_PEER=$scratch/tests/peer.mjs \
        must_print '^6 passed' pytest bindings/tests
}

extended packages-extra "pip installs from a git URL, and the http-tag service accepts the JavaScript client"
part_packages_extra() {
    make_scratch
    echo "The git URL has only what is committed."
    install_python_package "git+file://$PWD@$(git rev-parse HEAD)#subdirectory=bindings/python"
    must_print '^verified with key 1$' python -I <(print_examples python bindings/python/README.md)
    # Builds the service as the part `test` does, so that the two share it.
    cargo test --locked --no-run --test examples
    install_javascript_package
    cd "$scratch" || exit
    HTTP_TAG=$out/debug/http-tag must_print ' pass 3' node --test --test-reporter spec tests/http-tag.test.mjs
}

by_hand packages-speed "times both packages beside their platforms' HMAC; needs a quiet machine"
part_packages_speed() {
    make_scratch
    need_command chromium chromium
    install_python_package ./bindings/python
    install_javascript_package
    python -I bindings/python/bench.py
    cd "$scratch" || exit
    printf '\nNode.js %s\n\n%s\n' "$(node --version)" "$(node bench.mjs)"
    printf '\n%s\n\n' "$(chromium --version)"
    node -e 'import { runInChromium, wrapModule } from "./tests/chromium.mjs";
        console.log(await runInChromium(wrapModule("import \"/bench.mjs\"")));'
}
