# The built-in sudoku rules. Each is stated twice, on purpose and in different words, so that a
# mistake in one statement shows as a disagreement with the other.
#
# Reading (models/sudoku/rules/arguments.py)
#   takes     The shape of the rule's value, which gives `rule` its names: `cells` are the digits in
#             the listed cells, and in `cells with places`, `places` are their rows and columns.
#   needs     A condition on the puzzle itself; `otherwise` is the error for when it fails.
#   revisits  True for a line that may close or cross itself. In any other rule, a cell that is
#             listed twice gets a warning.
#
# Both statements may read `size`, and the `lowest` and `highest` digit. An expression may call a
# rule on any numbers, so the two must agree on numbers that repeat or are not digits.
#
# For the model (models/sudoku/rules/clues.py)
#   rule      The condition. Each part of an `and` or an `all` is compiled once for each shape of
#             the names that it reads, so a part that names its own few cells is quickest to model.
#
# For `verify`, `backtrack` and `exhaustive` (models/sudoku/rules/checks.py)
#   over      The lists of places, each a (row, column), that the rule is about. By default it is
#             one list, the `places` that the rule names.
#   differ    True if the digits in each list differ.
#   check     A condition on `held`, the digits in each list. It may also read that list's `places`,
#             the box that each is in (`in_box`), and the rule's numbers.

diagonals:
  takes: nothing
  means: Digits differ on both long diagonals
  rule: >-
    distinct(cell(i, i) for i in range(1, size + 1))
    and distinct(cell(i, size + 1 - i) for i in range(1, size + 1))
  over: >-
    [zip(range(1, size + 1), range(1, size + 1)), zip(range(size, 0, -1), range(1, size + 1))]
  differ: true

windoku:
  takes: nothing
  means: Digits differ in the 3x3 boxes at r2c2, r2c6, r6c2 and r6c6
  needs: size == 9
  otherwise: needs a 9x9 grid
  rule: >-
    all(distinct(cell(top + r, left + c) for r in range(3) for c in range(3))
        for top in (2, 6) for left in (2, 6))
  over: >-
    [[(r, c) for r in rows for c in columns]
     for rows in [(2, 3, 4), (6, 7, 8)] for columns in [(2, 3, 4), (6, 7, 8)]]
  differ: true

disjoint_groups:
  takes: nothing
  means: Digits at one place in their boxes differ
  rule: all(distinct(box(b)[place] for b in range(1, size + 1)) for place in range(size))
  over: >-
    [[each[i] for each in boxes] for i in range(size)]
  differ: true

anti_knight:
  takes: nothing
  means: Cells a knight's move apart differ
  rule: all(a != b for a, b in pairs(1, 2) + pairs(1, -2) + pairs(2, 1) + pairs(2, -1))
  over: apart(1, 2)
  differ: true

anti_king:
  takes: nothing
  means: Cells a king's move apart differ
  rule: all(a != b for a, b in pairs(1, 1) + pairs(1, -1))
  over: apart(1, 1)
  differ: true

non_consecutive:
  takes: nothing
  means: Side-by-side cells never differ by 1
  rule: all(abs(a - b) != 1 for a, b in pairs(0, 1) + pairs(1, 0))
  over: apart(0, 1)
  check: max(held) != min(held) + 1

distinct:
  takes: cells
  means: The digits differ
  rule: distinct(cells)
  differ: true

even:
  takes: cells
  means: The digits are even
  rule: all(digit % 2 == 0 for digit in cells)
  over: zip(places)
  check: held[0] // 2 * 2 == held[0]

odd:
  takes: cells
  means: The digits are odd
  rule: all(digit % 2 == 1 for digit in cells)
  over: zip(places)
  check: held[0] // 2 * 2 < held[0]

