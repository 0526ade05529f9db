#!/usr/bin/env python3
"""Builds the examples in Markdown pages and Rust doc comments, as a reader's own crate would.

An example gets only what its text documents:
- the library whose directory it is in, with its default features;
- the page's last `[dependencies]` block before it, and the `cargo add` lines since. A page
  under docs/ that has no such block yet goes on from the README's `cargo add`;
- each crate that it uses and that its section or doc comment names in backticks;
- each feature that a paragraph there names in backticks, beside the word "feature";
- in a doc comment, also what the module's comment names, and the features that gate the item.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

type Table = dict[str, Any]
type Dependencies = dict[str, Dependency]
# Gives the text of a path from the root, or "" if there is no such file.
type ReadText = Callable[[Path], str]

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)
GATE = re.compile(r'feature = "([\w-]+)"')


class Dependency(NamedTuple):
    source: str
    has_defaults: bool
    features: frozenset[str]


class Example(NamedTuple):
    location: str
    dependencies: Dependencies
    program: str
    is_runnable: bool


def read_toml(path: Path) -> Table:
    return tomllib.loads(path.read_text())


MANIFESTS = {path.parent: read_toml(path) for path in ROOT.glob("crates/*/Cargo.toml")}
DIRECTORIES = {manifest["package"]["name"]: directory for directory, manifest in MANIFESTS.items()}
# The lock file is sorted, so of several versions the newest stays.
VERSIONS = {package["name"]: package["version"] for package in read_toml(ROOT / "Cargo.lock")["package"]}


def name_in_code(package: str) -> str:
    library = MANIFESTS[DIRECTORIES[package]].get("lib", {}) if package in DIRECTORIES else {}
    return library.get("name", package.replace("-", "_"))


def from_toml(block: str) -> dict[str, Table]:
    dependencies = tomllib.loads(block)["dependencies"]
    return {name: {"version": d} if isinstance(d, str) else d for name, d in dependencies.items()}


def from_cargo_add(block: str) -> Iterator[tuple[str, Table]]:
    for line in re.findall(r"^cargo add ([^#\n]*)", block, re.MULTILINE):
        option = r"""(--git|--path|--features|-F)[ =]("[^"]*"|\S+)"""
        lists = [value for name, value in re.findall(option, line) if name in ("--features", "-F")]
        features = re.findall(r"[\w-]+", " ".join(lists))
        for word in re.sub(option, "", line).split():
            if not word.startswith("-"):
                defaults = "--no-default-features" not in line
                yield word.split("@")[0], {"features": features, "default-features": defaults}


def find_dependencies(listed: dict[str, Table], prose: str, code: str) -> Iterator[tuple[str, Dependency]]:
    """The `[dependencies]` for some code, with our libraries taken from this checkout."""
    quoted = set(re.findall(r"`([\w-]+)`", prose))
    used = set(re.findall(r"(\w+)::", code))
    named = [p for p in VERSIONS if name_in_code(p) in used and {p, name_in_code(p)} & quoted]
    about_features = [p for p in prose.split("\n\n") if "feature" in p.lower()]
    features = set(re.findall(r"`([\w-]+)`", " ".join(about_features)))
    for name, given in sorted(({name: {} for name in named} | listed).items()):
        requested = set(given.get("features", []))
        if name in DIRECTORIES:
            source = f"path = {json.dumps(str(DIRECTORIES[name]))}"
            known = MANIFESTS[DIRECTORIES[name]]["features"]
            requested |= features & set(known) - set(known["default"])
        else:
            source = f'version = "{given.get("version") or VERSIONS[name]}"'
        yield name, Dependency(source, given.get("default-features", True), frozenset(requested))


def texts(path: Path, read_text: ReadText) -> Iterator[tuple[int, str, str]]:
    """Each page or doc comment of a file, as its first line, its text, and more prose that applies."""
    source = read_text(path)
    if path.suffix == ".md":
        yield 1, source, ""
        return
    module = "\n".join(re.findall(r"^//! ?(.*)", source, re.MULTILINE))
    parent = read_text(path.with_name("lib.rs"))
    module_gates = "".join(re.findall(rf"^(#\[cfg.*)\n(?:pub )?mod {path.stem};", parent, re.MULTILINE))
    for comment in re.finditer(r"((?:^ *//[/!].*\n)+)((?: *#\[.*\n)*)", source, re.MULTILINE):
        # An indented item is also under the gates of the block that is still open.
        block = re.search(r"^(#\[cfg.*)\n(?:#.*\n)*\w.*\{\n(?:(?: .*)?\n)*\Z", source[: comment.start()], re.MULTILINE)
        attributes = module_gates + (block[1] if block else "") + comment[2]
        gates = " ".join(f"feature `{name}`" for name in GATE.findall(attributes))
        text = re.sub(r"^ *//[/!] ?", "", comment[1], flags=re.MULTILINE)
        yield 1 + source.count("\n", 0, comment.start()), text, f"{module}\n\n{gates}"


