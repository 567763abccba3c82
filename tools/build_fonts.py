"""Cut the fonts in assets/fonts from Debian's fonts-inter, fonts-dejavu-core and fonts-lxgw-wenkai."""

import shutil
from pathlib import Path

from fontTools import subset

FONTS = Path(__file__).parent.parent / "assets" / "fonts"
SYSTEM = Path("/usr/share/fonts")
# Latin, Greek, Cyrillic, punctuation, subscripts, arrows and a few marks.
TEXT = "20-7e,a0-24f,370-3ff,400-45f,1e00-1eff,2010-203a,2070-209c,2190-21d4,2212,2260-2265,2605,2713,2717,fffd"
# Inter has a ¬ too, but at small sizes it reads as a minus.
LOGIC = "ac,2227,2228,22a4,22a5"
XIANGQI = ",".join(f"{ord(char):x}" for char in "帥仕相俥傌炮兵將士象車馬砲卒楚河漢界")


def cut(source: str, target: str, unicodes: str, family: str) -> None:
    options = subset.Options(layout_features=["kern"], notdef_outline=True)
    font = subset.load_font(str(SYSTEM / source), options)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(unicodes))
    cutter.subset(font)
    # The licences reserve the original names for unchanged fonts.
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = family
    subset.save_font(font, str(FONTS / target), options)


if __name__ == "__main__":
    cut("opentype/inter/Inter-Medium.otf", "text.otf", TEXT, "HardModeText")
    cut("opentype/inter/Inter-ExtraBold.otf", "bold.otf", TEXT, "HardModeBold")
    cut("truetype/dejavu/DejaVuSans-Bold.ttf", "logic.ttf", LOGIC, "HardModeLogic")
    cut("truetype/lxgw-wenkai/LXGWWenKai-Bold.ttf", "xiangqi.ttf", XIANGQI, "HardModeXiangqi")
    for package in ("inter", "dejavu-core", "lxgw-wenkai"):
        shutil.copy(f"/usr/share/doc/fonts-{package}/copyright", FONTS / f"LICENSE-{package}.txt")
