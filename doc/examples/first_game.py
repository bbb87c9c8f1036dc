"""Plays a built-in sound through the C API, and waits for its end.

Usage: python3 first_game.py PATH/TO/libearshot.so
"""

import ctypes as c
import sys
import time

OK, SOUND_ENDED, END_FINISHED = 0, 0, 0


class Vec3(c.Structure):
    _fields_ = [("x", c.c_double), ("y", c.c_double), ("z", c.c_double)]


class Event(c.Structure):
    # Its size tells Earshot that the later fields are left out.
    _fields_ = [("size", c.c_size_t), ("kind", c.c_int32),
                ("reason", c.c_int32), ("sound", c.c_uint64),
                ("name", c.c_char_p)]


def main(library_path: str) -> int:
    earshot = c.CDLL(library_path)
    earshot.earshot_last_error.restype = c.c_char_p

    def check(status: int) -> int:
        if status < 0:
            raise RuntimeError(earshot.earshot_last_error().decode())
        return status

    sound = c.c_void_p()
    check(earshot.earshot_create(None, c.byref(sound)))
    try:
        check(earshot.earshot_play_sound_at(
            sound, b"pickup", c.byref(Vec3(3, 0, 1)), None, None))
        event = Event(size=c.sizeof(Event))
        while (check(earshot.earshot_poll_event(sound, c.byref(event))) != OK
               or event.kind != SOUND_ENDED):
            check(earshot.earshot_step(sound))
            time.sleep(0.016)
        print(event.name.decode(), "has ended")
        return 0 if event.reason == END_FINISHED else 1
    finally:
        earshot.earshot_destroy(sound)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
