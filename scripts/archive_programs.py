"""Packs the programs of a wheel with their manual, as lifelab-VERSION-PLATFORM.tar.gz beside it.

Usage: python scripts/archive_programs.py WHEEL PLATFORM
"""

import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def archive_programs(wheel: Path, platform: str) -> None:
    release = "-".join(wheel.name.split("-")[:2])
    name = f"{release}-{platform}"
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        shutil.unpack_archive(wheel, work, "zip")
        folder = (work / f"{release}.data/scripts").rename(work / name)
        for program in folder.iterdir():
            program.chmod(0o755)
        shutil.copytree(work / f"{release}.dist-info/licenses", folder / "licenses")
        shutil.copytree(ROOT / "docs", folder / "docs")
        shutil.copy(ROOT / "README.md", folder)
        shutil.make_archive(str(wheel.resolve().with_name(name)), "gztar", work, name)


if __name__ == "__main__":
    archive_programs(Path(sys.argv[1]), sys.argv[2])
