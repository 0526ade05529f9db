#!/usr/bin/env python3
"""Runs the examples of each release's own pages against this checkout, as a reader's crate would.

The examples of one release share the dependencies that any of its pages documents.
"""

import argparse
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from doc_examples import ROOT, Dependencies, Example, find_examples, read_toml, run_cargo


def run_git(*arguments: str) -> str:
    result = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        sys.exit(f"{result.stderr}This check needs the full history: git fetch --unshallow")
    return result.stdout


def find_released_examples(commit: str, patterns: list[str]) -> Iterator[Example]:
    paths = [Path(name) for name in run_git("ls-tree", "-r", "--name-only", commit).splitlines()]

    def read_text(path: Path) -> str:
        return run_git("show", f"{commit}:{path}") if path in paths else ""

    manifests = {path.parent: tomllib.loads(read_text(path)) for path in paths if path.match("crates/*/Cargo.toml")}
    tools = {directory for directory, manifest in manifests.items() if manifest["package"].get("publish") is False}
    for path in paths:
        if any(map(path.full_match, patterns)) and tools.isdisjoint(path.parents):
            for example in find_examples(path, read_text):
                yield example._replace(location=f"{commit}:{example.location}")


def merge_dependencies(examples: Iterable[Example]) -> Dependencies:
    """What cargo would make of them in one build: the union of their features."""
    merged = {}
    for example in examples:
        for name, new in example.dependencies.items():
            old = merged.get(name, new)
            merged[name] = old._replace(
                has_defaults=old.has_defaults or new.has_defaults, features=old.features | new.features
            )
    return merged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="a directory outside the workspace")
    parser.add_argument("releases", type=Path, help="the TOML file that lists the releases")
    args = parser.parse_args()

    directory, all_examples = args.scratch / "reader", []
    for commit, release in read_toml(args.releases).items():
        examples = {example.location: example for example in find_released_examples(commit, release["pages"])}
        for location in release.get("exceptions", {}):
            if examples.pop(f"{commit}:{location}", None) is None:
                sys.exit(f"The exception {location} names no example of {commit}.")
        if not examples:
            sys.exit(f"The pages of {commit} have no examples.")
        # Apart from the other releases, whose features could hide that a default one is gone.
        if not run_cargo("check", directory, merge_dependencies(examples.values()), examples.values()):
            sys.exit(f"An example of {commit} no longer compiles.")
        print(f"{commit}: {len(examples)} examples compile, and {len(release.get('exceptions', {}))} are excepted")
        all_examples += examples.values()
    if not run_cargo("run", directory, merge_dependencies(all_examples), all_examples):
        sys.exit("A released example failed.")
    print(f"{sum(example.is_runnable for example in all_examples)} released examples ran")


if __name__ == "__main__":
    main()
