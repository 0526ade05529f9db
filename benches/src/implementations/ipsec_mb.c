// The layouts of intel-ipsec-mb's structs vary by version, so only its header can read them.

#include <intel-ipsec-mb.h>

_Static_assert(sizeof(struct gcm_key_data) <= 2048, "KeyData in ipsec_mb.rs is too small");
_Static_assert(sizeof(struct gcm_context_data) <= 256, "Context in ipsec_mb.rs is too small");

struct gcm_functions {
    aes_gcm_pre_t expand_key;
    aes_gcm_enc_dec_t encrypt, decrypt;
};

// Returns the functions that the library selects for this processor, or null pointers.
struct gcm_functions get_gcm_functions(size_t key_len) {
    struct gcm_functions functions = {0};
    IMB_MGR *manager = alloc_mb_mgr(0);
    if (manager) {
        init_mb_mgr_auto(manager, NULL);
        functions.expand_key = key_len == 16 ? manager->gcm128_pre : manager->gcm256_pre;
        functions.encrypt = key_len == 16 ? manager->gcm128_enc : manager->gcm256_enc;
        functions.decrypt = key_len == 16 ? manager->gcm128_dec : manager->gcm256_dec;
        free_mb_mgr(manager);
    }
    return functions;
}
