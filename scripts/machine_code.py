"""Inspects the machine code of binaries. Finding a scheme's loops takes aarch64 and v0 symbol names."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

LLVM_VERSION = 22

# A round, as opposed to the separate MixColumns instructions of ARM.
ROUND = re.compile(r"v?aes(enc|dec)(last)?$|aes[ed]$")
BRANCH = re.compile(r"b(\.[a-z]+)?$|[ct]bn?z$")
NO_FALL_THROUGH = {"b", "br", "ret"}
SHUFFLE = re.compile(r"v?pshufb$|tbl$")
ENTRY_POINT = re.compile(r"aes_round::(x86|arm)::run_")
SHUFFLE_ENTRY_POINT = re.compile(r"(?=.*aes_round::shuffle::).*::(run|apply_each|out_of_line|with_shuffles)\b")
OURS = re.compile(r"\b(aes_round|ewcdm|lemac|petitmac|jean_nikolic|smac|areion|aes_aegis)::")
# The fewest that a round of the `shuffle` back end has.
SHUFFLES_IN_A_ROUND = 11
# Any intrinsic but the two that detect features, and the helpers that stand for them on ARM.
OUT_OF_LINE = re.compile(r"core::core_arch::(?!.*(cpuid|xgetbv))|aes_round::arm::aes[ed]")

# For each scheme: what the names of its kernels match, and the AES rounds in 64 bytes of input.
SCHEMES = {
    "LeMac": (r"Finish<lemac::step::LeMacStep>", 8),
    "PetitMac": (r"Finish<petitmac::", 8),
    "SMAC-1": (r"OneLane<smac::drivers::tasks::Finish>", 8),
    "SMAC-1x16": (r"Passes<4>", 8),
    "Areion256-OPP": (r"Crypt<areion::aeads::opp::Opp<areion::permutation::Areion256>>", 60),
}


class Instruction(NamedTuple):
    address: int
    name: str
    operands: str

    def __str__(self) -> str:
        return f"{self.name} {self.operands}"

    def target(self) -> int | None:
        """Where a direct branch goes."""
        found = BRANCH.match(self.name) and re.search(r"(?:^|, )(0x[0-9a-f]+)$", self.operands)
        return int(found[1], 16) if found else None

    def words_loaded(self) -> int:
        """On ARM, how many words come from memory other than the stack."""
        is_load = self.name in ("ldp", "ldr", "ldur") and not self.touches_stack()
        return len(re.findall(r"\bq\d", self.operands)) if is_load else 0

    def touches_stack(self) -> bool:
        return bool(re.search(r"\[(sp|x29)\b", self.operands))


type Code = list[Instruction]
type Program = list[tuple[str, Code]]


def llvm(tool: str, *arguments: str, text: str | None = None) -> str:
    command = [f"llvm-{tool}-{LLVM_VERSION}", *arguments]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def functions(binary: str) -> Program:
    """The name and the instructions of each function."""
    found: Program = []
    for line in llvm("objdump", "-dC", "--no-show-raw-insn", binary).splitlines():
        if header := re.match(r"[0-9a-f]+ <(.*)>:$", line):
            found.append((header[1], []))
        elif parts := re.match(r" *([0-9a-f]+):\s+(\S+)\s*(.*?)\s*(<.*|# .*|//.*)?$", line):
            found[-1][1].append(Instruction(int(parts[1], 16), parts[2], parts[3]))
    return found


def rounds(code: Code) -> int:
    return sum(bool(ROUND.match(instruction.name)) for instruction in code)


def has_shuffled_round(code: Code) -> bool:
    return sum(bool(SHUFFLE.match(instruction.name)) for instruction in code) >= SHUFFLES_IN_A_ROUND


def loops(code: Code) -> Iterator[Code]:
    """Each stretch that a branch closes into a ring. Other branches may only leave it."""
    for end, branch in enumerate(code):
        start = branch.target()
        if start and code[0].address <= start <= branch.address:
            body = [i for i in code[:end] if i.address >= start]
            inside = range(start, branch.address + 1)
            if not any(i.name in NO_FALL_THROUGH or (i.target() or 0) in inside for i in body):
                yield [*body, branch]


def main_loop(program: Program, scheme: str, entry_point: str) -> tuple[Code, float]:
    """The tightest of the scheme's loops that read input, and how many times it takes 64 bytes."""
    pattern, rounds_in_64_bytes = SCHEMES[scheme]
    kernels = [code for name, code in program if re.search(f"{entry_point}::<.*{pattern}", name)]
    candidates = []
    for loop in (loop for code in kernels for loop in loops(code)):
        blocks = rounds(loop) / rounds_in_64_bytes
        words = 4 * blocks
        # Loops over the rounds of a permutation read less, or end in mid-word.
        reads_input = 0 < words <= sum(i.words_loaded() for i in loop) and words.is_integer()
        # SMAC's finalisation reads stored lanes, and is alone in masking some of them out.
        masks_lanes = any(str(i).startswith("and v") for i in loop)
        if reads_input and not masks_lanes:
            candidates.append((loop, blocks))
    if not candidates:
        sys.exit(f"error: found no loop of {scheme} in {entry_point}")
    return min(candidates, key=lambda found: len(found[0]) / found[1])


