"""Turns nanobind's dump of signatures into one sentence."""

import re
from collections.abc import Callable


def reword(error: TypeError, function: Callable[..., object]) -> None:
    """Changes the message of `error` if it is such a dump."""
    dump, found, given = str(error).partition("\nInvoked with types: ")
    if not found or not dump.startswith(f"{function.__name__}(): incompatible"):
        return
    name = re.sub(r"\.__(init|new)__$", "", function.__qualname__)
    signatures = dump.splitlines()[1:]
    positional, _, named = re.sub(r"\w+\.", "", given).partition("kwargs = {")
    types = re.findall(r"\w+", positional)
    if re.search(r"\((self|cls)\b", signatures[0]) or function.__name__ == "__new__":
        types = types[1:]
    keywords = dict(re.findall(r"(\w+): (\w+)", named))

    if unknown := [keyword for keyword in keywords if keyword not in _parameters(dump)]:
        error.args = (f"{name}() has no parameter {unknown[0]!r}",)
        return
    forms = [", ".join(_parameters(signature.partition("*,")[0])) for signature in signatures]
    takes = " or ".join(f"({form})" for form in dict.fromkeys(forms))
    got = ", ".join([*types, *(f"{keyword}={kind}" for keyword, kind in keywords.items())])
    error.args = (f"{name}() takes {takes}, but got ({got}); see help({name})",)


def _parameters(signature: str) -> list[str]:
    return re.findall(r"(?:\(|, )(\w+): ", signature)
