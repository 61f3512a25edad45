"""The lifelab binary under test."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from locations import ROOT
from process import BenchError, Command, Environment, output_of
from race import Entrant


@dataclass(frozen=True)
class Lifelab:
    path: Path
    version: str
    name: str = "lifelab"
    env: Environment = field(default_factory=dict)

    def entrant(self, arguments: Command, name: str = "", threads: int = 1) -> Entrant:
        command: Command = [self.path, "run", *arguments, "--threads", str(threads), "--json"]
        return Entrant(name or self.name, command, self.env)

    def kernels(self) -> list["Lifelab"]:
        """Adds AVX2 beside AVX-512, which many machines lack."""
        if "avx512" not in self.version:
            return [self]
        return [self, replace(self, name="lifelab (AVX2)", env={"LIFELAB_ISA": "avx2"})]


def find_lifelab(path: Path | None) -> Lifelab:
    """Builds the release binary unless given another."""
    if path is None:
        output_of([ROOT / "scripts/lifelab", "--version"])
        path = ROOT / "build/release/lifelab"
    path = path.resolve()
    if not path.is_file():
        raise BenchError(f"{path} is not a file")
    return Lifelab(path, output_of([path, "--version"]).partition("\n")[0])
