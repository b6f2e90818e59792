/** Makes one message of each run of neighbours that have the same role, for the given `roles`. */
export function joinNeighbours<Turn extends { role?: unknown; content?: unknown }>(
  turns: readonly Turn[],
  roles: readonly unknown[],
  separator: string,
): Turn[] {
  const joined: Turn[] = [];
  for (const turn of turns) {
    const last = joined.at(-1);
    if (last && last.role === turn.role && roles.includes(turn.role))
      joined[joined.length - 1] = { ...last, content: `${last.content}${separator}${turn.content}` };
    else joined.push(turn);
  }
  return joined;
}
