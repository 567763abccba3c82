"""Small Tiled maps as text, for tests that must not go through our own writer."""

H, V, D = 0x80000000, 0x40000000, 0x20000000
SQUARE, DOT, ARROW, UP_ARROW, PLANT = range(1, 6)

TILES = """
<tile id="0" type="square"><properties><property name="label" value="red"/></properties></tile>
<tile id="1" type="dot"><properties><property name="label" value="red"/></properties></tile>
<tile id="2" type="arrow"/>
<tile id="3" type="arrow"><properties><property name="facing" value="up"/></properties></tile>
"""
TILESET = f'<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="5">{TILES}</tileset>'


def tmx(*layers, size=(3, 1), tileset=TILESET, properties='<property name="mode" value="squares"/>', more=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map width="{size[0]}" height="{size[1]}" tilewidth="16" '
        f'tileheight="16" {more}><properties>{properties}</properties>{tileset}{"".join(layers)}</map>'
    )


def layer(*gids, name="squares", height=1, more=""):
    data = f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    return f'<layer name="{name}" width="{len(gids) // height}" height="{height}" {more}>{data}</layer>'


def objects(*elements, name="things", more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(elements)}</objectgroup>'


#: Won by two clicks on `red`.
TWO_CLICKS = layer(SQUARE, 0, DOT)


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
