/* Tests the emulator, not the crates: each VAES instruction must do to every lane what its
   128-bit form does. Some emulators get that wrong. */
#include <immintrin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static union {
    unsigned char bytes[64];
    __m128i x[4];
    __m256i y[2];
    __m512i z;
} state, key, expected, got;

#define COMPARE(round)                                                                             \
    for (int i = 0; i < 4; i++) expected.x[i] = _mm_##round##_si128(state.x[i], key.x[i]);         \
    for (int i = 0; i < 2; i++) got.y[i] = _mm256_##round##_epi128(state.y[i], key.y[i]);          \
    compare("256-bit " #round);                                                                    \
    got.z = _mm512_##round##_epi128(state.z, key.z);                                               \
    compare("512-bit " #round);

static int wrong;

static void compare(const char *instruction) {
    if (memcmp(&got, &expected, 64) != 0) {
        printf("the emulator computes the %s wrongly\n", instruction);
        wrong = 1;
    }
}

int main(void) {
    for (int turn = 0; turn < 100 && !wrong; turn++) {
        for (int i = 0; i < 64; i++) state.bytes[i] = rand(), key.bytes[i] = rand();
        COMPARE(aesenc) COMPARE(aesenclast) COMPARE(aesdec) COMPARE(aesdeclast)
    }
    if (!wrong) puts("the emulator computes VAES rightly");
    return wrong;
}
