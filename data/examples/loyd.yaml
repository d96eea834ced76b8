# The prize puzzle that Sam Loyd made famous: only 14 and 15 are swapped, and no plan exists.
kind: sliding
name: loyd
board:
  - [1, 2, 3, 4]
  - [5, 6, 7, 8]
  - [9, 10, 11, 12]
  - [13, 15, 14, 0]
