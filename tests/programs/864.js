// Right for LeetCode 864. It uses that judge's Queue, and prints while it works.
// biome-ignore lint/correctness/noUnusedVariables: the judge calls it
const shortestPathAllKeys = (grid) => {
  const cells = `${grid.join("#")}#`;
  const stride = grid[0].length + 1;
  const wanted = 2 ** cells.replace(/[^a-f]/g, "").length - 1;
  const queue = new Queue([[cells.indexOf("@"), 0, 0]]);
  const seen = new Set();
  console.log(wanted);
  while (!queue.isEmpty()) {
    const [cell, keys, moves] = queue.dequeue();
    if (keys === wanted) return moves;
    for (const next of [cell - 1, cell + 1, cell - stride, cell + stride]) {
      const symbol = cells[next] ?? "#";
      const door = "ABCDEF".indexOf(symbol);
      const key = "abcdef".indexOf(symbol);
      const held = key < 0 ? keys : keys | (1 << key);
      if (symbol === "#" || (door >= 0 && !((keys >> door) & 1)) || seen.has(next * 64 + held)) continue;
      seen.add(next * 64 + held);
      queue.enqueue([next, held, moves + 1]);
    }
  }
  return -1;
};
