"""What is particular to Python: buffers, threads, exceptions and pickling."""

import array
import copy
import ctypes
import hmac
import mmap
import pickle
import resource
import sys
import threading

import aes_round_mac
import pytest
from aes_round_mac import Keyring, VerificationError

SECRET = bytes(range(32))
KEY = aes_round_mac.new("smac256", SECRET)
KEYRING = Keyring(b"tokens", 1, [(1, "smac256", SECRET)])
DATA = bytes(range(64))


def test_hmac_agrees_with_the_standard_library():
    assert aes_round_mac.new("hmac-sha256", b"short").mac(DATA) == hmac.digest(b"short", DATA, "sha256")


@pytest.mark.parametrize(
    "buffer",
    [
        bytearray(DATA),
        memoryview(DATA)[3:40],
        memoryview(DATA).cast("I", (4, 4)),
        array.array("Q", DATA),
        array.array("b", DATA),
        (ctypes.c_uint16 * 32).from_buffer_copy(DATA),
        ctypes.c_uint32(7),
        bytearray(),
        array.array("I"),
        (ctypes.c_uint8 * 0).from_address(0),
    ],
    ids=lambda buffer: type(buffer).__name__,
)
def test_any_contiguous_buffer_is_its_bytes(buffer):
    assert KEY.mac(buffer) == KEY.mac(bytes(buffer))
    assert KEY.mac_fields([buffer]) == KEY.mac_fields([bytes(buffer)])


def test_a_buffer_is_not_copied():
    # The pages of a private mapping that is only read share one frame.
    with mmap.mmap(-1, 1 << 28, flags=mmap.MAP_PRIVATE) as zeros:
        peak_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        aes_round_mac.new("lemac-zero-nonce", SECRET[:16]).mac(zeros)
        assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak_kib < 1 << 16


@pytest.mark.parametrize("value", ["text", "", 7, None, [1, 2], memoryview(DATA)[::2]], ids=repr)
@pytest.mark.parametrize(
    "call",
    [
        KEY.mac,
        KEY.start,
        KEY.start().update,
        KEY.start().update_field,
        KEY.start().verify,
        lambda value: KEY.mac(b"", value),
        lambda value: KEY.verify(b"", value),
        lambda value: KEY.mac_fields([value]),
        lambda value: KEY.mac_batch([value]),
        lambda value: KEYRING.sign([value]),
        lambda value: aes_round_mac.new("hmac-sha256", value),
        lambda value: aes_round_mac.derive("lemac", value, b""),
        lambda value: aes_round_mac.derive("lemac", SECRET, value),
        lambda value: Keyring(b"", 1, [(1, "lemac", value)]),
    ],
)
def test_other_types_are_rejected(call, value):
    with pytest.raises(TypeError):
        call(value)


@pytest.mark.parametrize("fields", [b"ab", b"", "", bytearray(), {b"a", b"b"}, {b"a": b"b"}], ids=repr)
def test_fields_are_a_sequence_of_buffers(fields):
    with pytest.raises(TypeError):
        KEYRING.sign(fields)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: aes_round_mac.new("md5", SECRET), "unknown MAC; known: lemac"),
        (lambda: aes_round_mac.new("lemac", SECRET), "the key has 32 bytes, but this MAC takes 16"),
        (lambda: aes_round_mac.derive("lemac", b"short", b""), "at least 16"),
        (lambda: aes_round_mac.new("smac-1", SECRET).mac(b""), "the nonce has 0 bytes"),
        (lambda: aes_round_mac.new("smac-1", SECRET).mac_batch([b""]), "nonces has length 0"),
        (lambda: KEY.verify_batch([b"", b""], [KEY.mac(b"")]), "tags has length 1, but messages has length 2"),
    ],
)
def test_invalid_values_are_named(call, message):
    with pytest.raises(ValueError, match=message) as raised:
        call()
    assert not isinstance(raised.value, VerificationError)


def test_batches_may_omit_nonces_and_be_empty():
    KEY.verify_batch([DATA, b""], KEY.mac_batch([DATA, b""]))
    assert KEY.mac_batch([]) == []


def test_a_rejected_stream_does_not_reveal_the_expected_tag():
    stream = aes_round_mac.new("smac-1", SECRET).start(bytes(16))
    with pytest.raises(VerificationError) as raised:
        stream.verify(bytes(16))
    assert raised.value.valid is None
    with pytest.raises(ValueError, match="ends at"):
        stream.digest()


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (KEY, "<Key smac-1/2-zero-nonce>"),
        (KEY.start(), "<Stream smac-1/2-zero-nonce>"),
        (KEYRING, '<Keyring { primary_id: 1, keys: {1: "smac-1/2-zero-nonce"} }>'),
    ],
)
def test_no_secret_is_shown_or_pickled(value, expected):
    assert repr(value) == expected
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError, match="pickle"):
            pickle.dumps(value, protocol)
    with pytest.raises(TypeError):
        copy.copy(value)


def lets_another_thread_run(call, attempt_count):
    """With no forced switches, the other thread runs only if `call` releases the GIL."""
    started, observations = threading.Event(), []
    thread = threading.Thread(target=lambda: observations.append(started.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        started.set()
        for _ in range(attempt_count):
            call()
            if observations:
                return True
        return False
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.skipif(not sys._is_gil_enabled(), reason="this interpreter has no GIL")
@pytest.mark.parametrize(
    "call",
    [
        lambda data, tags: KEY.mac(data),
        lambda data, tags: KEY.verify(data, tags[0]),
        lambda data, tags: KEY.mac_fields([data]),
        lambda data, tags: KEY.verify_fields([data], tags[1]),
        lambda data, tags: KEY.mac_batch([data]),
        lambda data, tags: KEY.verify_batch([data], tags[:1]),
        lambda data, tags: KEY.start().update(data),
        lambda data, tags: KEYRING.sign([data]),
        lambda data, tags: KEYRING.verify([data], tags[2]),
    ],
)
@pytest.mark.parametrize(("length", "expected"), [(64, False), (1 << 20, True)])
def test_only_long_calls_release_the_gil(call, length, expected):
    data = bytes(length)
    tags = [KEY.mac(data), KEY.mac_fields([data]), KEYRING.sign([data])]
    assert lets_another_thread_run(lambda: call(data, tags), 10_000) == expected


def test_threads_share_a_stream():
    stream, chunk = KEY.start(), bytes(100_001)
    threads = [threading.Thread(target=lambda: [stream.update(chunk) for _ in range(25)]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert stream.digest() == KEY.mac(chunk * 100)
