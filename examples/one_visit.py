"""A solution to BOJ 1194 with one common mistake, for `docs/stress.md` to find."""

from collections import deque


def main() -> int:
    height, width = map(int, input().split())
    maze = [input() for _ in range(height)]
    start = next((r, row.index("0")) for r, row in enumerate(maze) if "0" in row)
    queue = deque([(*start, 0, 0)])
    seen: set[tuple[int, ...]] = {start}
    while queue:
        row, column, keys, moves = queue.popleft()
        if maze[row][column] == "1":
            return moves
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if not (0 <= r < height and 0 <= c < width) or maze[r][c] == "#":
                continue
            cell = maze[r][c]
            bit = 1 << "abcdef".index(cell.lower()) if cell.isalpha() else 0
            state = (r, c)
            if state not in seen and not (cell.isupper() and keys & bit == 0):
                seen.add(state)
                queue.append((r, c, keys | bit, moves + 1))
    return -1


print(main())
