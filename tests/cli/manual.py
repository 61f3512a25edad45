"""Takes the code out of the README and the manual, for the tests that run it."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("docs/**/*.md"))]
SHELLS = ("sh", "console")

CODE = re.compile(
    r"^(?P<indent> *)(?P<fence>```+|~~~+)(?P<language>[^\n]*)\n(?P<block>.*?)^ *(?P=fence)$"
    r"|(?P<ticks>`+)(?P<span>.+?)(?P=ticks)",
    re.MULTILINE | re.DOTALL,
)
# A command continues after a backslash, and to the end of a here-document.
COMMAND = r"[^\n]*<<'(?P<end>\w+)'[^\n]*\n.*?\n(?P=end)$|(?:\\\n|[^\n])+"
# A lower-case word or a path, and then arguments.
CALL = re.compile(r"(\w+=\S+ +)*[a-z./][\w./+-]* +\S")
SCRIPT = re.compile(r"(\./)?(scripts|bench|\.ci)/[\w-]+")


class Code(NamedTuple):
    language: str | None  # None for code within a line or a table
    text: str


def code_in(markdown):
    for match in CODE.finditer(markdown):
        if match["fence"]:
            text = re.sub(rf"(?m)^{match['indent']}", "", match["block"])
            yield Code(match["language"].strip(), text)
        else:
            yield Code(None, " ".join(match["span"].replace(r"\|", "|").split()))


def code(page):
    """All the code of a page, such as `docs/cli.md`, in order."""
    return list(code_in((ROOT / page).read_text()))


def blocks(page, language):
    return [each.text for each in code(page) if each.language == language]


def session(block):
    """The commands of a console block, each with what it prints."""
    step = rf"^\$ (?P<command>{COMMAND})\n(?P<output>(?:(?!\$ )[^\n]*\n)*)"
    steps = re.finditer(step, block, re.MULTILINE | re.DOTALL)
    return [(each["command"], each["output"]) for each in steps]


def commands_in(piece):
    if piece.language == "console":
        return [command for command, _ in session(piece.text)]
    if piece.language == "sh":
        found = re.finditer(COMMAND, piece.text, re.MULTILINE | re.DOTALL)
        lines = (re.sub(r"(^| +)# [^\n]*$", "", each[0]) for each in found)
        return [line for line in lines if line]
    is_command = piece.language is None and (CALL.match(piece.text) or SCRIPT.fullmatch(piece.text))
    return [piece.text] if is_command else []


def commands(page):
    """All the commands of a page in order: from sh and console blocks, sentences and tables."""
    return [command for piece in code(page) for command in commands_in(piece)]
