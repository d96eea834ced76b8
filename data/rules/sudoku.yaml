# The built-in sudoku rules. `takes` names the shape of the rule's value, which gives the
# declaration its parameters: `cells` are the digits in the listed cells, and `places` their rows and
# columns. `needs` is a condition on the puzzle itself, and `else` the error for when it fails.
#
# Each part of an `and` or an `all` is compiled once for each shape of the names that it reads, so a
# part that names just its own few cells is quicker to model than one that indexes `cells`.

diagonals:
  takes: nothing
  means: Digits differ on both long diagonals
  rule: >-
    distinct(cell(i, i) for i in range(1, size + 1))
    and distinct(cell(i, size + 1 - i) for i in range(1, size + 1))

windoku:
  takes: nothing
  means: Digits differ in the 3x3 boxes at r2c2, r2c6, r6c2 and r6c6
  needs: size == 9
  else: needs a 9x9 grid
  rule: >-
    all(distinct(cell(top + r, left + c) for r in range(3) for c in range(3))
        for top in (2, 6) for left in (2, 6))

disjoint_groups:
  takes: nothing
  means: Digits at one place in their boxes differ
  rule: all(distinct(box(b)[place] for b in range(1, size + 1)) for place in range(size))

anti_knight:
  takes: nothing
  means: Cells a knight's move apart differ
  rule: all(a != b for a, b in pairs(1, 2) + pairs(1, -2) + pairs(2, 1) + pairs(2, -1))

anti_king:
  takes: nothing
  means: Cells a king's move apart differ
  rule: all(a != b for a, b in pairs(1, 1) + pairs(1, -1))

non_consecutive:
  takes: nothing
  means: Side-by-side cells never differ by 1
  rule: all(abs(a - b) != 1 for a, b in pairs(0, 1) + pairs(1, 0))

distinct:
  takes: cells
  means: The digits differ
  rule: distinct(cells)

even:
  takes: cells
  means: The digits are even
  rule: all(digit % 2 == 0 for digit in cells)

odd:
  takes: cells
  means: The digits are odd
  rule: all(digit % 2 == 1 for digit in cells)

palindrome:
  takes: cells
  means: The digits read the same from both ends
  rule: all(a == b for a, b in zip(cells[:len(cells) // 2], cells[::-1]))

thermo:
  takes: cells
  means: The digits rise
  rule: all(a < b for a, b in windows(cells, 2))

slow_thermo:
  takes: cells
  means: The digits never fall
  rule: all(a <= b for a, b in windows(cells, 2))

arrow:
  takes: cells
  means: The first digit is the sum of the rest
  needs: len(cells) >= 2
  else: needs at least two cells
  rule: cells[0] == sum(cells[1:])

renban:
  takes: cells
  means: The digits are consecutive, in any order
  rule: >-
    distinct(cells)
    and all(abs(a - b) < n for n in [len(cells)] for i, a in enumerate(cells) for b in cells[:i])

whisper:
  takes: cells
  means: Neighbours differ by at least half the size, rounded up
  rule: all(abs(a - b) >= (size + 1) // 2 for a, b in windows(cells, 2))

zipper:
  takes: cells
  means: Cells equally far from the middle have one sum, which is the middle cell's digit if there is one
  rule: >-
    all(a + b == sum(middle)
        for half in [len(cells) // 2]
        for middle in [[cells[half]] if len(cells) % 2 else [cells[0], cells[-1]]]
        for a, b in zip(cells[:half], cells[::-1]))

between:
  takes: cells
  means: The inner digits lie strictly between the two ends
  needs: len(cells) >= 2
  else: needs at least two cells
  rule: >-
    all(first < digit < last or first > digit > last
        for first, last in [(cells[0], cells[-1])] for digit in cells[1:-1])

region_sum:
  takes: cells by box
  means: Each stretch inside one box has the same sum
  rule: all(sum(a) == sum(b) for i, a in enumerate(stretches) for b in stretches[:i])

entropic:
  takes: cells
  means: Any three in a row, or a line of two, come from different thirds of the digits
  needs: size % 3 == 0
  else: needs a size that divides by 3
  rule: >-
    all((a - 1) // (size // 3) != (b - 1) // (size // 3)
        for i, a in enumerate(cells) for b in cells[i + 1 : i + 3])

modular:
  takes: cells
  means: Any three in a row, or a line of two, differ modulo 3
  rule: >-
    all(a % 3 != b % 3 for i, a in enumerate(cells) for b in cells[i + 1 : i + 3])

minimum:
  takes: cells with borders
  means: Each is less than its side-by-side cells outside the list
  rule: all(inside < outside for inside, outside in borders)

maximum:
  takes: cells with borders
  means: Each is more than its side-by-side cells outside the list
  rule: all(inside > outside for inside, outside in borders)

white_dot:
  takes: two cells
  means: The digits differ by 1
  rule: abs(a - b) == 1

black_dot:
  takes: two cells
  means: One digit is double the other
  rule: a == 2 * b or b == 2 * a

x_pair:
  takes: two cells
  means: The digits sum to 10
  rule: a + b == 10

v_pair:
  takes: two cells
  means: The digits sum to 5
  rule: a + b == 5

greater:
  takes: two cells
  means: The first digit is larger
  rule: a > b

all_white_dots:
  takes: pairs with no dot
  means: Side-by-side cells with no dot of either colour never differ by 1
  rule: all(abs(a - b) != 1 for a, b in unmarked)

all_black_dots:
  takes: pairs with no dot
  means: Of side-by-side cells with no dot of either colour, neither is double the other
  rule: all(a != 2 * b and b != 2 * a for a, b in unmarked)

all_xv:
  takes: pairs with no X or V
  means: Side-by-side cells with no X or V never sum to 5 or 10
  rule: all(a + b != 5 and a + b != 10 for a, b in unmarked)

cage:
  takes: cells and optional sum
  means: The digits differ and have this sum
  rule: distinct(cells) and (not has_total or sum(cells) == total)

little_killer:
  takes: cells and sum
  means: The digits, which may repeat, have this sum
  rule: sum(cells) == total

sandwich:
  takes: outside clue
  means: The digits between the lowest and the highest have this sum
  rule: >-
    all(sum(line[i + 1 : j]) == clue
        for j in range(size) for i in range(j) if line[i] in (1, size) and line[j] in (1, size))

x_sum:
  takes: outside clue
  means: The first X digits have this sum, X being the first of them
  rule: all(sum(line[:x]) == clue for x in range(1, size + 1) if line[0] == x)

skyscraper:
  takes: outside clue
  means: This many digits exceed all before them
  rule: sum(all(digit > before for before in line[:i]) for i, digit in enumerate(line)) == clue

quadruple:
  takes: cells and digits
  means: The cells hold these digits, repeats counted
  rule: all(sum(held == d for held in cells) >= sum(e == d for e in digits) for d in digits)

clone:
  takes: cells and copy
  means: The two lists are equal, cell for cell
  rule: cells == copy

column_indexer:
  takes: cells
  means: Digit d at row r, column c puts c at row r, column d
  rule: >-
    all((digit == d) == (other == c)
        for digit, (r, c) in zip(cells, places) for d, other in enumerate(row(r), 1))

row_indexer:
  takes: cells
  means: Digit d at row r, column c puts r at row d, column c
  rule: >-
    all((digit == d) == (other == r)
        for digit, (r, c) in zip(cells, places) for d, other in enumerate(col(c), 1))