def inlined(program: Program, _arguments: argparse.Namespace) -> None:
    """No intrinsic is a function of its own, and the kernels are in their entry points."""
    strays = {name for name, _ in program if OUT_OF_LINE.match(name)}
    # NEON needs no entry point, so a round can leave its kernel and take its intrinsics along.
    shuffled = [name for name, code in program if OURS.search(name) and has_shuffled_round(code)]
    strays |= {name for name in shuffled if not (ENTRY_POINT.match(name) or SHUFFLE_ENTRY_POINT.match(name))}
    if strays:
        sys.exit("\n".join(f"error: out of line: {name}" for name in sorted(strays)))
    hardware = sum(bool(ENTRY_POINT.match(name) and rounds(code)) for name, code in program)
    software = sum(bool(SHUFFLE_ENTRY_POINT.match(name)) for name in shuffled)
    if not (hardware and software):
        sys.exit("error: found no kernel of one kind")
    print(f"{hardware} kernels with AES instructions, {software} with shuffles, and nothing out of line")


def fused(program: Program, _arguments: argparse.Namespace) -> None:
    """Each AESMC directly follows the AESE of its register, and likewise for the inverse."""
    pairs = 0
    for name, code in program:
        for before, mix in pairwise(code):
            partner = {"aesmc": "aese", "aesimc": "aesd"}.get(mix.name)
            # The `aes` crate's code is not ours to arrange.
            if partner and not re.match(r"<?aes::", name):
                registers = {before.operands.split(", ")[0], *mix.operands.split(", ")}
                if before.name != partner or len(registers) > 1:
                    sys.exit(f"error: not fused: `{mix}` follows `{before}` in {name}")
                pairs += 1
    if not pairs:
        sys.exit("error: found no AESMC")
    print(f"{pairs} pairs of a round and its MixColumns, all adjacent")


def lemac_loop(program: Program, arguments: argparse.Namespace) -> None:
    """LeMac's main loop on aarch64 is short enough, and stays off the stack."""
    names = " ".join(name for name, _ in program)
    for entry_point in sorted({"run_armv8", *re.findall(r"run_armv8\w*", names)}):
        loop, blocks = main_loop(program, "LeMac", entry_point)
        length, spills = len(loop) / blocks, sum(i.touches_stack() for i in loop)
        print(f"LeMac in {entry_point}: {length:g} instructions per 64 bytes, {spills} on the stack")
        if length > arguments.at_most or spills:
            sys.exit(f"error: the limits are {arguments.at_most} and 0")


def estimated_cycles(loop: Code, cpu: str) -> float:
    # Processors run AESE and its AESMC as one operation, which the model does not know.
    loop = [i for i in loop if i.name not in ("aesmc", "aesimc")]
    # The model runs straight through, so branches only need a label to name.
    lines = [re.sub(r"0x\w+$", "top", str(i)) if i.target() else str(i) for i in loop]
    turns = 200
    options = "-mtriple=aarch64", f"-mcpu={cpu}", "-mattr=+aes,+sha3", f"-iterations={turns}"
    report = llvm("mca", *options, text="\n".join(["top:", *lines, ""]))
    total = re.search(r"Total Cycles: *(\d+)", report)
    if not total:
        sys.exit(f"error: llvm-mca reported no cycle count for {cpu}")
    return int(total[1]) / turns


def estimates(program: Program, arguments: argparse.Namespace) -> None:
    """A table of llvm-mca's estimates for the main loops."""
    columns = ["Main loop", "Bytes per turn", "Instructions per 64 B", "Of them on the stack"]
    columns += [f"Bytes per cycle, {cpu}" for cpu in arguments.cpus]
    print("|", " | ".join(columns), "|\n|---" + "|--:" * (len(columns) - 1) + "|")
    for scheme in SCHEMES:
        loop, blocks = main_loop(program, scheme, arguments.entry_point)
        figures = [len(loop) / blocks, sum(i.touches_stack() for i in loop) / blocks]
        figures += [64 * blocks / estimated_cycles(loop, cpu) for cpu in arguments.cpus]
        print(f"| {scheme} | {64 * blocks:.0f} |", " | ".join(f"{f:.1f}" for f in figures), "|")
        with open(f"{arguments.binary}.{arguments.entry_point}.{scheme}.s", "w") as listing:
            print(*loop, sep="\n", file=listing)
    print(f"\nThe loops are in {arguments.binary}.*.s\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    subparsers = parser.add_subparsers(required=True)
    commands = {}
    for run in inlined, fused, lemac_loop, estimates:
        commands[run] = subparsers.add_parser(run.__name__.replace("_", "-"), help=run.__doc__)
        commands[run].set_defaults(run=run)
    commands[lemac_loop].add_argument("at_most", type=int)
    commands[estimates].add_argument("entry_point")
    commands[estimates].add_argument("cpus", nargs="+")
    arguments = parser.parse_args()
    arguments.run(functions(arguments.binary), arguments)


if __name__ == "__main__":
    main()