def section_around(text: str, position: int) -> str:
    prose = FENCE.sub(lambda fence: "\n" * len(fence[0]), text)
    headings = [0, *(h.start() for h in re.finditer(r"^#+ ", prose, re.MULTILINE)), len(prose)]
    return prose[max(h for h in headings if h <= position) : min(h for h in headings if h > position)]


def as_program(code: str) -> str:
    """Shows the hidden lines and adds a `main`, as rustdoc does."""
    # The library has the feature, and the reader's crate would drop the code.
    code = re.sub(r"^ *# #\[cfg\(.*?\)\]", "#", code, flags=re.MULTILINE)
    code = re.sub(r"^ *#( |$)", "", code, flags=re.MULTILINE)
    if "fn main(" in code:
        return code
    if code.rstrip().endswith("(())"):
        return f"fn main() -> Result<(), impl std::fmt::Debug> {{ {code}}}\n"
    return f"fn main() {{ {code}}}\n"


def find_examples(path: Path, read_text: ReadText) -> Iterator[Example]:
    """Each example that should compile in `path`, which is relative to the root."""
    own = {name: {} for name, directory in DIRECTORIES.items() if directory in (ROOT / path).parents}
    for first_line, text, more_prose in texts(path, read_text):
        listed = dict(from_cargo_add(read_text(Path("README.md")))) if path.parent.name == "docs" else {}
        for fence in FENCE.finditer(text):
            kind, block = fence[1].split(",")[0], fence[2]
            if kind == "toml" and "[dependencies]" in block:
                listed = from_toml(block)
            elif kind == "sh":
                listed |= from_cargo_add(block)
            elif kind in ("", "rust", "no_run", "should_panic"):
                prose = f"{section_around(text, fence.start())}\n\n{more_prose}"
                line = first_line + text.count("\n", 0, fence.start())
                dependencies = dict(find_dependencies(own | listed, prose, block))
                is_runnable = {"no_run", "should_panic"}.isdisjoint(fence[1].split(","))
                yield Example(f"{path}:{line}", dependencies, as_program(block), is_runnable)


def format_dependencies(dependencies: Dependencies) -> str:
    return "".join(
        f"{name} = {{ {source}, default-features = {json.dumps(defaults)}, "
        f"features = {json.dumps(sorted(features))} }}\n"
        for name, (source, defaults, features) in dependencies.items()
    )


def run_cargo(command: str, directory: Path, dependencies: Dependencies, examples: Iterable[Example]) -> bool:
    """Makes one crate of the examples, each in a module that is named for its location."""
    shutil.rmtree(directory, ignore_errors=True)
    (directory / "src").mkdir(parents=True)
    shutil.copy(ROOT / "Cargo.lock", directory)
    package = '[package]\nname = "reader"\nedition = "2024"\n[workspace]\n[dependencies]\n'
    table = format_dependencies(dependencies)
    (directory / "Cargo.toml").write_text(package + table)
    modules = calls = ""
    for location, _, program, is_runnable in examples:
        module = "at_" + re.sub(r"\W", "_", location).lower()
        run = "pub fn run() -> std::process::ExitCode { std::process::Termination::report(main()) }\n"
        (directory / f"src/{module}.rs").write_text(program + run)
        modules += f"mod {module};\n"
        if is_runnable:
            calls += f'assert_eq!({module}::run(), std::process::ExitCode::SUCCESS, "{location}");\n'
    (directory / "src/main.rs").write_text(f"#![allow(unused, deprecated)]\n{modules}fn main() {{\n{calls}}}\n")
    if subprocess.run(["cargo", command, "-q", "--manifest-path", directory / "Cargo.toml"], check=False).returncode:
        print(f"The errors above came with only these dependencies:\n{table}", file=sys.stderr)
        return False
    return True


def read_from_checkout(path: Path) -> str:
    return (ROOT / path).read_text() if (ROOT / path).exists() else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scratch", type=Path, help="a directory outside the workspace")
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()

    # Cargo unites the features within a crate, so each set of dependencies needs its own.
    crates: dict[str, list[Example]] = defaultdict(list)
    for path in args.files:
        for example in find_examples(path.resolve(strict=True).relative_to(ROOT), read_from_checkout):
            crates[format_dependencies(example.dependencies)].append(example)
    # A list, so that every crate reports its errors.
    results = [run_cargo("check", args.scratch / "reader", crate[0].dependencies, crate) for crate in crates.values()]
    if not all(results):
        sys.exit("An example needs more than its text documents.")
    print(f"{sum(map(len, crates.values()))} examples compile, with {len(crates)} sets of dependencies")


if __name__ == "__main__":
    main()
