"""Times the installed module beside the standard library's HMAC, and prints a table."""

import hmac
import timeit

import aes_round_mac

LENGTHS = {"64 B": 64, "200 B": 200, "1500 B": 1500, "1 MiB": 1 << 20}
BATCH_SIZE = 32
ROUND_COUNT = 15
TARGET_RATIO = 5
PEER = 'hmac.digest(secret, message, "sha256")'
RECOMMENDED = "smac256.mac(message)"
# Each statement, and the messages that it processes.
STATEMENTS = {
    PEER: 1,
    "state = keyed_hmac.copy(); state.update(message); state.digest()": 1,
    RECOMMENDED: 1,
    "smac256.mac(view)": 1,
    "smac256.verify(message, tag)": 1,
    "smac256.mac_batch(messages)": BATCH_SIZE,
    "state = smac256.start(); state.update(message); state.digest()": 1,
    "keyring.sign([message])": 1,
    "lemac.mac(message, nonce)": 1,
    "hmac_sha256.mac(message)": 1,
}


def measure_statements(length: int) -> dict[str, float]:
    """Returns the least nanoseconds per message, over rounds that alternate between the statements."""
    secret, message = bytes(range(32)), b"\x07" * length
    keys = {name: aes_round_mac.derive(name, secret, b"") for name in ["smac256", "lemac", "hmac_sha256"]}
    names = keys | {
        "hmac": hmac,
        "keyed_hmac": hmac.new(secret, digestmod="sha256"),
        "keyring": aes_round_mac.Keyring(b"", 1, [(1, "smac256", secret)]),
        "message": message,
        "messages": [message] * BATCH_SIZE,
        "nonce": bytes(16),
        "secret": secret,
        "tag": keys["smac256"].mac(message),
        "view": memoryview(message),
    }
    times = dict.fromkeys(STATEMENTS, float("inf"))
    for _ in range(ROUND_COUNT):
        for statement, message_count in STATEMENTS.items():
            call_count = max(1, (32 << 20) // (length + 2000) // message_count)
            seconds = timeit.timeit(statement, globals=names, number=call_count)
            times[statement] = min(times[statement], 1e9 * seconds / call_count / message_count)
    return times


def main() -> None:
    columns = {heading: measure_statements(length) for heading, length in LENGTHS.items()}
    print(f"Nanoseconds per message, on {aes_round_mac.BACKEND}.\n")
    print(f"| Call | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for statement in STATEMENTS:
        print(f"| `{statement}` | {' | '.join(f'{times[statement]:,.0f}' for times in columns.values())} |")
    ratio = columns["200 B"][PEER] / columns["200 B"][RECOMMENDED]
    print(f"\nOn 200 B, `mac` is {ratio:.1f} times as fast as `hmac.digest`. The target is {TARGET_RATIO}.")


if __name__ == "__main__":
    main()
