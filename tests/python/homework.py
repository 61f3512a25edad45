"""Solutions to "write next_generation", right and wrong, in the styles that students use."""

from collections import Counter, defaultdict
from copy import deepcopy
from itertools import product

import numpy as np

from lifelab import Board

AROUND = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]


def lives(is_live, count):
    return int(count == 3 or (is_live and count == 2))


def count_around(grid, r, c):
    rows, columns = len(grid), len(grid[0])
    return sum(grid[r + a][c + b] for a, b in AROUND if 0 <= r + a < rows and 0 <= c + b < columns)


def counting_with(count, lives=lives):
    """The usual loop over nested lists, around a student's own helper."""

    def step(grid):
        return [
            [lives(grid[r][c], count(grid, r, c)) for c in range(len(grid[0]))]
            for r in range(len(grid))
        ]

    return step


def with_neighbors(neighbors):
    """The usual solution on sets, around a student's own helper."""

    def step(world):
        counts = Counter(each for x, y in world for each in neighbors(x, y))
        return {cell for cell, n in counts.items() if lives(cell in world, n)}

    return step


def eight(x, y):
    return [(x + a, y + b) for a, b in AROUND]


# Right solutions.

right_set = with_neighbors(eight)
right_lists = counting_with(count_around)


def right_set_by_bounds(world):
    if not world:
        return frozenset()
    xs, ys = zip(*world, strict=True)
    box = product(range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2))
    return frozenset(c for c in box if lives(c in world, len(world.intersection(eight(*c)))))


def right_lists_of_bools(grid):
    new = deepcopy(grid)
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            block = [line[max(c - 1, 0) : c + 2] for line in grid[max(r - 1, 0) : r + 2]]
            total = sum(map(sum, block))
            new[r][c] = total == 3 or (total == 4 and cell == 1)
    return new


def right_array(board):
    rows, columns = board.shape
    padded = np.pad(board, 1)
    count = sum(padded[1 + a : 1 + a + rows, 1 + b : 1 + b + columns] for a, b in AROUND)
    return (count == 3) | ((board == 1) & (count == 2))


def right_array_of_floats(board):
    new = np.zeros(board.shape)
    for r, c in np.ndindex(board.shape):
        count = board[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2].sum() - board[r, c]
        new[r, c] = lives(board[r, c], count)
    return new


def right_board(board):
    new = board.copy()
    for cell in board:
        new[cell] = lives(cell.state, board.live_neighbors(cell))
    return new


def torus_array(board):
    count = sum(np.roll(board, shift, (0, 1)) for shift in AROUND)
    return ((count == 3) | ((board == 1) & (count == 2))).astype(int)


torus_lists = counting_with(
    lambda grid, r, c: sum(grid[(r + a) % len(grid)][(c + b) % len(grid[0])] for a, b in AROUND)
)
torus_set = with_neighbors(lambda x, y: [(a % 8, b % 6) for a, b in eight(x, y)])
highlife_lists = counting_with(count_around, lambda live, n: n in ((2, 3) if live else (3, 6)))


# Wrong solutions.


def in_place(grid):
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            grid[r][c] = lives(grid[r][c], count_around(grid, r, c))
    return grid


def shallow_copy(grid):
    return in_place(grid.copy())


def in_place_on_a_copy(board):
    new = board.copy()
    for cell in new:
        new[cell] = lives(cell.state, new.live_neighbors(cell))
    return new


def copies_back(board):
    board[:] = right_array(board)
    return board


def removes_while_looping(world):
    for cell in world:
        if len(world.intersection(eight(*cell))) not in (2, 3):
            world.remove(cell)
    return world


def no_return(grid):
    in_place(grid)


def only_prints(world):
    print(right_set(world))


counts_itself = counting_with(lambda grid, r, c: count_around(grid, r, c) + grid[r][c])
set_counts_itself = with_neighbors(lambda x, y: product(range(x - 1, x + 2), range(y - 1, y + 2)))


def count_with_try(grid, r, c, offsets=AROUND):
    count = 0
    for a, b in offsets:
        try:
            count += grid[r + a][c + b]
        except IndexError:
            continue
    return count


catches_index_error = counting_with(count_with_try)
two_mistakes = counting_with(lambda grid, r, c: count_with_try(grid, r, c, [*AROUND, (0, 0)]))
no_bounds_check = counting_with(lambda grid, r, c: sum(grid[r + a][c + b] for a, b in AROUND))
greater_than_zero = counting_with(
    lambda grid, r, c: sum(
        grid[r + a][c + b] for a, b in AROUND if 0 < r + a < len(grid) and 0 < c + b < len(grid[0])
    )
)
rows_for_columns = counting_with(
    lambda grid, r, c: sum(
        grid[r + a][c + b] for a, b in AROUND if 0 <= r + a < len(grid) and 0 <= c + b < len(grid)
    )
)


