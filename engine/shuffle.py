"""The shuffle. Players keep seeds, so its result must never change."""

from hashlib import sha256

from engine.cards import CODES, DECK


def shuffled_deck(seed: str) -> bytes:
    """The cards in dealing order: sorted by the SHA-256 digest of `<seed>:<code>`."""
    return bytes(sorted(DECK, key=lambda card: sha256(f"{seed}:{CODES[card]}".encode()).digest()))


def seed_hash(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()
