/* Reads a sudoku as 81 digits and prints it solved, or exits with 1.
   With TRUSTING defined, it never checks the givens against each other. */
#include <stdio.h>

static char grid[82];

static int fits(int cell, char digit) {
    for (int other = 0; other < 81; other++) {
        int shares_a_box = other / 27 == cell / 27 && other % 9 / 3 == cell % 9 / 3;
        int is_peer = other / 9 == cell / 9 || other % 9 == cell % 9 || shares_a_box;
        if (other != cell && is_peer && grid[other] == digit) return 0;
    }
    return 1;
}

static int solve(int cell) {
    if (cell == 81) return 1;
    if (grid[cell] != '0') return solve(cell + 1);
    for (char digit = '1'; digit <= '9'; digit++) {
        grid[cell] = digit;
        if (fits(cell, digit) && solve(cell + 1)) return 1;
    }
    grid[cell] = '0';
    return 0;
}

int main(void) {
    if (scanf("%81[0-9]", grid) != 1 || !grid[80]) return 2;
#ifndef TRUSTING
    for (int cell = 0; cell < 81; cell++)
        if (grid[cell] != '0' && !fits(cell, grid[cell])) return 1;
#endif
    if (!solve(0)) return 1;
    puts(grid);
}
