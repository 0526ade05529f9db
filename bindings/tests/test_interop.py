"""Each language signs under every algorithm, and the other two verify.

A peer reads a JSON array of requests, and writes an array of responses. A request has a keyring's `config`,
and `fields` as arrays of numbers. Without a `signature` its response is one. With a `signature` it is the ID
of the key, or null if that is invalid. `scripts/check packages` puts each peer's path in the environment.
"""

import functools
import itertools
import json
import os
import random
import subprocess

import pytest
from aes_round_mac import ALGORITHMS, Keyring, VerificationError


def respond_in_python(request):
    keyring, fields = Keyring.from_json(json.dumps(request["config"])), list(map(bytes, request["fields"]))
    if "signature" not in request:
        return keyring.sign(fields)
    try:
        return keyring.verify(fields, request["signature"])
    except VerificationError:
        return None


def run_peer(language, requests):
    if language == "python":
        return list(map(respond_in_python, requests))
    command = {"rust": [os.environ["RUST_PEER"]], "javascript": ["node", os.environ["JAVASCRIPT_PEER"]]}[language]
    return json.loads(subprocess.check_output(command, input=json.dumps(requests), text=True, timeout=120))


@functools.cache
def generate_requests():
    generator = random.Random(1)
    return [
        {
            "config": {
                "context": "größe v1",
                "primary_id": key_id,
                "keys": [{"id": key_id, "algorithm": name, "secret": generator.randbytes(32).hex()}],
            },
            "fields": [list(generator.randbytes(generator.randrange(limit))) for limit in [2, 20, 2000]],
        }
        for name, key_id in zip(ALGORITHMS, generator.sample(range(1 << 32), len(ALGORITHMS)), strict=True)
    ]


@pytest.mark.parametrize(("signer", "verifier"), list(itertools.permutations(["rust", "python", "javascript"], 2)))
def test_a_signature_verifies_in_another_language(signer, verifier):
    requests = generate_requests()
    signatures = run_peer(signer, requests)
    signed = [request | {"signature": signature} for request, signature in zip(requests, signatures, strict=True)]
    forged = [request | {"fields": [*request["fields"], []]} for request in signed]
    key_ids = [request["config"]["primary_id"] for request in requests]
    assert run_peer(verifier, signed + forged) == key_ids + [None] * len(ALGORITHMS)
