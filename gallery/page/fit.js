// Mirrors drawing/fit.py and drawing/flow.py. The browser tests hold the two to each other.

const shortest = (piece) => piece.forms.reduce((least, form) => (form.width < least.width ? form : least));
const byPriority = (pieces) => pieces.toSorted((one, other) => other.priority - one.priority);
const inKeepingOrder = (pieces) => [
  ...pieces.filter((piece) => piece.isUrgent),
  ...byPriority(pieces.filter((piece) => !piece.isUrgent)),
];

// The cells that a row takes, kept up as pieces join it.
class Tally {
  // The first piece of each group, which alone has no joiner before it.
  firsts = new Map();
  sides = new Set();
  cells = 0;

  constructor(look) {
    this.look = look;
  }

  overhead(piece) {
    const first = this.firsts.get(piece.group);
    if (first) return cellsOf(this.look.joinerBefore(piece.place < first.place ? first : piece));
    const [perGroup, perSide] = this.look.costs(piece.right);
    return this.sides.has(piece.right) ? perGroup : perGroup + perSide + this.look.gap() * this.sides.size;
  }

  take(piece, form, width) {
    const cells = this.cells + this.overhead(piece) + form.width;
    if (cells > width) return false;
    this.cells = cells;
    if (piece.place <= (this.firsts.get(piece.group) ?? piece).place) this.firsts.set(piece.group, piece);
    this.sides.add(piece.right);
    return true;
  }
}

// The pieces that go on each row of the screen.
function arranged(rows, look, width, mostRows) {
  const lines = rows
    .flatMap(unstacked)
    .filter(({ pieces }) => pieces.length)
    .flatMap(({ pieces, wrap }) => (wrap ? flow(pieces, shortest, look, width) : [pieces]));
  if (lines.length <= mostRows) return lines;
  return mostRows === 1 ? [lines.flat()] : share(lines.flat(), look, width, mostRows);
}

// The row without the pieces that have a row of their own, and then a row for each of those.
function unstacked({ pieces, wrap }) {
  const below = pieces.filter((piece) => piece.hasOwnRow).map((piece) => ({ pieces: [piece], wrap: false }));
  return [{ pieces: pieces.filter((piece) => !piece.hasOwnRow), wrap }, ...below];
}

function flow(pieces, formOf, look, width) {
  const lines = [[]];
  let tally = new Tally(look);
  for (const piece of pieces) {
    if (!tally.take(piece, formOf(piece), width)) {
      lines.push([]);
      tally = new Tally(look);
      if (!tally.take(piece, formOf(piece), width)) tally.cells = width + 1;
    }
    lines.at(-1).push(piece);
  }
  return lines.filter((line) => line.length);
}

function share(pieces, look, width, rows) {
  let kept = new Map();
  const flowOf = (forms) => flow(pieces.filter(forms.has, forms), forms.get.bind(forms), look, width);
  const keep = (piece, form) => {
    const trial = new Map(kept).set(piece, form);
    const fits = !(kept.size && form.width > width) && flowOf(trial).length <= rows;
    if (fits) kept = trial;
    return fits;
  };
  for (const piece of inKeepingOrder(pieces).slice(0, 200)) keep(piece, shortest(piece));
  for (const piece of byPriority(pieces.filter((piece) => kept.has(piece)))) {
    piece.forms.slice(0, 8).some((form) => keep(piece, form));
  }
  return flowOf(kept);
}

// One row's spans.
function fitted(pieces, look, width) {
  const [ranked, tally] = [inKeepingOrder(pieces), new Tally(look)];
  const frame = tally.overhead(ranked[0]);
  if (frame + shortest(ranked[0]).width > width) return drawCut(ranked[0], look, width, frame);
  const kept = new Set(ranked.filter((piece) => tally.take(piece, shortest(piece), width)));
  const shown = new Map();
  let spare = width - tally.cells;
  for (const piece of byPriority(pieces.filter((piece) => kept.has(piece)))) {
    const least = shortest(piece).width;
    const form = piece.forms.find((form) => form.width - least <= spare);
    shown.set(piece, form);
    spare -= form.width - least;
  }
  const [left, right] = [false, true].map((side) => {
    const groups = new Map();
    for (const piece of pieces.filter((piece) => piece.right === side && shown.has(piece))) {
      groups.set(piece.group, [...(groups.get(piece.group) ?? []), [piece, shown.get(piece).spans]]);
    }
    return look.draw([...groups.values()], side);
  });
  return aligned(left, right, look, width, pieces.at(-1).filler);
}

function drawCut(piece, look, width, frame) {
  const framed = width - frame > cellsOf(look.joints.ellipsis);
  const spans = cut(shortest(piece), framed ? width - frame : width, look.joints.ellipsis);
  const drawn = framed ? look.draw([[[piece, spans]]], piece.right) : look.drawBare(piece, spans);
  return piece.right ? aligned([], drawn, look, width, []) : drawn;
}

// As `Ruler.cut`: the ellipsis takes the style of its neighbour.
function cut(form, cells, ellipsis) {
  if (form.width <= cells) return form.spans;
  const mark = cellsOf(ellipsis) > cells ? [] : ellipsis;
  let room = cells - cellsOf(mark);
  const kept = form.spans
    .map((whole) => ({ ...whole, runs: whole.runs.flatMap(characters).filter((run) => (room -= run.cells) >= 0) }))
    .filter(({ runs }) => runs.length);
  return [...kept, { ...(kept.at(-1) ?? form.spans[0]), runs: mark }];
}

function aligned(left, right, look, width, filler) {
  if (!right.length) return left;
  return [...left, look.drawGap(width - cellsOf(runsOf([...left, ...right])), filler), ...right];
}
