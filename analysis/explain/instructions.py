"""What a kernel's code does: its instruction mix, where it stalls, and what ncu says of it."""

from collections import Counter

from ..figures.grid import Grid
from ..model.run import Kernel, Launch, RuleResult
from .readings import READY
from .signals import figure, stall_name

_OPCODES, _LINES = 10, 6
_PURPOSES = {
    "load from global memory": "LDG",
    "store to global memory": "STG",
    "load from shared memory": "LDS LDSM",
    "store to shared memory": "STS",
    "load from local memory": "LDL",
    "store to local memory": "STL",
    "load from constant memory": "LDC ULDC LDCU",
    "generic load or store": "LD ST",
    "copy from global to shared memory": "LDGSTS",
    "atomic": "ATOM ATOMG ATOMS RED REDG",
    "bitwise logic": "LOP3",
    "shift or rotate": "SHF",
    "permute bytes": "PRMT",
    "integer addition": "IADD IADD3 VIADD",
    "shift and add": "LEA",
    "integer multiply-add, or move": "IMAD",
    "integer dot product": "IDP",
    "carry-less multiply-add": "CLMAD",
    "compare": "ISETP FSETP DSETP",
    "select": "SEL FSEL",
    "move": "MOV",
    "FP32 arithmetic": "FFMA FADD FMUL",
    "FP64 arithmetic": "DFMA DADD DMUL",
    "FP16 arithmetic, or move": "HFMA2 HADD2 HMUL2",
    "matrix multiply-add": "HMMA IMMA DMMA BMMA HGMMA IGMMA",
    "special function": "MUFU",
    "convert": "I2F F2I F2F I2FP F2FP",
    "exchange between lanes": "SHFL",
    "barrier": "BAR WARPSYNC",
    "control flow": "BRA BSSY BSYNC CALL RET EXIT",
    "read a special register": "S2R S2UR CS2R",
    "once for the whole warp": "UIADD3 UIMAD UISETP ULEA ULOP3 UMOV UPRMT USEL USHF",
    "padding": "NOP",
}
_PURPOSE = {opcode: text for text, opcodes in _PURPOSES.items() for opcode in opcodes.split()}


def static_opcodes(kernels: list[Kernel]) -> dict[str, int]:
    return sum((Counter(kernel.opcodes) for kernel in kernels), Counter())


def mix(own: dict[str, int], parent: dict[str, int]) -> Grid | None:
    """The opcodes that are commonest on either side, the rest, and the total."""
    sides = [side for side in (own, parent) if any(side.values())]
    if not any(own.values()):
        return None
    totals = [sum(side.values()) for side in sides]
    shares = {
        opcode: max(side.get(opcode, 0) / total for side, total in zip(sides, totals, strict=True))
        for opcode in sorted({*own, *parent})
    }
    ranked = sorted(shares, key=lambda opcode: -shares[opcode])
    shown = sorted(ranked[:_OPCODES], key=lambda opcode: -own.get(opcode, 0))
    groups = [(opcode, [opcode]) for opcode in shown]
    groups += [("others", ranked[_OPCODES:])] if ranked[_OPCODES:] else []
    lines = []
    for name, opcodes in [*groups, ("all", ranked)]:
        line = [name, _PURPOSE.get(name, "")]
        for side, total in zip(sides, totals, strict=True):
            count = sum(side.get(opcode, 0) for opcode in opcodes)
            line += [f"{count:,}", f"{100 * count / total:.1f}"]
        lines.append(line)
    header = ["Opcode", "Does", "Count", "Share (%)", "Parent's count", "Parent's share (%)"]
    return Grid.plain(header[: 2 + 2 * len(sides)], lines, labels=(0, 1))


def stalled_lines(launch: Launch) -> Grid | None:
    """By the samples in which a warp could not issue. Only the worst lines are stored."""
    total = launch.counters.get("smsp__pcsamp_sample_count")
    stalled = [
        (line, Counter({reason: n for reason, n in line.samples.items() if reason not in READY}))
        for line in launch.lines
    ]
    lines = [
        [
            f"{line.file}:{line.line}",
            figure(100 * stalls.total() / total, "%") if total else figure(stalls.total()),
            stall_name(stalls.most_common(1)[0][0]),
            line.text,
        ]
        for line, stalls in sorted(stalled, key=lambda pair: -pair[1].total())[:_LINES]
        if stalls.total()
    ]
    header = ["Line", "Stalled (% of samples)" if total else "Stalled samples", "Mostly", "Source"]
    return Grid.plain(header, lines, labels=(0, 2, 3)) if lines else None


def ncu_advice(launch: Launch) -> list[RuleResult]:
    """Largest estimated speed-up first, and those without an estimate last."""
    said = [each for each in dict.fromkeys(launch.rules) if each.message]
    return sorted(said, key=lambda each: -(each.speedup_pct or 0))
