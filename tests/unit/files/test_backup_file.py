"""A backup is read however it was packed or saved on its way."""

import bz2
import gzip
import io
import tarfile

import pytest

from stoneage.backup.errors import BackupError
from stoneage.backup.file_format import read_lines
from tests.support.paths import ROOT

WHOLE = gzip.decompress((ROOT / "tests/fixtures/releases/0.1.0/backup.gz").read_bytes()).decode()
LINES = WHOLE.rstrip("\n").split("\n")
TEXT = "".join(f"{line}\n" for line in (*LINES[:4], LINES[-1]))
PACKED = gzip.compress(TEXT.encode())


def lines_in(content):
    return list(read_lines(io.BytesIO(content)))


def tarred(content):
    member, packed = tarfile.TarInfo("backup.gz"), io.BytesIO()
    member.size = len(content)
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


SAVED = {
    "gunzipped": TEXT.encode(),
    "gzipped twice": gzip.compress(PACKED),
    "with a byte order mark": TEXT.encode("utf-8-sig"),
    "by PowerShell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "with empty lines": f"\n{TEXT}\n \n".encode(),
    "without the last line end": TEXT.rstrip().encode(),
}
REFUSED = {
    "cut short": TEXT.encode()[:-9],
    "line 5 of the backup is damaged": TEXT.encode()[:-9] + b"\n",
    "packed with bzip2": bz2.compress(TEXT.encode()),
    "packed with tar": tarred(PACKED),
    "not a backup": b"\xff\xff\xff\xff",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_backup_reads_the_same(how):
    assert len(lines_in(PACKED)) == 5
    assert lines_in(SAVED[how]) == lines_in(PACKED)


@pytest.mark.parametrize("complaint", REFUSED)
def test_what_cannot_be_read_is_named(complaint):
    with pytest.raises(BackupError, match=complaint):
        lines_in(REFUSED[complaint])
