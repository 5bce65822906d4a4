"""Reads the EXR files that Tandem writes, on machines where Python has no OpenImageIO."""

import struct
import zlib

import numpy

ROWS_IN_A_BLOCK = {0: 1, 2: 1, 3: 16}  # By compression: none, ZIPS and ZIP.


def read_attributes(data):
    """Returns the header's attributes as bytes, and where the header ends."""
    attributes = {}
    at = 8
    while data[at] != 0:
        name, kind, _ = data[at:].split(b"\0", 2)
        at += len(name) + len(kind) + 2
        (size,) = struct.unpack_from("<i", data, at)
        attributes[name.decode()] = data[at + 4 : at + 4 + size]
        at += 4 + size
    return attributes, at + 1


def unzip(block):
    """ZIP blocks hold differences of bytes, the even ones before the odd ones."""
    steps = numpy.frombuffer(zlib.decompress(block), numpy.uint8).astype(numpy.int64)
    steps[1:] -= 128
    return numpy.cumsum(steps).astype(numpy.uint8).reshape(2, -1).T.tobytes()


def read_exr(path):
    """Returns [row, column, RGBA]."""
    data = path.read_bytes()
    attributes, at = read_attributes(data)
    _, _, right, bottom = struct.unpack("<4i", attributes["dataWindow"])
    width, height = right + 1, bottom + 1
    rows = ROWS_IN_A_BLOCK[attributes["compression"][0]]
    pixels = b""
    for offset in struct.unpack_from(f"<{-(-height // rows)}Q", data, at):
        top, size = struct.unpack_from("<2i", data, offset)
        block = data[offset + 8 : offset + 8 + size]
        is_packed = size < min(rows, height - top) * width * 16
        pixels += unzip(block) if is_packed else block
    # A row holds its channels one after another, in the order of the alphabet.
    return numpy.frombuffer(pixels, "<f4").reshape(height, 4, width).transpose(0, 2, 1)[..., ::-1]
