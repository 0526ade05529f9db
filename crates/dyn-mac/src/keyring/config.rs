//! One key, as a service configures it.

use crate::Algorithm;
use alloc::vec::Vec;
use core::fmt;
use zeroize::Zeroizing;

pub(super) const MAX_SECRET_LEN: usize = 1024;
pub(super) const MAX_KEY_COUNT: usize = 1024;

/// The ID, the algorithm and the secret of one key in a [`Keyring`](crate::Keyring).
///
/// The secret is wiped on drop, and `Debug` does not show it. Under the feature `serde` it loads from a
/// map of `id`, `algorithm` and `secret`, which is a string of hex digits.
///
/// ```
/// let config = dyn_mac::KeyConfig::new(2, "hmac-sha256".parse()?, &[7; 32]);
/// assert_eq!(format!("{config:?}"), "KeyConfig { id: 2, algorithm: HmacSha256, .. }");
/// # Ok::<(), dyn_mac::NameError>(())
/// ```
#[derive(Clone)]
pub struct KeyConfig {
    pub(super) id: u32,
    pub(super) algorithm: Algorithm,
    pub(super) secret: Zeroizing<Vec<u8>>,
}

impl KeyConfig {
    /// Copies the secret, which must be random. Use 32 bytes; `Keyring::new` takes 16 to 1024.
    pub fn new(id: u32, algorithm: Algorithm, secret: &[u8]) -> Self {
        Self {
            id,
            algorithm,
            secret: Zeroizing::new(secret.to_vec()),
        }
    }

    /// The ID that signatures under this key carry.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }
}

impl zeroize::ZeroizeOnDrop for KeyConfig {}

impl fmt::Debug for KeyConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyConfig")
            .field("id", &self.id)
            .field("algorithm", &self.algorithm)
            .finish_non_exhaustive()
    }
}
