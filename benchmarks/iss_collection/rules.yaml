# The constraints of ISS that Kenzan has no built-in rule for, as any user could define them.
# `values` is data: the numbers that a cell or a variable may hold.

define:
  among(cells, options): all(d in options for d in cells)
  equal(cells): all(a == b for a, b in windows(cells, 2))
  same_digits(groups): >-
    all(sum(d == v for d in a) == sum(d == v for d in b)
        for a, b in windows(groups, 2) for v in values)
  same_sums(groups): all(sum(a) == sum(b) for i, a in enumerate(groups) for b in groups[:i])
  weighted_sum(cells, weights, total): sum(w * d for w, d in zip(weights, cells)) == total
  tallied(cells, tallies): all(sum(d == v for d in cells) == times for times, v in tallies)
  counting_circles(cells): >-
    all(sum(d == v for d in cells) in (0, v) for v in values)
    and sum(v for v in values if v in cells) == len(cells)
  count_distinct(count, cells): count == sum(v in cells for v in values)
  rellik(cells, total): >-
    distinct(cells)
    and all(sum(d for i, d in enumerate(cells) if subset // 2 ** i % 2) != total
            for subset in range(1, 2 ** len(cells)))
  equality_cage(cells): >-
    distinct(cells)
    and 2 * sum(d % 2 for d in cells) == len(cells)
    and 2 * sum(d < values[len(values) // 2] for d in cells) == len(cells)
    and 2 * sum(d >= values[-(len(values) // 2)] for d in cells) == len(cells)

  # Lines
  far_apart(cells, gap): all(abs(a - b) >= gap for a, b in windows(cells, 2))
  modular_by(cells, m): >-
    all(a % m != b % m for i, a in enumerate(cells) for b in cells[i + 1 : i + m])
  double_arrow(cells): cells[0] + cells[-1] == sum(cells[1:-1])
  pill_arrow(pill, shaft): sum(d * 10 ** i for i, d in enumerate(pill[::-1])) == sum(shaft)
  lockout(cells, gap): >-
    abs(cells[0] - cells[-1]) >= gap
    and all(a > d < b or a < d > b for a, b in [(cells[0], cells[-1])] for d in cells[1:-1])
  sum_line(cells, total, starts): >-
    any(reduce(lambda s, d: (s + d) % total if s + d <= total else total + 1, cells, start) == start
        for start in range(starts))
  points_at(value, index, cells): 1 <= index <= len(cells) and cells[index - 1] == value

  # ISS keeps these as tables, whatever their setters wrote.
  related(table, pairs): all(table[a][b] for a, b in pairs)
  accepted(moves, final, cells): >-
    reduce(lambda state, d: moves[state][d], cells, 0) in final

  # Clues outside the grid
  numbered_room(line, clue): >-
    1 <= line[0] <= len(line) and all((line[0] == i) == (d == clue) for i, d in enumerate(line, 1))
  buildings_seen(line, clue): >-
    reduce(lambda s, d: (d, s[1] + 1) if d > s[0] else s, line, (0, 0))[1] == clue
  first_hidden(line, clue): >-
    reduce(lambda s, d: s if s[1] >= 0 else (d, -1) if d > s[0] else (0, d), line, (-1, -1))[1]
    == clue
  views: >-
    [line[::way] for i in range(1, size + 1) for line in (row(i), col(i)) for way in (1, -1)]
  # Each digit starts four views, so a rank gives the first digit and a place among those four.
  ranked(line, clue): >-
    line[0] == values[(clue - 1) // 4]
    and sum(view[0] == line[0] and view[1:] < line[1:] for view in views) == (clue - 1) % 4
  untied(line): sum(view == line for view in views) == 1
  no_ties: all(a != b for i, a in enumerate(views) for b in views[:i])

  # The whole grid
  squares: >-
    [top[c : c + 2] + bottom[c : c + 2] for top, bottom in windows(grid, 2) for c in range(size - 1)]
  global_entropy: >-
    all(any((d - 1) // 3 == third for d in square) for square in squares for third in range(3))
  global_mod: all(any(d % 3 == rest for d in square) for square in squares for rest in range(3))
  anti_taxicab: >-
    all(a != down + abs(right) or b != down + abs(right)
        for down in range(1, size) for right in range(1 - size, size)
        if right and down + abs(right) in values for a, b in pairs(down, right))
  dutch_flatmates: >-
    all(d != 5 or above == 1 or below == 9
        for c in range(1, size + 1) for above, d, below in windows([0] + col(c) + [0], 3))
  doppelganger: >-
    distinct(row_lacks + [0]) and distinct(column_lacks + [0]) and distinct(boxes_lack + [0])
    and all(distinct(row(i + 1) + [row_lacks[i]]) and distinct(col(i + 1) + [column_lacks[i]])
            and distinct(box(i + 1) + [boxes_lack[i]]) for i in range(size))
    and all(grid[r][c] != 0 or distinct(row_lacks[r], column_lacks[c], box_lacks[r // 3][c // 3])
            for r in range(size) for c in range(size))
  boxes_lack: '[d for band in box_lacks for d in band]'

  # Shapes
  one_area(rows, options): >-
    connected([[d in options for d in line] for line in rows])
    and any(d in options for line in rows for d in line)
  area_size(rows, options, count): sum(d in options for line in rows for d in line) == count
  labels: '[label for line in region for label in line]'
  chaos: >-
    all(n == size for line in group_size(region) for n in line)
    and all(n == 1 for v in values
            for line in group_sum(region, [[d == v for d in ds] for ds in grid]) for n in line)
    and distinct(size * region[r][c] + grid[r][c] for r in range(size) for c in range(size))
    and numbered_regions
  # So that each layout counts once: three cells too far apart to share a region have the first
  # three numbers, and the other regions are numbered in the order in which they appear.
  numbered_regions: >-
    all(sum(label == k for label in labels) == size for k in values)
    and [region[0][0], region[1][-1], region[-1][1]] == [1, 2, 3]
    and reduce(lambda top, k: max(top, k) if k <= top + 1 else size + 1, labels, 3) == size
  reach(count, extra, arms): >-
    count + extra == 1 + sum(equal(arm[:end]) for arm in arms for end in range(2, len(arm) + 1))
  alike(count, extra, cells): count + extra == sum(k == cells[0] for k in cells)

# A grid that is not square, or has no rows, is a `kind: model`, which has no built-in rules.
without_sudoku:
  arrow(cells): cells[0] == sum(cells[1:])
  cage(cells, total): distinct(cells) and sum(cells) == total
  little_killer(cells, total): sum(cells) == total
