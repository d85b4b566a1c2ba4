//! The yardstick: a plain program that reads a file and visits each cell once, through every door.

/// For a grid, a BOJ 1194 maze or the cases of a BOJ 9328 file.
pub fn cells_visited(file: &str) -> usize {
    let mut lines = file.lines();
    let mut visited = 0;
    if !file.contains(' ') {
        return flood(&lines.collect::<Vec<_>>());
    }
    while let Some(line) = lines.next() {
        if let Some((height, _)) = line.split_once(' ') {
            visited += flood(&lines.by_ref().take(height.parse().unwrap()).collect::<Vec<_>>());
        }
    }
    visited
}

/// Breadth-first, from the starts or, if there is none, from the border.
fn flood(rows: &[&str]) -> usize {
    let height = rows.len();
    let width = rows[0].len();
    let stride = width + 2;
    let mut is_open = vec![false; (height + 2) * stride];
    let mut starts = Vec::new();
    for (row, symbols) in rows.iter().enumerate() {
        let first = (row + 1) * stride + 1;
        for (is_open, symbol) in is_open[first..].iter_mut().zip(symbols.bytes()) {
            *is_open = symbol != b'#' && symbol != b'*';
        }
        starts.extend(memchr::memchr2_iter(b'0', b'@', symbols.as_bytes()).map(|column| first + column));
    }
    if starts.is_empty() {
        starts.extend((1..=width).flat_map(|column| [stride + column, height * stride + column]));
        starts.extend((1..=height).flat_map(|row| [row * stride + 1, row * stride + width]));
    }
    let mut queue = starts;
    let mut visited = 0;
    queue.retain(|&cell| std::mem::take(&mut is_open[cell]));
    while visited < queue.len() {
        let cell = queue[visited];
        visited += 1;
        for next in [cell - stride, cell + stride, cell - 1, cell + 1] {
            if std::mem::take(&mut is_open[next]) {
                queue.push(next);
            }
        }
    }
    visited
}
