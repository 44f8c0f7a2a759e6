"""Whatever a window can say about a bad file, or a badly typed number, is translated whole."""

import gzip
import re
import zipfile
from functools import partial

import pytest

from game import World, load, parse, save
from game.common.errors import EXPECTED_ERRORS, cause_of
from game.common.language import tr
from game.formats import losses
from game.formats.images import export_gif, export_png
from game.formats.palette import Palette, parse_colour
from game.play import parse_input
from game.play.autosave.writer import AutosaveWriter
from game.play.storage.folders import Folders
from game.play.storage.templates import Templates
from game.play.storage.toml_store import TomlStore
from game.play.storage.tomlfile import parse_toml, read_toml
from tests.support.patterns import zipped
from tests.support.pseudo_language import PSEUDO
from tests.support.storage import SAMPLES, fill_disk, install_sample

# Quoted from the files below, or names of formats, or a library's own account of damage.
UNTRANSLATED = (
    r"(?:/|\b[A-Z]:)\S*[Rr]ules|qq\.rule|"
    r"\bqq\w*|xs5|xq4_|nan|LifeHistory|blinker.rle|xz|MiB|RLE|Life 1.06|\.(lif|rle|cells|life|mc|csv)\b"
    r"|--shift|--member"
    r"|\S*damaged-\d|\S+\.(board|toml)|Compressed file ended.*|File is not a zip file|Expected '='.*"
)
ROW = World([[1, 1, 1]])


def assert_translated(*messages, folder="\0"):
    assert messages
    for message in messages:
        shown = PSEUDO(message).replace(str(folder), "")
        assert not re.findall("[A-Za-z]{2,}", re.sub(UNTRANSLATED, "", shown)), shown


def refusal(call, *arguments):
    with pytest.raises(EXPECTED_ERRORS) as caught:
        call(*arguments)
    return cause_of(caught.value)


REFUSED = [
    *(b"\x89PNG", b"\0\1\2\3\4\5", b"\xfd7zXZ", gzip.compress(b"3o!")[:-5], b"PK\x03\x04qq"),
    *(zipped({"qq.xml": ""}), zipped({"qq.rle": "", "qqq.rle": ""})),
    zipped({"qq.rle": "3o!"}, zipfile.ZIP_BZIP2),
    *("qq qq qq qq qq qq", "# qq", "1 1\n99999 1", "1 1\n" + "1" * 200_000),
    *(f"x = 3, y = 1\n{runs}" for runs in ("", "3o?!", "3o2", "99999o!", "yX!", "C!", "o30000$30000bo!")),
    *(f"x = 3, y = 1, rule = {rule}\n3o!" for rule in ("B9/S", "qq", "B3/S23:T2,2", "B3/S23:T99999,9")),
    *(
        f"x = 3, y = 1, rule = B3/S23:{board}\n3o!"
        for board in ("K9*,9*", "C9+1,9", "S9,8", "K0,9", "K8*,8+1", "Q")
    ),
    *("x = 1, y = 1, rule = B3/S23\nC!", "xs5_33", "xq4_", "xq4_153\nqq", "...\n.?.\n.O."),
    *(f"#Life 1.05\n{line}\n.*" for line in ("#P qq", "#I qq")),
    *(f"#Life 1.06\n1 1\n{line}" for line in ("qq", "#P 1 1", "1 9999999999999999")),
    *(f"[M2]\n*$\n{line}" for line in ("qq", "1 256 0 0 0", "201 0 0 0 0", "4 2 0 0 0", "5 1 0 0 0")),
    *(f"#MCell 4\n{line}\n#L A" for line in ("qq", "#GAME qq", "#BOARD qq")),
]
DOUBTED = [
    *("x,y\n1,1", "row,column,qq\n1,1,1", "row,column", "1 1\n0 1\n-1 1\n1 0\n1 -1\nq q\n1 16\n99999 1"),
    *("x = 3, y = 1\n3o", "x = 3, y = 1\n3o!\nx = 1, y = 1", "#CXRLE Gen=qq\nx = 3, y = 1\n3o!"),
    *(
        f"#CXRLE Pos=9,9\nx = 1, y = 1, rule = {runs}!"
        for runs in ("B3/S23:T4,4\no", "W30\no", "LifeHistory\nAF")
    ),
    *("#C\n" * 10_001 + "x = 1, y = 1\no!", "O O\n O", "[M2]\n*$\n**$", "#MCell 4\n#DIV act=1"),
    *(
        "OXO\nOOX\nOOO",
        " 0\n0 0",
        "010\n011\n\n110\nqq",
        "9 9\n1 1\n1 2\n1 3",
        "[[[1,1],[1,2]],[[1,1],[2,1]]]",
    ),
]


