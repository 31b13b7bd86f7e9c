// Stretches of the text, each with `from` and `to`.

export const overlap = (a, b) => a.from < b.to && b.from < a.to;
export const holds = ({ from, to }, position) => from <= position && position <= to;

// What is typed at either end stays outside.
export const mover = (changes) => (range) => {
  const from = changes.mapPos(range.from, 1);
  return { ...range, from, to: Math.max(from, changes.mapPos(range.to, -1)) };
};

export function removedBy(changes) {
  let count = 0;
  changes.iterChangedRanges((from, to) => (count += to - from));
  return count;
}

export function narrowestAt(ranges, position) {
  const around = ranges.filter((range) => holds(range, position));
  return around.sort((a, b) => a.to - a.from - (b.to - b.from))[0];
}
