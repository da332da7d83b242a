#!/usr/bin/env python3
"""Runs the benchmarks, and rewrites docs/performance.md's tables and docs/speed.svg.

usage: benches/figures.py FILE... --peer LIB.so [bench_sql's other arguments] -- bench_digest's
"""

import re
import subprocess
import sys
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BACKENDS = ("avx2", "neon", "rvv", "ssse3", "scalar")  # The first that ran is charted.
CHARTED = {
    "query backends": "One real query at a time, against Lime",
    "statements": "Statements, against Lime's tokens",
    "columns": "Tokens as columns, against Lime",
    "postgresql": "Tokens and keywords, against PostgreSQL's scanner",
    "sqlite": "Tokens and keywords, against SQLite's scanner",
}


@dataclass
class Figure:
    median: str
    rate: str
    speed: float | None  # Over that of the job's first variant.


Table = dict[str, dict[str, Figure]]  # By subject, and then by variant.


def measure(program: str, arguments: list[str]) -> dict[str, Table]:
    """A benchmark's name is `kind: subject/variant`, with a comma in place of the colon or not."""
    command = [str(ROOT / "build" / program), *arguments, "--markdown", "-"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    header, _, *rows = (
        [unescape(re.sub("</?code>", "", cell.strip(" `"))) for cell in line[1:-1].split("|")]
        for line in output.splitlines()
        if line.startswith("|")
    )
    tables: dict[str, Table] = {}
    for row in (dict(zip(header, cells, strict=True)) for cells in rows):
        job, variant = row["benchmark"].rsplit("/", 1)
        kind, subject = re.split(r"[:,] ", job, maxsplit=1)
        speed = 1 / float(row["time ratio"]) if row["time ratio"] else None
        figure = Figure(row["median"], row["rate"], speed)
        tables.setdefault(kind, {}).setdefault(subject, {})[variant] = figure
    return tables


def cells(row: dict[str, Figure], variants: list[str]) -> list[str]:
    """A row has times if each is under a microsecond, and otherwise rates."""
    has_times = all(figure.median.endswith(" ns") for figure in row.values())

    def cell(figure: Figure) -> str:
        amount = figure.median if has_times else figure.rate
        return amount if figure.speed is None else f"{amount} (**{figure.speed:.2f}x**)"

    return [cell(row[variant]) if variant in row else "" for variant in variants]


def markdown(table: Table) -> str:
    variants = list(dict.fromkeys(variant for row in table.values() for variant in row))
    rows = [["", *variants], ["---"] * (1 + len(variants))]
    rows += [[name, *cells(row, variants)] for name, row in table.items()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def chart(tables: dict[str, Table]) -> str:
    backend = next(name for name in BACKENDS if name in next(iter(tables["columns"].values())))
    groups = {
        f"{title} ({backend})": {
            name: row[backend].speed or 0 for name, row in tables[kind].items()
        }
        for kind, title in CHARTED.items()
        if kind in tables
    }
    unit = 420 / max(speed for group in groups.values() for speed in group.values())
    y, parts = 8, []
    for title, speeds in groups.items():
        parts.append(f'<text x="12" y="{y + 20}" font-weight="bold">{escape(title)}</text>')
        y += 30
        for name, speed in speeds.items():
            parts += [
                f'<text x="200" y="{y + 12}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="208" y="{y}" width="{speed * unit:.0f}" height="14" fill="#3b82c4"/>',
                f'<text x="{214 + max(speed, 1) * unit:.0f}" y="{y + 12}">{speed:.1f}x</text>',
                f'<path d="M{208 + unit:.0f} {y - 2}v18" stroke="#222"/>',
            ]
            y += 18
    parts.append(f'<text x="208" y="{y + 20}">The black line is the speed of the peer.</text>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="690" height="{y + 32}"',
            '     font-family="sans-serif" font-size="13" fill="#222">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *parts,
            "</svg>\n",
        ]
    )


def main(arguments: list[str]) -> None:
    if "--peer" not in arguments[:-1] or "--" not in arguments:
        sys.exit(__doc__)
    effort = ["--processes", "7", "--seconds", "0.03"]
    peer = arguments[arguments.index("--peer") :][:2]
    end = arguments.index("--")
    tables = measure("bench_sql", effort + arguments[:end]) | measure("bench_scan", effort + peer)
    tables |= measure(
        "bench_digest", ["--processes", "7", "--seconds", "0.05", *arguments[end + 1 :]]
    )

    def refreshed(marked: re.Match[str]) -> str:
        kind, _, subject = marked[2].partition(": ")
        if kind not in tables:
            sys.exit(f"figures.py: no benchmark of the kind '{kind}' ran; is a peer missing?")
        table = tables[kind]
        if subject:  # One row with many variants reads better as a column.
            table = {name: {"speed": figure} for name, figure in table[subject].items()}
        return marked[1] + markdown(table)

    page = ROOT / "docs/performance.md"
    page.write_text(re.sub(r"(<!-- table (.*) -->\n)(?:\|.*\n)*", refreshed, page.read_text()))
    (ROOT / "docs/speed.svg").write_text(chart(tables))


if __name__ == "__main__":
    main(sys.argv[1:])
