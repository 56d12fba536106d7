"""A log that cannot be written neither raises nor blocks, and resumes with whole lines."""

import errno
import json
import os

from stoneage.observability import logs, metrics, output
from stoneage.observability.output import Output


def dropped():
    return metrics.DROPPED_LOG_LINES.collect()[0].samples[0].value


def test_a_line_that_a_full_disk_cut_is_finished_once_there_is_room(tmp_path, monkeypatch):
    path, write, room = tmp_path / "log", os.write, 6

    def write_what_fits(descriptor, data):
        nonlocal room
        if not room:
            raise OSError(errno.ENOSPC, "full")
        written = write(descriptor, data[:room])
        room -= written
        return written

    with path.open("wb") as file, monkeypatch.context() as patch:
        patch.setattr(os, "write", write_what_fits)
        log = Output(file.fileno())
        for line in (b"one\n", b"two\n", b"three\n"):
            log.write(line)
        assert path.read_bytes() == b"one\ntw"
        room = 100
        assert log.catch_up()
    assert path.read_bytes() == b"one\ntwo\nthree\n"


def test_a_pipe_that_nobody_reads_holds_up_nothing_and_costs_bounded_memory():
    reading, writing = os.pipe()
    log, line, before = Output(writing), b"x" * 9_999 + b"\n", dropped()
    count = 2 * output.MAX_HELD_BYTES // len(line)
    for _ in range(count):
        log.write(line)
    kept, read = count - int(dropped() - before), b""
    assert count / 2 <= kept < count
    while len(read) < kept * len(line):
        read += os.read(reading, 2**16)
        log.catch_up()
    assert read == line * kept

    os.close(reading)
    assert log.write(line) == len(line)
    os.close(writing)


def test_text_that_is_not_unicode_is_still_logged():
    assert json.loads(logs._as_json(None, "error", {"path": "\udcff"})) == {"path": "\udcff"}
