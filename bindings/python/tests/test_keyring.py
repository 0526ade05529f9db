"""Configurations, and signatures from strangers."""

import json

import pytest
from aes_round_mac import Keyring, VerificationError

SECRET = bytes(range(32))
KEY = {"id": 2, "algorithm": "smac-1/2-zero-nonce", "secret": SECRET.hex()}
JSON = json.dumps({"context": "größe", "primary_id": 2, "keys": [KEY]}, indent=2)
TOML = f"""context = "größe"
primary_id = 2
[[keys]]
id = 2
algorithm = "SMAC256"
secret = "0x{SECRET.hex().upper()}"
"""
KEYRING = Keyring("größe".encode(), 2, [(2, "smac256", SECRET)])
SIGNATURE = KEYRING.sign([b"alice"])
FORMATS = pytest.mark.parametrize(("load", "text"), [(Keyring.from_json, JSON), (Keyring.from_toml, TOML)])


@FORMATS
def test_a_configuration_loads_as_editors_save_it(load, text):
    for saved in [text, "\ufeff" + text.replace("\n", "\r\n")]:
        assert load(saved).sign([b"alice"]) == SIGNATURE


@FORMATS
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("primary_id", "primary", "unknown field `primary`"),
        ("0405", "04x5", "hex digits"),
        ("0405", '04"05', "line"),
        ("context", " " * (4 << 20) + "context", "over 4194304 bytes"),
    ],
    ids=["field", "hex", "syntax", "length"],
)
def test_an_error_names_its_cause_and_no_secret(load, text, old, new, message):
    with pytest.raises(ValueError, match=message) as raised:
        load(text.replace(old, new))
    assert "010203" not in str(raised.value)


@pytest.mark.parametrize(
    ("keys", "message"),
    [([], "no key has that ID"), ([(1, "lemac", SECRET)] * 2, "two keys"), ([(1, "lemac", b"")], "at least 16")],
)
def test_invalid_keys_are_rejected(keys, message):
    with pytest.raises(ValueError, match=message):
        Keyring(b"", 1, keys)


@pytest.mark.parametrize(
    "signature",
    ["", b"", SIGNATURE + "=", SIGNATURE[:-4], "B" + SIGNATURE[1:], "\ud800", "A" * 10_000, SIGNATURE.encode()],
    ids=range(8),
)
def test_every_malformed_signature_is_a_verification_error(signature):
    with pytest.raises(VerificationError):
        KEYRING.verify([b"alice"], signature)