palindrome:
  takes: cells
  revisits: true
  means: The digits read the same from both ends
  rule: all(a == b for a, b in zip(cells[:len(cells) // 2], cells[::-1]))
  over: >-
    [[places[i], places[-1 - i]] for i in range(len(places) // 2)]
  check: min(held) == max(held)

thermo:
  takes: cells
  means: The digits rise
  rule: all(a < b for a, b in windows(cells, 2))
  over: zip(places, places[1:])
  check: held[1] - held[0] >= 1

slow_thermo:
  takes: cells
  means: The digits never fall
  rule: all(a <= b for a, b in windows(cells, 2))
  over: zip(places, places[1:])
  check: held[1] - held[0] >= 0

arrow:
  takes: cells
  revisits: true
  means: The first digit is the sum of the rest
  needs: len(cells) >= 2
  otherwise: needs at least two cells
  rule: cells[0] == sum(cells[1:])
  check: sum(held) == 2 * held[0]

renban:
  takes: cells
  means: The digits are consecutive, in any order
  rule: >-
    distinct(cells)
    and all(abs(a - b) < n for n in [len(cells)] for i, a in enumerate(cells) for b in cells[:i])
  differ: true
  check: max(held) - min(held) + 1 == len(held)

whisper:
  takes: cells
  revisits: true
  means: Neighbours differ by at least half the number of digits, rounded up
  rule: all(abs(a - b) >= (highest - lowest + 2) // 2 for a, b in windows(cells, 2))
  over: zip(places, places[1:])
  check: 2 * (max(held) - min(held)) > highest - lowest

zipper:
  takes: cells
  revisits: true
  means: Cells equally far from the middle have one sum, which is the middle cell's digit if there is one
  rule: >-
    all(a + b == sum(middle)
        for half in [len(cells) // 2]
        for middle in [[cells[half]] if len(cells) % 2 else [cells[0], cells[-1]]]
        for a, b in zip(cells[:half], cells[::-1]))
  check: >-
    all(held[i] + held[n - 1 - i] == (held[n // 2] if n % 2 else held[0] + held[n - 1])
        for n in [len(held)] for i in range(n // 2))

between:
  takes: cells
  revisits: true
  means: The inner digits lie strictly between the two ends
  needs: len(cells) >= 2
  otherwise: needs at least two cells
  rule: >-
    all(first < digit < last or first > digit > last
        for first, last in [(cells[0], cells[-1])] for digit in cells[1:-1])
  over: >-
    [[places[0], place, places[-1]] for place in places[1:-1]]
  check: (held[1] - held[0]) * (held[2] - held[1]) > 0

region_sum:
  takes: cells by box
  revisits: true
  means: Each stretch inside one box has the same sum
  rule: all(sum(a) == sum(b) for i, a in enumerate(stretches) for b in stretches[:i])
  check: >-
    all(sum(held[start:end]) == sum(held[: ends[0]])
        for n in [len(held)]
        for ends in [[i for i in range(1, n + 1) if i == n or in_box[i] != in_box[i - 1]]]
        for start, end in zip(ends, ends[1:]))

entropic:
  takes: cells
  revisits: true
  means: Any three in a row, or a line of two, come from different thirds of the digits
  needs: (highest - lowest + 1) % 3 == 0
  otherwise: needs a size that divides by 3, or such a number of digits
  rule: >-
    all((a - lowest) // third != (b - lowest) // third
        for third in [(highest - lowest + 1) // 3]
        for i, a in enumerate(cells) for b in cells[i + 1 : i + 3])
  over: >-
    [places[i : i + 3] for i in range(len(places))]
  check: distinct((3 * (highest - digit) + 2) // (highest + 1 - lowest) for digit in held)

modular:
  takes: cells
  revisits: true
  means: Any three in a row, or a line of two, differ modulo 3
  rule: >-
    all(a % 3 != b % 3 for i, a in enumerate(cells) for b in cells[i + 1 : i + 3])
  over: >-
    [places[i : i + 3] for i in range(len(places))]
  check: distinct((digit + 1) % 3 for digit in held)

minimum:
  takes: cells with borders
  means: Each is less than its side-by-side cells outside the list
  rule: all(inside < outside for inside, outside in borders)
  over: >-
    [[place, near] for place in places for near in beside(place) if not is_listed(near)]
  check: held[1] - held[0] >= 1

maximum:
  takes: cells with borders
  means: Each is more than its side-by-side cells outside the list
  rule: all(inside > outside for inside, outside in borders)
  over: >-
    [[place, near] for place in places for near in beside(place) if not is_listed(near)]
  check: held[0] - held[1] >= 1

white_dot:
  takes: two cells
  means: The digits differ by 1
  rule: abs(a - b) == 1
  check: max(held) == min(held) + 1

black_dot:
  takes: two cells
  means: One digit is double the other
  rule: a == 2 * b or b == 2 * a
  check: sum(held) in (3 * held[0], 3 * held[1])

x_pair:
  takes: two cells
  means: The digits sum to 10
  rule: a + b == 10
  check: sum(held) == 10

v_pair:
  takes: two cells
  means: The digits sum to 5
  rule: a + b == 5
  check: sum(held) == 5

greater:
  takes: two cells
  means: The first digit is larger
  rule: a > b
  check: held[0] - held[1] >= 1

all_white_dots:
  takes: pairs with no dot
  means: Side-by-side cells with no dot of either colour never differ by 1
  rule: all(abs(a - b) != 1 for a, b in unmarked)
  over: unmarked("white_dot", "black_dot")
  check: max(held) != min(held) + 1

all_black_dots:
  takes: pairs with no dot
  means: Of side-by-side cells with no dot of either colour, neither is double the other
  rule: all(a != 2 * b and b != 2 * a for a, b in unmarked)
  over: unmarked("white_dot", "black_dot")
  check: max(held) != 2 * min(held)

all_xv:
  takes: pairs with no X or V
  means: Side-by-side cells with no X or V never sum to 5 or 10
  rule: all(a + b != 5 and a + b != 10 for a, b in unmarked)
  over: unmarked("x_pair", "v_pair")
  check: sum(held) not in (5, 10)

cage:
  takes: cells and optional sum
  means: The digits differ and have this sum
  rule: distinct(cells) and (not has_total or sum(cells) == total)
  differ: true
  check: sum(held) == total if has_total else True

little_killer:
  takes: cells and sum
  means: The digits, which may repeat, have this sum
  rule: sum(cells) == total
  check: total - sum(held) == 0

sandwich:
  takes: outside clue
  means: The digits between the lowest and the highest have this sum
  needs: len(line) >= 2
  otherwise: needs at least two cells
  rule: >-
    (has_every_digit or distinct(line))
    and all(sum(line[i + 1 : j]) == clue
            for ends in [(lowest, highest) if has_every_digit else (min(line), max(line))]
            for j in range(len(line)) for i in range(j) if line[i] in ends and line[j] in ends)
  differ: true
  check: >-
    all(sum(held[first + 1 : last]) == clue
        for first, last in [[i for i, digit in enumerate(held) if digit in (min(held), max(held))]])

x_sum:
  takes: outside clue
  means: The first X digits have this sum, X being the first of them
  rule: >-
    0 <= line[0] <= len(line)
    and all(sum(line[:x]) == clue for x in range(len(line) + 1) if line[0] == x)
  check: held[0] in range(len(held) + 1) and sum(held[:held[0]]) == clue

skyscraper:
  takes: outside clue
  means: This many digits exceed all before them
  rule: sum(all(digit > before for before in line[:i]) for i, digit in enumerate(line)) == clue
  check: len([i for i in range(len(held)) if max(held[:i + 1]) not in held[:i]]) == clue

quadruple:
  takes: cells and digits
  means: The cells hold these digits, repeats counted
  rule: all(sum(held == d for held in cells) >= sum(e == d for e in digits) for d in digits)
  check: >-
    all(len([x for x in digits if x == d]) <= len([x for x in held if x == d]) for d in digits)

clone:
  takes: cells and copy
  means: The two lists are equal, cell for cell
  rule: cells == copy
  over: zip(places, copy)
  check: min(held) == max(held)

column_indexer:
  takes: cells with places
  means: Digit d at row r, column c puts c at row r, column d
  rule: >-
    all(1 <= digit <= size and (digit == d) == (other == c)
        for digit, (r, c) in zip(cells, places) for d, other in enumerate(row(r), 1))
  over: >-
    [[(r, c)] + [(r, d) for d in range(1, size + 1)] for r, c in places]
  check: held[0] in range(1, size + 1) and held[held[0]] == places[0][1]

row_indexer:
  takes: cells with places
  means: Digit d at row r, column c puts r at row d, column c
  rule: >-
    all(1 <= digit <= size and (digit == d) == (other == r)
        for digit, (r, c) in zip(cells, places) for d, other in enumerate(col(c), 1))
  over: >-
    [[(r, c)] + [(d, c) for d in range(1, size + 1)] for r, c in places]
  check: held[0] in range(1, size + 1) and held[held[0]] == places[0][0]
