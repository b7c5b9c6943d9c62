// Finds a Nerd Font on the reader's machine. A page cannot list fonts, so it asks for the usual ones by name.

const NERD_FAMILIES = `Symbols, JetBrainsMono, JetBrainsMonoNL, FiraCode, FiraMono, Hack, MesloLGS, MesloLGM, MesloLGL,
  MesloLGSDZ, MesloLGMDZ, CaskaydiaCove, CaskaydiaMono, Cascadia Code, Cascadia Mono, SauceCodePro, Iosevka, IosevkaTerm,
  ZedMono, UbuntuMono, UbuntuSansMono, RobotoMono, DejaVuSansM, DejaVuSansMono, DroidSansM, Inconsolata, InconsolataGo,
  BlexMono, GeistMono, CommitMono, VictorMono, Mononoki, 0xProto, Hasklug, Hurmit, FantasqueSansM, SpaceMono, Lilex,
  MonaspiceNe, MonaspiceAr, MonaspiceKr, MonaspiceRn, MonaspiceXe, Maple Mono, MartianMono, IntoneMono, AdwaitaMono,
  NotoSansM, LiterationMono, Cousine, Terminess, Agave, AnonymicePro, BitstromWera, CodeNewRoman, ComicShannsMono,
  DepartureMono, EnvyCodeR, GoMono, ProggyClean, RecMonoLinear, ShureTechMono, SFMono`.split(/,\s*/);
const NERD_ENDINGS = ["Nerd Font Mono", "Nerd Font", "NFM", "NF"];
// Icons from two parts of the set. A font that has only the powerline arrows has neither.
const NERD_PROBE = "\uf07b\uf417";

// The family's name, once it is found.
let nerdFont = null;

async function findNerdFont() {
  const canvas = document.createElement("canvas").getContext("2d");
  const sizeIn = (families) => {
    canvas.font = `100px ${families}`;
    const size = canvas.measureText(NERD_PROBE);
    return [size.width, size.actualBoundingBoxAscent, size.actualBoundingBoxRight].join();
  };
  const without = sizeIn("monospace");
  const names = NERD_ENDINGS.flatMap((ending) => NERD_FAMILIES.map((family) => `${family} ${ending}`));
  for (const name of names) {
    // Asking for a font that is not there takes a moment, and the controls must not wait for them all.
    await new Promise((resume) => setTimeout(resume));
    if (sizeIn(`"${name}", monospace`) !== without) return name;
  }
  return null;
}
