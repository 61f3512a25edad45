"""Conway's Game of Life: any pattern, exactly and fast, to any generation.

>>> from lifelab import picture, run, shape
>>> glider = shape(".@.\\n..@\\n@@@")
>>> print(picture(run(glider, 4), range(4), range(4)))
. . . .
. . @ .
. . . @
. @ @ @
"""

import copyreg as _copyreg
import typing as _typing

from lifelab import _core
from lifelab._check import check as check
from lifelab._check_report import Report as Report
from lifelab._core import *  # noqa: F403
from lifelab._display import display_run as display_run
from lifelab._explore import explore as explore
from lifelab._records import BoardCell as BoardCell
from lifelab._records import Census as Census
from lifelab._records import Collision as Collision
from lifelab._records import Diff as Diff
from lifelab._records import Difference as Difference
from lifelab._records import Emission as Emission
from lifelab._records import Identity as Identity
from lifelab._records import Info as Info
from lifelab._records import Lifespan as Lifespan
from lifelab._records import Match as Match
from lifelab._records import ObjectCount as ObjectCount
from lifelab._records import Outcome as Outcome
from lifelab._records import ParseError as ParseError
from lifelab._records import PatternEntry as PatternEntry
from lifelab._records import PlacedObject as PlacedObject
from lifelab._records import RuleSurvey as RuleSurvey
from lifelab._records import SynthesisCheck as SynthesisCheck
from lifelab._records import Trial as Trial
from lifelab._records import Window as Window
from lifelab._sequences import first_difference as first_difference

__version__ = _core._version()

if not _typing.TYPE_CHECKING:  # type checkers read the imports above instead
    __all__ = [name for name in dir() if not name.startswith("_")]

# Native functions and methods are pickled by name, like Python functions, so that
# `pool.map(next_generation, worlds)` works.
for _function in (_core.run, _core.World.moved):
    _copyreg.pickle(type(_function), lambda function: function.__qualname__)
