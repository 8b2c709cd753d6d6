"""Keeping users' text from controlling a terminal."""

import regex

_CONTROL = regex.compile(r"(?![\n\t]|\r\n)[\p{Cc}\p{Bidi_Control}]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)
