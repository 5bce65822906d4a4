"""The hashes that must agree with Cycles', since pictures and mattes show them."""

from typing import Any

WORD = 0xFFFFFFFF


def rotated(word: Any, bits: int) -> Any:
    return (word << bits | word >> (32 - bits)) & WORD


def hash_words(*keys: Any) -> Any:
    """Bob Jenkins' lookup3 with the seed 13, of one to three words or arrays of them."""
    start = 0xDEADBEEF + 4 * len(keys) + 13
    words = [(start + key) & WORD for key in (*keys, 0, 0)[:3]]
    for step, bits in enumerate((14, 11, 25, 16, 4, 14, 24)):
        target, source = (step + 2) % 3, words[(step + 1) % 3]
        words[target] = ((words[target] ^ source) - rotated(source, bits)) & WORD
    return words[2]


def random_id_of(name: str) -> int:
    total = 0
    for signed_byte in memoryview(name.encode()).cast("b"):
        total = (total * 37 + signed_byte) & WORD
    return hash_words(total, 0)


def murmur3(text: str) -> int:
    """Austin Appleby's MurmurHash3, of 32 bits with the seed 0."""
    data = text.encode()
    state = 0
    for start in range(0, len(data), 4):
        block = data[start : start + 4]
        state ^= rotated(int.from_bytes(block, "little") * 0xCC9E2D51 & WORD, 15) * 0x1B873593
        state &= WORD
        if len(block) == 4:
            state = (rotated(state, 13) * 5 + 0xE6546B64) & WORD
    state ^= len(data)
    state = (state ^ state >> 16) * 0x85EBCA6B & WORD
    state = (state ^ state >> 13) * 0xC2B2AE35 & WORD
    return state ^ state >> 16


def matte_id(name: str) -> int:
    """Cryptomatte stores a hash as a float, so the exponent must be an ordinary one."""
    word = murmur3(name)
    return word ^ 1 << 23 if word >> 23 & 255 in (0, 255) else word
