pub fn sketch(_: &keydoor::Maze) -> String {
    String::new()
}