def slice_from_minus_one(board):
    new = np.zeros_like(board)
    for r, c in np.ndindex(board.shape):
        new[r, c] = lives(board[r, c], board[r - 1 : r + 2, c - 1 : c + 2].sum() - board[r, c])
    return new


def pads_with_the_edge(board):
    return right_array(np.pad(board, 1, mode="edge"))[1:-1, 1:-1]


def skips_the_border(board):
    new = np.zeros_like(board)
    new[1:-1, 1:-1] = right_array(board)[1:-1, 1:-1]
    return new


def transposed(grid):
    return [
        [lives(grid[y][x], count_around(grid, y, x)) for y in range(len(grid))]
        for x in range(len(grid[0]))
    ]


def board_of_swapped_size(board):
    new = Board(board.columns, board.rows)
    for cell in board:
        new[cell] = lives(cell.state, board.live_neighbors(cell))
    return new


def shared_rows(grid):
    new = [[0] * len(grid[0])] * len(grid)
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            new[r][c] = lives(grid[r][c], count_around(grid, r, c))
    return new


def returns_in_the_loop(grid):
    new = []
    for r in range(len(grid)):
        new.append([lives(grid[r][c], count_around(grid, r, c)) for c in range(len(grid[0]))])
        return new


def ten_by_ten(grid):
    return [[lives(grid[r][c], count_around(grid, r, c)) for c in range(10)] for r in range(10)]


def returns_the_old_one(grid):
    new = right_lists(grid)  # noqa: F841
    return grid


two_or_three = counting_with(count_around, lambda live, n: n in (2, 3))
always_true_or = counting_with(count_around, lambda live, n: bool(n == 2 or 3) if live else n == 3)  # noqa: SIM222
and_for_or = with_neighbors(lambda x, y: [(x + a, y + b) for a, b in AROUND if a != 0 and b != 0])
short_range = with_neighbors(
    lambda x, y: [(x + a, y + b) for a in range(-1, 1) for b in range(-1, 1) if a or b]
)
mistyped_offset = counting_with(
    lambda grid, r, c: sum(
        grid[r + a][c + b]
        for a, b in [*AROUND[:-1], (1, -1)]
        if 0 <= r + a < len(grid) and 0 <= c + b < len(grid[0])
    )
)


reaches_too_far = with_neighbors(
    lambda x, y: [(x + a, y + b) for a in range(-1, 3) for b in range(-1, 2) if a or b]
)
x_for_y = with_neighbors(lambda x, y: [(x + a, x + b) for a, b in AROUND])
forgets_one_bound = counting_with(
    lambda grid, r, c: sum(
        grid[r + a][c + b] for a, b in AROUND if 0 <= r + a < len(grid) and c + b < len(grid[0])
    )
)


def no_births(world):
    return {cell for cell in world if len(world.intersection(eight(*cell))) in (2, 3)}


def never_grows(world):
    xs, ys = [x for x, _ in world], [y for _, y in world]
    return {
        (x, y) for x, y in right_set(world) if min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys)
    }


def min_of_nothing(world):
    left = min(x for x, _ in world)
    return {(x, y) for x, y in right_set(world) if x >= left - 1}


no_negatives = with_neighbors(lambda x, y: [cell for cell in eight(x, y) if min(cell) >= 0])


def default_argument(world, new=set()):  # noqa: B006
    new.update(right_set(world))
    return new


def appends_to_a_default(grid, new=[]):  # noqa: B006
    for row in right_lists(grid):
        new.append(row)
    return new


COUNTS = defaultdict(int)


def global_counts(world):
    for x, y in world:
        for cell in eight(x, y):
            COUNTS[cell] += 1
    return {cell for cell, n in COUNTS.items() if lives(cell in world, n)}


BUFFER = set()


def reuses_its_result(world):
    new = right_set(world)
    BUFFER.clear()
    BUFFER.update(new)
    return BUFFER


def adds_bools(board):
    padded = np.pad(board, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    total = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return (total == 3) | ((total == 4) & (board == 1))


def only_adds_bools(board):
    return adds_bools(board.astype(bool))


def or_between_arrays(board):
    padded = np.pad(board, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    count = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - board.astype(int)
    return (count == 3) or (board == 1 and count == 2)


def loops_over_a_list(grid):
    new = [[0] * len(grid[0]) for _ in grid]
    for r in range(grid):
        new[r] = right_lists(grid)[r]
    return new


def waits_for_enter(grid):
    new = right_lists(grid)
    input("Press Enter")
    return new


def misspelled(world):
    return {cell for cell in right_set(wrold)}  # noqa: F821


def returns_a_list(world):
    return list(right_set(world))


def flat_list(grid):
    return [cell for row in right_lists(grid) for cell in row]


def returns_characters(grid):
    return [[".#"[cell] for cell in row] for row in right_lists(grid)]


def keeps_the_padding(board):
    return right_array(np.pad(board, 1))


def needs_the_size(grid, rows, columns):
    return right_lists(grid)
