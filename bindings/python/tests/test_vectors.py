"""Every call on every algorithm, against the known answers."""

import base64

import aes_round_mac
import pytest
from aes_round_mac import Keyring, VerificationError


def flip_bit(data):
    return data[:-1] + bytes([data[-1] ^ 1])


def decode(case, *names):
    return [bytes.fromhex(case[name]) for name in names]


@pytest.fixture
def key(case, vectors):
    return aes_round_mac.derive(case["algorithm"], bytes.fromhex(vectors["secret"]), vectors["context"].encode())


@pytest.fixture
def message(vectors):
    return bytes.fromhex(vectors["message"])


@pytest.fixture
def fields(vectors):
    return [bytes.fromhex(field) for field in vectors["fields"]]


def test_the_vectors_cover_every_algorithm(vectors):
    assert aes_round_mac.ALGORITHMS == tuple(case["algorithm"] for case in vectors["cases"])


def test_messages(case, key, message):
    raw_key, nonce, tag = decode(case, "key", "nonce", "tag")
    assert (key.name, key.nonce_size, key.digest_size) == (case["algorithm"], len(nonce), len(tag))
    assert key.mac(message, nonce) == tag
    assert aes_round_mac.new(f" {key.name.upper()} ", raw_key).mac(message, nonce=nonce) == tag
    assert key.verify(message, tag, nonce) is None
    for invalid_tag in [flip_bit(tag), tag[:-1], tag + b"\0", b""]:
        with pytest.raises(VerificationError):
            key.verify(message, invalid_tag, nonce)
    with pytest.raises(VerificationError, match="the nonce has"):
        key.verify(message, tag, nonce + b"\0")
    with pytest.raises(ValueError, match="the nonce has"):
        key.mac(message, nonce + b"\0")


def test_fields(case, key, fields):
    nonce, tag = decode(case, "nonce", "fields_tag")
    assert key.mac_fields(fields, nonce) == tag
    key.verify_fields(tuple(fields), tag, nonce)
    with pytest.raises(VerificationError):
        key.verify_fields([b"".join(fields)], tag, nonce)
    stream = key.start(nonce)
    for field in fields:
        stream.update_field(field)
    assert stream.digest() == tag


def test_streams(case, key, message):
    nonce, tag = decode(case, "nonce", "tag")
    digested, accepted, rejected = streams = [key.start(nonce) for _ in range(3)]
    for stream in streams:
        stream.update(message[:77])
        stream.update(message[77:])
    assert (digested.name, digested.digest_size) == (key.name, len(tag))
    assert (digested.digest(), digested.hexdigest(), digested.digest()) == (tag, tag.hex(), tag)
    digested.verify(tag)
    accepted.verify(tag)
    for stream in [digested, rejected]:
        with pytest.raises(VerificationError):
            stream.verify(flip_bit(tag))


def test_only_a_stream_without_a_nonce_is_copied_or_continued(case, key, message):
    nonce, tag = decode(case, "nonce", "tag")
    stream = key.start(nonce)
    stream.update(message[:200])
    if nonce:
        with pytest.raises(ValueError, match="repeat the nonce"):
            stream.copy()
        stream.digest()
        with pytest.raises(ValueError, match="ends at its first digest"):
            stream.update(b"more")
    else:
        copy = stream.copy()
        copy.update(message[200:])
        assert (copy.digest(), stream.digest()) == (tag, key.mac(message[:200]))
        stream.update(message[200:])
        assert stream.digest() == tag


def test_batches(key, message):
    messages = [message[: 17 * index] for index in range(19)]
    nonces = [bytes([index]) * key.nonce_size for index in range(19)]
    tags = key.mac_batch(messages, nonces)
    assert tags == list(map(key.mac, messages, nonces, strict=True))
    key.verify_batch(messages, tags, nonces)

    # Joined end to end, tags 2 and 3 would be unchanged.
    tags[2], tags[3] = tags[2][:-1], tags[2][-1:] + tags[3]
    tags[9] = flip_bit(tags[9])
    nonces[11] += b"\0"
    with pytest.raises(VerificationError, match="4 of 19") as raised:
        key.verify_batch(messages, tags, nonces)
    assert raised.value.valid == [index not in {2, 3, 9, 11} for index in range(19)]


def test_signatures(case, vectors, fields):
    key_id, signature = case["id"], case["signature"]
    keys = [(key_id, case["algorithm"], bytes.fromhex(vectors["secret"]))]
    keyring = Keyring(vectors["context"].encode(), key_id, keys)
    assert keyring.verify(fields, signature) == key_id
    assert keyring.verify(fields, base64.urlsafe_b64decode(signature + "==")) == key_id
    assert keyring.verify(fields, keyring.sign(fields)) == keyring.primary_id == key_id
    assert (keyring.sign(fields) == signature) == (case["nonce"] == "")
    with pytest.raises(VerificationError):
        keyring.verify(fields[1:], signature)
