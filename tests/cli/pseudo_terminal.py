"""Runs a program on a pseudo-terminal, and keeps the screen that it draws."""

import codecs
import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time

TOKEN = re.compile(r"\x1b\[([?\d;]*)([A-Za-z])|([^\x1b])")


class PseudoTerminal:
    def __init__(self, command, columns=80, rows=24, env=None, stdin=None):
        self.master, self.slave = os.openpty()
        self.resize(columns, rows)
        self.first_modes = self.modes()
        self.output = ""
        self._decoder = codecs.getincrementaldecoder("utf-8")()
        self.process = subprocess.Popen(
            command,
            stdin=self.slave if stdin is None else stdin,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": "", "COLORTERM": ""} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def resize(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def modes(self):
        return termios.tcgetattr(self.slave)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def read(self, seconds):
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        self.output += self._decoder.decode(os.read(self.master, 1 << 20))
        return True

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            assert time.monotonic() < deadline, self.screen() or self.output
            self.read(0.02)
        return result

    def shows(self, pattern):
        return self.until(lambda: re.search(pattern, self.screen()))

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def is_on_other_screen(self):
        return self.output.rfind("\x1b[?1049h") > self.output.rfind("\x1b[?1049l")

    def is_restored(self):
        return (
            not self.is_on_other_screen()
            and self.output.rfind("\x1b[?25h") > self.output.rfind("\x1b[?25l")
            and self.modes() == self.first_modes
        )

    def screen(self):
        """The other screen after its last whole update. The player writes only whole rows."""
        if not self.is_on_other_screen():
            return ""
        drawn = self.output.rpartition("\x1b[?1049h")[2].rpartition("\x1b[?2026l")[0]
        rows, row = {}, 0
        for numbers, final, character in TOKEN.findall(drawn):
            if final == "H":
                row = int(numbers.split(";")[0])
                rows[row] = ""
            elif character:
                rows[row] += character
        return "\n".join(rows[row] for row in sorted(rows))