@pytest.mark.parametrize("content", REFUSED, ids=range(len(REFUSED)))
def test_a_refused_pattern(content):
    assert_translated(refusal(parse, content))


@pytest.mark.parametrize("content", DOUBTED, ids=range(len(DOUBTED)))
def test_the_warnings_of_a_pattern(content):
    assert_translated(*parse(content, board=(15, 15)).warnings)


def test_files_that_cannot_be_read_or_written(tmp_path):
    rich = World([[1, 2]], "B2/S/C3", wrap=True)
    assert_translated(
        *(refusal(read, path) for read in (load, read_toml) for path in (tmp_path, tmp_path / "qq")),
        *(refusal(save, ROW, tmp_path / name) for name in ("qq", "qq/qq.rle")),
        *(refusal(export_png, ROW, tmp_path / "qq", Palette(), size) for size in (0, 99_999)),
        refusal(export_gif, ROW, tmp_path / "qq", Palette(), 10**6, 1),
        refusal(parse_colour, "qq"),
        *losses(rich, "qq.lif", has_notes=True),
        folder=tmp_path,
    )


def test_typed_numbers():
    whole = partial(parse_input.whole_number, what=tr("The density"), lowest=0, highest=100)
    assert_translated(
        *(refusal(whole, text) for text in ("qq", "101", "1.5")),
        *(refusal(parse_input.board_size, text) for text in ("qq", "3", "99999", "9000")),
    )


def test_the_fields_of_a_toml_file():
    fields = parse_toml("version = 2\nqqq = 5\nqql = [1]\nqqn = nan\nqqs = 'qq'\nqqt = {}", "qq")
    getters = fields.text, fields.integer, fields.number, fields.flag, fields.texts, fields.integers
    messages = [
        refusal(fields.text, "qqqq"),
        refusal(fields.text, "z"),
        refusal(fields.finish),
        *(refusal(get, "qqt") for get in (*getters, fields.tables)),
        *(refusal(get, "qql") for get in (fields.texts, fields.tables, fields.table)),
        *(refusal(fields.integer, "qqq", 0, *limits) for limits in ((6, 7), (1, 2))),
        refusal(fields.integers, "qql", None, 0, 9, 2),
        refusal(fields.number, "qqn"),
        refusal(fields.choice, "qqs", ["qqq"]),
        refusal(parse_toml, "qq qq", "qq"),
    ]
    assert_translated(refusal(fields.version, 1), *messages[:2], *messages[3:])
    assert_translated(messages[2], folder="version")


def test_the_notices_of_a_settings_file(tmp_path, monkeypatch):
    notices = []
    for content in (b"version = 9", b"\xff"):
        (tmp_path / "qq.toml").write_bytes(content)
        TomlStore(tmp_path / "qq.toml", 1, notices.append).read(print)
    fill_disk(monkeypatch)
    TomlStore(tmp_path / "qq.toml", 1, notices.append).write({})
    assert len(notices) == 3
    assert_translated(*notices, folder=tmp_path)


def test_saved_boards(tmp_path):
    install_sample("boards-v1.board", tmp_path / "boards" / "qq.board")
    sound = (SAMPLES / "boards-v2.board").read_bytes()
    newer = sound.replace(b"version = 2", b"version = 9")
    for number, content in enumerate((b"qq", newer, sound[:60], sound[:-1])):
        (tmp_path / "boards" / f"qq{number}.board").write_bytes(content)
    notices = []
    writer = AutosaveWriter(tmp_path, notices.append)
    writer.prepare_folders()
    labels = {board.path.stem: board for board in writer.recent}
    assert len(notices) == 3
    assert_translated(*notices, labels["qq"].label, refusal(writer.open, labels["qq3"]), folder=tmp_path)


def test_templates(tmp_path):
    templates = Templates(Folders.under(tmp_path))
    templates.save("qq", ROW.cells)
    (templates.folder / "qqq.rle").write_text("x = 0, y = 0\n!")
    assert_translated(
        *(refusal(templates.save, name, ROW.cells) for name in ("", "q\0", "qq")),
        refusal(templates.save, "qqqq", ROW.cells * 0),
        *templates.problems,
    )
