/* Memcheck reports each branch and each address that depends on undefined memory. Calling the
   secrets undefined thus makes it report leaks. Its requests are C macros, hence this file. */
#include <valgrind/memcheck.h>

void mark_secret(unsigned char *bytes, unsigned long len) {
    VALGRIND_MAKE_MEM_UNDEFINED(bytes, len);
}

_Bool is_secret(const unsigned char *byte) {
    unsigned char undefined_bits = 0;
    (void)VALGRIND_GET_VBITS(byte, &undefined_bits, 1);
    return undefined_bits != 0;
}

/* Any valgrind tool copies this line to its log. */
void log_marker(void) {
    VALGRIND_PRINTF("marker\n");
}

void aes_round_declassify(unsigned char *verdict) {
    VALGRIND_MAKE_MEM_DEFINED(verdict, 1);
}
