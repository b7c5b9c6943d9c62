// Mirrors drawing/palette.py at full colour depth. The browser tests hold the two to each other.
// A shade is null for the terminal's default, the number of one of its 256 colours, or [red, green, blue].

const READABLE = 4.5;
const VISIBLE = 3;
const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
const TAKE_WHITE_TEXT = [0, 1, 4, 5, 8];
const CUBE = [0, 95, 135, 175, 215, 255];

const isTerminalsOwn = (shade) => shade === null || (typeof shade === "number" && shade < 16);

function rgbOf(shade) {
  if (typeof shade !== "number") return shade;
  if (shade < 16) return data.typicalColors[shade];
  if (shade < 232) return [36, 6, 1].map((step) => CUBE[Math.floor((shade - 16) / step) % 6]);
  return Array(3).fill(8 + 10 * (shade - 232));
}

function contrast(...shades) {
  const [one, other] = shades.map((shade) => {
    const [red, green, blue] = rgbOf(shade).map((c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  });
  return (Math.max(one, other) + 0.05) / (Math.min(one, other) + 0.05);
}

// Python rounds a half to the even side.
const rounded = (number) => (number % 1 === 0.5 ? 2 * Math.round(number / 2) : Math.round(number));

class Palette {
  // Tables of shades, the uppermost first.
  constructor(...layers) {
    this.layers = [...layers, data.tables.literals];
  }

  // A colour is null, a name, a literal, or a recipe: the name of one of the methods below, and its arguments.
  resolve(color) {
    if (Array.isArray(color)) return this[color[0]](...color.slice(1));
    return color && (this.layers.find((layer) => Object.hasOwn(layer, color))?.[color] ?? null);
  }

  visible(color) {
    const [shade, ground] = [this.resolve(color), this.resolve("background")];
    if (isTerminalsOwn(shade) || isTerminalsOwn(ground) || contrast(shade, ground) >= VISIBLE) return shade;
    const least = contrast(shade, ground) >= 2 ? VISIBLE : READABLE;
    const end = contrast(BLACK, ground) > contrast(WHITE, ground) ? 0 : 255;
    for (let step = 1; ; step++) {
      const moved = rgbOf(shade).map((channel) => rounded(channel + ((end - channel) * step) / 20));
      if (step === 20 || contrast(moved, ground) >= least) return moved;
    }
  }

  mix(start, end, share) {
    const [one, other] = [this.resolve(start), this.resolve(end)];
    if (one === null || other === null || (isTerminalsOwn(one) && isTerminalsOwn(other))) {
      return share < 0.5 ? one : other;
    }
    return rgbOf(one).map((channel, index) => rounded(channel + (rgbOf(other)[index] - channel) * share));
  }

  fill(color) {
    return this.resolve(color) ?? this.resolve("surface") ?? 8;
  }

  ink(fill) {
    const ground = this.resolve(fill);
    if (ground === null) return null;
    if (isTerminalsOwn(ground)) return TAKE_WHITE_TEXT.includes(ground) ? 15 : 0;
    const readable = ["text", "background"]
      .map((name) => this.resolve(name))
      .find((shade) => !isTerminalsOwn(shade) && contrast(shade, ground) >= READABLE);
    return readable ?? (contrast(BLACK, ground) >= contrast(WHITE, ground) ? BLACK : WHITE);
  }

  legible(color, fill, least) {
    const [shade, ground] = [this.resolve(color), this.resolve(fill)];
    return ground === null || (shade !== null && contrast(shade, ground) >= least) ? shade : this.ink(fill);
  }
}
