"""Writes the statistics of identify.hpp as fields of Python's `Identity`, for type checkers."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RECORDS = ROOT / "python/lifelab/_records.py"
FIELDS = {
    "std::optional<BigInt>": "int | None = None",
    "std::optional<std::int64_t>": "int | None = None",
    "std::optional<double>": "float | None = None",
    "std::string": 'str = ""',
    "std::map<std::int64_t, std::int64_t>": (
        "dict[int, int] = field(default_factory=dict, hash=False)"
    ),
}


def updated_records() -> str:
    header = (ROOT / "include/lifelab/identify.hpp").read_text(encoding="utf-8")
    statistics = re.findall(r"^  X\((\w+), (.+?)\)", header, re.MULTILINE)
    lines = "".join(f"    {name}: {FIELDS[kind]}\n" for name, kind in statistics)
    records = RECORDS.read_text(encoding="utf-8")
    return re.sub(r"(?<=writes these lines\.\n)(.+\n)*", lines, records)


if __name__ == "__main__":
    RECORDS.write_text(updated_records(), encoding="utf-8")
