"""A page cannot gain a command or a block that no test runs, or a link that leads nowhere."""

import re

import manual
import pytest
from manual_coverage import BLOCKS, MENTIONS, NOT_RUN, STAGES, is_accounted_for


def untested(markdown):
    found = []
    for piece in manual.code_in(markdown):
        commands = manual.commands_in(piece)
        found += [command for command in commands if not is_accounted_for(command)]
        is_shell = piece.language in manual.SHELLS and commands
        if piece.language is not None and piece.language not in BLOCKS and not is_shell:
            found.append(piece.text)
    # Markdown also takes an indented paragraph for code.
    return found + re.findall(r"\n\n(?: {4}|\t)(.*)", manual.CODE.sub("code", markdown))


@pytest.mark.parametrize("page", manual.PAGES)
def test_all_the_code_of_a_page_has_a_test(page):
    assert untested((manual.ROOT / page).read_text()) == [], "see manual_coverage.py"


@pytest.mark.parametrize(
    "markdown",
    [
        "Type `make install`.",
        "Type `make\ninstall`.",
        "| Build | `CC=clang make install` |",
        "Run `scripts/new`.",
        "```sh\nlifelab list\nmake\n```",
        "```console\n$ lifelab list\nglider\n$ make\n```",
        "```console\nlifelab list\n```",
        "```rust\nfn main() {}\n```",
        "```\nlifelab list\n```",
        "- A step:\n\n  ~~~sh\n  make\n  ~~~",
        "Type:\n\n    make\n",
    ],
)
def test_new_code_is_noticed(markdown):
    assert len(untested(markdown)) == 1


def test_a_command_may_take_several_lines():
    commands = ["lifelab run \\\n  glider", "cat > a <<'END'\n# one\n\n$ two\nEND", "lifelab list"]
    block = manual.Code("sh", "# First\n" + "\n".join(commands) + "  # last\n")
    assert manual.commands_in(block) == commands
    shown = "".join(f"$ {command}\noutput\n" for command in commands)
    assert manual.session(shown) == [(command, "output\n") for command in commands]


def test_the_tables_hold_only_what_the_manual_has():
    commands = {command for page in manual.PAGES for command in manual.commands(page)}
    assert {*STAGES, *NOT_RUN, *MENTIONS} - commands == set()


@pytest.mark.parametrize("page", [*manual.PAGES, "CHANGELOG.md"])
def test_the_links_of_a_page_lead_somewhere(page):
    path = manual.ROOT / page
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / (file or path.name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
